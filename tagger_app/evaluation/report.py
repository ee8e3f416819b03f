"""Results as one HTML file that needs nothing else."""

import html
from collections.abc import Sequence
from pathlib import Path

from tagger_app.domain.wording import printable
from tagger_app.evaluation.choices import TITLES
from tagger_app.evaluation.plots import plot
from tagger_app.evaluation.results import GLOSSARY, Result, Table
from tagger_app.tagfiles.export import export_text

_STYLE = """
body { font: 15px/1.5 system-ui, sans-serif; color: #1d1d20; background: white;
  max-width: 60em; margin: 2em auto; padding: 0 1em }
h2 { margin-top: 2em; border-bottom: 1px solid #d8d8dc }
small { color: #66666e }
svg { max-width: 100%; height: auto }
div { max-height: 32em; overflow: auto; width: fit-content }
table { border-collapse: collapse; font-variant-numeric: tabular-nums }
th { position: sticky; top: 0; background: #ededee }
th, td { padding: 0.15em 0.8em; text-align: left; border-bottom: 1px solid #ededee }
.number { text-align: right }
@media print { div { max-height: none } }
"""


def write_report(path: Path, name: str, results: Sequence[Result]) -> None:
    """To a new file only. `name` is the collection's."""
    export_text(path, page(name, results))


def page(name: str, results: Sequence[Result]) -> str:
    title = f"How far to trust Tagger on {name}"
    lines = [
        '<!DOCTYPE html>\n<html lang="en">\n<meta charset="utf-8">',
        '<meta name="viewport" content="width=device-width">',
        _element("title", title),
        f"<style>{_STYLE}</style>",
        _element("h1", title),
    ]
    for result in results:
        lines += [
            _element("h2", TITLES[result.experiment]),
            f"<p>{_element('span', result.summary)}<br>{_element('small', result.setting)}</p>",
        ]
        for table in result.tables:
            lines.append(_element("h3", table.title))
            if "tag" not in table.columns:  # thousands of bars would say nothing
                lines.append(plot(table))
            lines.append(_table(table))
    lines += [_element("h2", "The figures"), _element("p", GLOSSARY), "</html>\n"]
    return "\n".join(lines)


def _table(table: Table) -> str:
    classes = [' class="number"' * table.is_numeric(column) for column in table.columns]

    def row(kind: str, texts: Sequence[str]) -> str:
        cells = (_element(kind, text, own) for text, own in zip(texts, classes, strict=True))
        return f"<tr>{''.join(cells)}</tr>\n"

    body = "".join(row("td", texts) for texts in table.texts)
    return f"<div><table>\n{row('th', table.headings)}{body}</table></div>"


def _element(kind: str, text: str, attributes: str = "") -> str:
    return f"<{kind}{attributes}>{html.escape(printable(text))}</{kind}>"
