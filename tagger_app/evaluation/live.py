"""Evaluation for the window: on a thread of its own, one experiment at a time."""

from collections.abc import Callable
from pathlib import Path

from tagger_app.completion.parameters import DlsrParameters
from tagger_app.domain.errors import Cancelled, TaggerError
from tagger_app.domain.progress import Progress
from tagger_app.evaluation.choices import TITLES, Experiment, Options
from tagger_app.evaluation.results import Result
from tagger_app.library import tuning
from tagger_app.library.library import Library
from tagger_app.library.live.activity import Activity
from tagger_app.library.live.mailbox import Event
from tagger_app.library.live.session import Session


class Evaluator:
    """Called from the session's thread. Cancel it before the session closes."""

    def __init__(self, session: Session) -> None:
        self.activity = Activity(session.mailbox)
        self.changed = Event[[]]()
        self.running: Experiment | None = None
        self.results: dict[Experiment, Result] = {}
        self.problems: dict[Experiment, str] = {}  # why the last run gave no result
        self._revisions: dict[Experiment, int] = {}
        self._session = session
        self._worker = session.new_worker("evaluation")
        self.awaits_pictures = True  # until they are analysed, results would be too low
        session.folder.analysed.connect(self._note_analysis)

    def is_stale(self, experiment: Experiment) -> bool:
        """Whether photos or tags have changed since it was last run."""
        return self._revisions[experiment] < self._session.status.revision

    def run(self, experiment: Experiment) -> None:
        if self.running:
            return
        self.running = experiment
        self.problems.pop(experiment, None)
        self.activity.allow()
        self._session.after_edits(lambda: self._worker.submit(lambda: self._work(experiment)))
        self.changed.emit()

    def cancel(self) -> None:
        self.activity.cancel()

    def save_report(self, path: Path, then: Callable[[None], object]) -> None:
        """Of every experiment that has a result."""
        results = [self.results[each] for each in Experiment if each in self.results]

        def write(library: Library) -> None:
            from tagger_app.evaluation.report import write_report

            write_report(path, library.root.name, results)

        self._session.with_files(write, then)

    def use(self, parameters: DlsrParameters) -> None:
        """Remember these for the library, and have its model start again with them."""

        def restart(_: object) -> None:
            self._session.adviser.take_features(still_indexing=False)
            self.changed.emit()

        self._session.edit(lambda library: tuning.remember(library, parameters), restart)

    def _note_analysis(self, more_to_come: bool) -> None:
        if more_to_come != self.awaits_pictures:
            self.awaits_pictures = more_to_come
            self.changed.emit()

    def _work(self, experiment: Experiment) -> None:
        # Importing the methods takes a second, which the window must not wait for.
        from tagger_app.evaluation.collection import of_library
        from tagger_app.evaluation.running import run

        library = self._session.library
        revision = library.catalog.photos.revision
        outcome: Result | str = "It failed."
        try:
            with self.activity.running() as report:
                report(Progress(TITLES[experiment], 0, None))
                outcome = run(experiment, of_library(library), Options(), report)
        except Cancelled:
            outcome = "Cancelled."
        except TaggerError as error:
            outcome = f"{error}."
        finally:
            self._session.mailbox.post(self._finish, experiment, outcome, revision)

    def _finish(self, experiment: Experiment, outcome: Result | str, revision: int) -> None:
        self.running = None
        if isinstance(outcome, Result):
            self.results[experiment], self._revisions[experiment] = outcome, revision
        else:
            self.problems[experiment] = outcome
        self.changed.emit()
