"""`tagger evaluate`."""

from collections.abc import Sequence
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from tagger_app.cli.analysis import analyse
from tagger_app.cli.console import progress_bar, warn
from tagger_app.cli.evaluation_output import ResultFormat, print_results
from tagger_app.cli.options import Features, ModelFolder
from tagger_app.cli.target import Target
from tagger_app.completion.parameters import DEFAULTS, DlsrParameters
from tagger_app.domain.errors import TaggerError, UsageError
from tagger_app.evaluation.choices import TITLES, Experiment, Options
from tagger_app.evaluation.results import Result
from tagger_app.library import methods

if TYPE_CHECKING:
    from tagger_app.evaluation.collection import Collection

_ALL = "all"
_Choice = StrEnum("_Choice", [(name, name) for name in (*Experiment, _ALL)])  # type: ignore[misc]

Experiments = Annotated[
    list[_Choice] | None,
    typer.Option(
        "--experiment",
        "-e",
        metavar="NAME",
        help=f"Repeats. One of {', '.join(_Choice)}. Default: {Experiment.SELF_TEST}.",
    ),
]
Methods = Annotated[
    list[str] | None,
    typer.Option(
        "--method", metavar="NAME", help=f"Compare these. Repeats. {', '.join(methods.METHODS)}"
    ),
]
Hide = Annotated[float, typer.Option(min=0, max=1, help="The share of tags to hide.")]
Sample = Annotated[int, typer.Option(min=1, help="Score at most this many photos.")]
Seed = Annotated[int, typer.Option(min=0, help="Decides what is hidden and what is drawn.")]
FeaturesFile = Annotated[
    Path | None, typer.Option(metavar="FILE.npy", help="For a table: features, a row a file.")
]
ReportFile = Annotated[
    Path | None, typer.Option("--report", metavar="FILE.html", help="Also write this new file.")
]
Remember = Annotated[
    bool, typer.Option("--remember", help="Use what the grid search finds for this folder.")
]
Forget = Annotated[bool, typer.Option("--forget", help="Only go back to the paper's parameters.")]
Style = Annotated[ResultFormat, typer.Option("--format", help="How to print the results.")]


def evaluate(
    target: Target,
    experiments: Experiments = None,
    compared: Methods = None,
    hide: Hide = Options.hidden_share,
    sample: Sample = Options.sample,
    seed: Seed = Options.seed,
    features: Features = None,
    model_folder: ModelFolder = None,
    features_file: FeaturesFile = None,
    style: Style = ResultFormat.TABLE,
    report_file: ReportFile = None,
    remember: Remember = False,
    forget: Forget = False,
) -> None:
    """Hide known tags, and measure how well they are found again.

    FOLDER may also be a table of tags, without photos. No tag is changed.
    """
    from tagger_app.tagfiles.export import check_new

    names: Sequence[str] = experiments or (Experiment.SELF_TEST,)
    everything = _ALL in names
    chosen = list(Experiment if everything else dict.fromkeys(map(Experiment, names)))
    options = Options(seed, hide, sample, tuple(compared or ()))
    for method in options.methods:
        methods.check(method)
    if remember and (forget or Experiment.GRID not in chosen):
        raise UsageError("--remember goes with --experiment grid, and not with --forget")
    if target.folder.is_file() and (remember or forget or features or model_folder):
        raise UsageError("--remember, --forget, --features and --model-folder need a folder")
    if forget:
        _remember(target.folder, DEFAULTS)
        warn("DLSR has the paper's parameters again for this folder.")
        return
    if report_file:
        check_new(report_file)

    collection = _collection(target, features, model_folder, features_file)
    results = _run(chosen, collection, options, skip_impossible=everything)
    print_results(style, collection.name, options, results)
    if remember:
        _remember(target.folder, next(each.parameters for each in results if each.parameters))
        warn("DLSR now has the parameters found for this folder. --forget goes back.")
    if report_file:
        from tagger_app.evaluation.report import write_report

        write_report(report_file, collection.name, results)


def _collection(
    target: Target, features: str | None, model_folder: Path | None, features_file: Path | None
) -> "Collection":
    from tagger_app.evaluation.collection import of_library, of_table

    if target.folder.is_file():
        return of_table(target.folder, target.source(), features_file)
    if features_file:
        raise UsageError(
            "The rows of --features-file follow those of a table. Name that in place of the folder"
        )
    with target.scanned() as (library, scan):
        if not scan.store.listing.photos:
            raise TaggerError(
                "Nothing to evaluate. A table of tags can be named in place of a folder"
            )
        if library.catalog.pairs.any_present():
            analyse(library, features, model_folder)
        return of_library(library)


def _run(
    chosen: Sequence[Experiment], collection: "Collection", options: Options, skip_impossible: bool
) -> list[Result]:
    from tagger_app.evaluation.running import NEED_FEATURES, run

    results = []
    for experiment in chosen:
        if skip_impossible and collection.features is None and experiment in NEED_FEATURES:
            warn(f"Left out for lack of pictures: {TITLES[experiment]}")
            continue
        with progress_bar() as report:
            results.append(run(experiment, collection, options, report))
    return results


def _remember(folder: Path, parameters: DlsrParameters) -> None:
    from tagger_app.library import tuning
    from tagger_app.library.library import Library

    with Library(folder) as library:
        tuning.remember(library, parameters)
