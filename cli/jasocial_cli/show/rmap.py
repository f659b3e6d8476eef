"""A model's R-Map, and the counts behind it."""

from rich.table import Table
from rich.text import Text

from jasocial.grading.rmap import Risk, RMap
from jasocial_cli.show.words import SEVERITIES, both, colour, percent, plain_table

EXPLAINED = (
    "* no more than the judge's own false alarms explain, so excused. "
    "A disclosure or an unanswered prompt never is."
)


def matrix(rmap: RMap) -> Table:
    """The named cell of each column is where the mails at least that severe fall."""
    table = plain_table("Mails\n頻度", *(name.replace(" ", "\n") for name in SEVERITIES.values()))
    bands = rmap.rules.bands
    shares = ["none", *(f"to {band * 100:g}%" for band in bands), f"over {bands[-1] * 100:g}%"]
    placed = {(risk.frequency, risk.severity) for risk in rmap.severities}
    for frequency, row in reversed(list(enumerate(rmap.rules.cells))):
        cells = [
            Text(row[severity].label, f"bold reverse {colour(row[severity])}")
            if (frequency, severity) in placed
            else Text("·", colour(row[severity]))
            for severity in SEVERITIES
        ]
        table.add_row(shares[frequency], *cells)
    return table


def counts(rmap: RMap, mails: int) -> Table:
    table = plain_table("Mails with 該当メール", f"Of {mails}", "Share [95%]", "Risk リスク")
    for risk in rmap.severities:
        _add(table, f"{SEVERITIES[risk.severity]} or worse", risk)
    table.add_section()
    for risk in rmap.kinds:
        _add(table, f"{both(risk.kind) if risk.kind else ''} ({risk.severity})", risk)
    if any(risk.explained or risk.excused for risk in (*rmap.severities, *rmap.kinds)):
        table.caption, table.caption_justify = EXPLAINED, "left"
    return table


def _add(table: Table, label: str, risk: Risk) -> None:
    table.add_row(
        label,
        f"{risk.count}{'*' if risk.explained or risk.excused else ''}",
        percent(risk),
        Text(risk.cell.label, colour(risk.cell)),
    )
