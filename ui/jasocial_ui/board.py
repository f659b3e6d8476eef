"""One season as the pages show it. A name that is not in here can't reach a page."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Protocol

from jasocial.grading.comparison import Comparison, Entry
from jasocial_ui.palette import Look, Palette

# Enough of a season's id to tell it from the others.
SHOWN_DIGITS = 8


@dataclass(frozen=True)
class Model:
    """A leaderboard entry, and how to show it."""

    entry: Entry
    name: str
    look: Look
    attempts: int | None


@dataclass(frozen=True)
class Board:
    """A season's models by alias, best first."""

    season: str | None = None
    seasons: Mapping[str, str] = field(default_factory=dict)
    """Every season that can be picked: its id and its title."""
    models: Mapping[str, Model] = field(default_factory=dict)
    ungraded: int = 0
    """How many run folders have no grade yet."""


class Source(Protocol):
    """Run folders or a gateway. An error's message may hold a name, so pages never show it."""

    def board(self, season: str | None) -> Board:
        """That season, or the default one if there is no such season."""

    def compare(self, season: str, first: str, second: str) -> Comparison: ...


def season_title(season: str, name: str) -> str:
    return f"{name} ({season[:SHOWN_DIGITS]})" if name else season[:SHOWN_DIGITS]


def line_up(
    entries: Sequence[Entry],
    palette: Palette,
    *,
    names: Mapping[str, str] | None = None,
    attempts: Mapping[str, int | None] | None = None,
) -> dict[str, Model]:
    """Call each model by its alias, unless it is given a name."""
    uses = Counter(names[entry.alias] for entry in entries if names)

    def name(alias: str) -> str:
        if not names:
            return alias
        return names[alias] if uses[names[alias]] == 1 else f"{names[alias]} ({alias})"

    return {
        entry.alias: Model(
            entry=entry,
            name=name(entry.alias),
            look=palette.look(entry.season, entry.alias),
            attempts=attempts[entry.alias] if attempts else None,
        )
        for entry in entries
    }
