"""The findings as one HTML page that needs no other file."""

from collections.abc import Sequence
from html import escape
from importlib import resources

from .charts import Scale, histogram, line_chart
from .findings import Findings, Row, Section


def page(findings: Findings) -> str:
    style = resources.files(__package__).joinpath("page.css").read_text(encoding="utf-8")
    return f"""<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>{escape(findings.title)}</title>
<style>
{style}</style>
</head>
<body>
<header><h1>{escape(findings.title)}</h1>
{_paragraphs(findings.notes)}</header>
{"".join(map(_section, findings.sections))}</body>
</html>
"""


def _paragraphs(notes: Sequence[str]) -> str:
    return "".join(f"<p>{escape(note)}</p>\n" for note in notes)


def _section(section: Section) -> str:
    body = _paragraphs(section.notes)
    if section.histogram:
        body += histogram(section.histogram, "Games by their number of rounds")
    if section.lines:
        body += line_chart(section.lines)
    if section.rows:
        scale = Scale.fitting(section)
        body += _table(section, section.rows[: section.brief], scale)
        if rest := section.rows[section.brief or len(section.rows) :]:
            table = _table(section, rest, scale)
            body += f"<details><summary>The other {len(rest)}</summary>\n{table}</details>\n"
    return f"<section><h2>{escape(section.heading)}</h2>\n{body}</section>\n"


def _table(section: Section, rows: Sequence[Row], scale: Scale | None) -> str:
    """Each row carries its own strip of the chart, so that a figure stands beside its mark."""
    # A column with no heading is the terminal's stand-in for a chart.
    label, *others = map(escape, filter(None, section.columns))
    axis = f'<th class="chart">{scale.axis()}</th>' if scale else ""
    lines = [f"<tr><th>{label}</th>{axis}{''.join(f'<th>{name}</th>' for name in others)}</tr>"]
    for row in rows:
        strip = f'<td class="chart">{scale.strip(row)}</td>' if scale else ""
        cells = "".join(f"<td>{escape(cell)}</td>" for cell in row.cells[: len(others)])
        opening = '<tr class="marked">' if row.marked else "<tr>"
        lines.append(f'{opening}<th scope="row">{escape(row.label)}</th>{strip}{cells}</tr>')
    return '<div class="wide"><table>\n' + "\n".join(lines) + "\n</table></div>\n"
