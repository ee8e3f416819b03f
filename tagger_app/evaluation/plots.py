"""Draws a table's figures as SVG, to stand inside an HTML page."""

import io

import matplotlib
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from tagger_app.evaluation.results import SHARES, Row, Table, as_text

_PANEL_INCHES = 3.1
_MARKERS = "osD^vP<>X*"


def plot(table: Table) -> str:
    """A panel for each figure: curves where the table has them, and otherwise bars."""
    measures = [column for column in table.columns if column in SHARES]
    height = 2.8 if table.along else 0.9 + 0.26 * len(table.rows)
    figure = Figure((_PANEL_INCHES * 3, height), layout="constrained")
    panels = figure.subplots(1, len(measures), sharey=not table.along, squeeze=False)[0]
    for panel, measure in zip(panels, measures, strict=True):
        panel.set_title(table.heading(measure), fontsize=10)
        panel.spines[["top", "right"]].set_visible(False)
        panel.tick_params(labelsize=8)
        if table.along:
            _curves(panel, table, table.along, measure)
        else:
            _bars(panel, table, measure)
    if table.along:
        handles, labels = panels[0].get_legend_handles_labels()
        figure.legend(handles, labels, loc="outside right upper", frameon=False, fontsize=9)
    return _svg(figure)


def _curves(panel: Axes, table: Table, along: str, measure: str) -> None:
    """The steps are evenly spaced, which suits both percentages and powers of two."""
    for number, method in enumerate(dict.fromkeys(row["method"] for row in table.rows)):
        rows = [row for row in table.rows if row["method"] == method]
        steps = [as_text(along, row[along]) for row in rows]
        marker = _MARKERS[number % len(_MARKERS)]
        panel.plot(steps, _figures(rows, measure), marker=marker, markersize=4, label=method)
    panel.set_xlabel(table.heading(along), fontsize=9)
    panel.grid(axis="y", alpha=0.3)
    # A flat curve should look flat.
    low, high = panel.get_ylim()
    panel.set_ylim(max(low - 0.03, 0), high + 0.03)


def _bars(panel: Axes, table: Table, measure: str) -> None:
    words = [column for column in table.columns if not table.is_numeric(column)]
    telling = [column for column in words[1:] if len({row[column] for row in table.rows}) > 1]
    names = [", ".join(str(row[column]) for column in (words[0], *telling)) for row in table.rows]
    bars = panel.barh(names, _figures(list(table.rows), measure), color="#2569d8", height=0.65)
    panel.bar_label(bars, fmt="%.2f", padding=3, fontsize=8)
    panel.set_xlim(0, 1.1)
    panel.set_ylim(len(names) - 0.5, -0.5)


def _figures(rows: list[Row], measure: str) -> list[float]:
    return [float(row[measure] or 0) for row in rows]


def _svg(figure: Figure) -> str:
    text = io.StringIO()
    # Without the salt and with a date, no two reports would be the same.
    with matplotlib.rc_context({"svg.fonttype": "none", "svg.hashsalt": "tagger"}):
        unsigned = dict.fromkeys(("Date", "Creator", "Format", "Type"))
        figure.savefig(text, format="svg", metadata=unsigned)
    return text.getvalue()[text.getvalue().index("<svg") :]
