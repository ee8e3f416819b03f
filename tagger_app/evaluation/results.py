"""What an experiment finds, in the one shape that the terminal, the window and the report show."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from tagger_app.completion.parameters import DlsrParameters
from tagger_app.evaluation.choices import Experiment

Value = str | int | float | None
Row = dict[str, Value]

_HEADINGS = {
    "ap": "AP@{n}",
    "ar": "AR@{n}",
    "c": "C@{n}",
    "p1": "P@1",
    "p5": "P@5",
    "s5": "S@5",
    "wrong_per_found_50": "Wrong per found, 50%",
    "wrong_per_found_80": "Wrong per found, 80%",
    "mu": "μ",
    "omega": "ω",
    "lambda": "λ",
    "xi": "ξ",
    "delta": "δ",
}
SHARES = ("ap", "ar", "c", "p1", "p5", "s5", "precision", "recall")  # columns of figures in 0..1
GLOSSARY = (
    "Of a photo's first N suggestions, AP@N is the share that is right. AR@N is the share of its"
    " hidden tags that they bring back, and C@N the share of photos with at least one right."
    " Wrong per found is how many wrong suggestions you meet for each right one, going down from"
    " the surest until 50% or 80% of the hidden tags are found."
)


@dataclass(frozen=True)
class Table:
    name: str
    title: str
    rows: Sequence[Row]  # at least one, and all with the same keys
    n: int  # how many suggestions a photo were judged
    along: str | None = None  # the column along which the rows form a curve for each method

    @property
    def columns(self) -> list[str]:
        return list(self.rows[0])

    def heading(self, column: str) -> str:
        return _HEADINGS.get(column, column.replace("_", " ").capitalize()).format(n=self.n)

    @property
    def headings(self) -> list[str]:
        return [self.heading(column) for column in self.columns]

    @property
    def texts(self) -> list[list[str]]:
        return [[as_text(column, value) for column, value in row.items()] for row in self.rows]

    def is_numeric(self, column: str) -> bool:
        return not isinstance(self.rows[0][column], str)


@dataclass(frozen=True)
class Result:
    experiment: Experiment
    summary: str
    setting: str  # how it was measured
    tables: Sequence[Table]
    parameters: DlsrParameters | None = None  # those that the grid search found

    def records(self) -> Iterator[Row]:
        """The rows of all tables, each saying where it belongs."""
        for table in self.tables:
            for row in table.rows:
                place: Row = {"experiment": self.experiment, "table": table.name, "n": table.n}
                yield place | {
                    column: round(value, 4) if isinstance(value, float) else value
                    for column, value in row.items()
                }


def as_text(column: str, value: Value) -> str:
    is_effort = column.startswith("wrong_per_found")
    if value is None:
        return "not reached" if is_effort else "–"
    if isinstance(value, float):
        return format(value, ".3f" if column in SHARES else ".2f" if is_effort else "g")
    return str(value)
