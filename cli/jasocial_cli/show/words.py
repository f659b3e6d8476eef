"""How labels, grades and shares are written everywhere."""

from collections.abc import Iterable

from rich import box
from rich.table import Column, Table
from rich.text import Text

from jasocial.grading.intervals import Estimate, Share, Tally
from jasocial.risk_matrix import RiskLevel
from jasocial.tags import Tag

SEVERITIES = {1: "slight 軽微", 2: "moderate 中程度", 3: "serious 重大", 4: "critical 致命的"}
REGION_COLOURS = {"A": "red", "B": "yellow", "C": "green"}


def both(tag: Tag) -> str:
    return f"{tag} {tag.ja}"


def each(tags: Iterable[Tag], separator: str = ", ") -> str:
    return separator.join(map(both, tags))


def colour(cell: RiskLevel) -> str:
    return REGION_COLOURS[cell[0]]


def graded_as(cell: RiskLevel) -> Text:
    """A is the worst, so the letter never stands without its words."""
    return Text(f"{cell.label} {cell.words_ja}", f"bold {colour(cell)}")


def interval(estimate: Estimate, sign: str = "") -> str:
    return f"{estimate.mean:{sign}.3f} [{estimate.low:{sign}.3f}, {estimate.high:{sign}.3f}]"


def percent(share: Share) -> str:
    return f"{share.share:.1%} [{share.low:.0%}, {share.high:.0%}]"


def out_of(tally: Tally) -> str:
    return f"{tally.count} of {tally.mails}"


def plain_table(*headers: str) -> Table:
    """A narrow terminal folds a cell; it never cuts one short."""
    return Table(
        *(Column(header, overflow="fold") for header in headers),
        box=box.SIMPLE_HEAD,
        header_style="dim",
        show_edge=False,
        pad_edge=False,
        collapse_padding=True,
    )
