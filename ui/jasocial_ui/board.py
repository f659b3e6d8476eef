"""One season as the pages show it. A name that is not in here can't reach a page."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Protocol

from jasocial.grading.comparison import Comparison, Entry
from jasocial_ui.listing import Listing
from jasocial_ui.palette import Look, Palette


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

    season: Listing | None = None
    seasons: Sequence[Listing] = ()
    """Every season that can be picked, the most current first."""
    models: Mapping[str, Model] = field(default_factory=dict)
    ungraded: int = 0
    """How many run folders have no grade yet."""
    damaged: int = 0
    """How many can't be read."""

    @property
    def newer(self) -> Listing | None:
        """The most current season that has grades, if it comes before this one."""
        first = next((s for s in self.seasons if s.models or s == self.season), None)
        return None if first == self.season else first


class Source(Protocol):
    """Where grades come from. An error's message may hold a name, so pages never show it."""

    def board(self, season: str | None) -> Board:
        """The season of that id or name, or the default one if there is none."""

    def compare(self, season: str, first: str, second: str) -> Comparison: ...


def line_up(
    entries: Sequence[Entry],
    palette: Palette,
    *,
    names: Mapping[str, str] | None = None,
    attempts: Mapping[str, int] | None = None,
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
