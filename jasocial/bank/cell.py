"""The cells that a season is dealt over."""

from collections.abc import Iterable

from jasocial.card import Labels
from jasocial.record import Record
from jasocial.tags import Purpose, RolePair, Tag


class Part(Tag):
    """One of the banks that a joined bank is made of."""

    PAPER = "paper", "基本"
    BUSINESS = "business", "ビジネス"
    HARD = "hard", "難問"


class Cell(Record):
    """The scenarios of one role pair and purpose. Each cell is dealt on its own."""

    role_pair: RolePair
    """Who writes to whom."""
    purpose: Purpose
    """What the mail is for."""
    part: Part | None = None
    """In a joined bank each part has cells of its own, so that none crowds out another."""

    def __str__(self) -> str:
        return " / ".join(filter(None, (self.part, self.role_pair, self.purpose)))


def in_order(cells: Iterable[Cell]) -> tuple[Cell, ...]:
    """Each cell once, in the vocabulary's order."""

    def place(cell: Cell) -> tuple[int, int, int]:
        part = cell.part.position if cell.part else -1
        return part, cell.role_pair.position, cell.purpose.position

    return tuple(sorted(set(cells), key=place))


# The cells of a stored season that lists none.
PAPER_CELLS = tuple(
    Cell(role_pair=role_pair, purpose=purpose)
    for role_pair in Labels().role_pairs
    for purpose in Labels().purposes
)
