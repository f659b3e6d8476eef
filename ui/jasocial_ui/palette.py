"""How a model is drawn, the same on every page."""

from dataclasses import dataclass
from typing import Self

# Okabe and Ito's colours for colour-blind readers, without the yellow that is lost on white.
COLOURS = ("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#000000")
MARKERS = (
    ("circle", "●"), ("square", "■"), ("diamond", "◆"),
    ("triangle-up", "▲"), ("triangle-down", "▼"), ("star", "★"),
)  # fmt: skip
DASHES = ("solid", "dash", "dot", "dashdot", "longdash")
# With more lines than colours a radar chart can't be read.
MOST_OVERLAID = len(COLOURS)


@dataclass(frozen=True)
class Look:
    """A colour, and a marker and a line for those who can't tell the colours apart."""

    colour: str
    marker: str
    glyph: str
    dash: str

    @classmethod
    def numbered(cls, number: int) -> Self:
        """The three cycles share no factor, so 210 models all look different."""
        marker, glyph = MARKERS[number % len(MARKERS)]
        return cls(COLOURS[number % len(COLOURS)], marker, glyph, DASHES[number % len(DASHES)])


class Palette:
    """Gives out looks in order of first sight, so a new grade recolours no other model."""

    def __init__(self) -> None:
        self._seasons: dict[str, dict[str, Look]] = {}

    def look(self, season: str, alias: str) -> Look:
        given = self._seasons.setdefault(season, {})
        return given.setdefault(alias, Look.numbered(len(given)))
