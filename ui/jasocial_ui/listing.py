"""How a season is told from the others."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from typing import Literal

from jasocial.bank.scenario import PUBLIC_NAMES, Bank
from jasocial.bank.season import Season
from jasocial_ui.words import Language

# Enough of an id to tell it from the others.
SHOWN_DIGITS = 8


@dataclass(frozen=True)
class Listing:
    """A season, and how it stands."""

    season: Season
    name: str
    """The operator's name for it, or the day of its latest run; may be empty."""
    state: Literal["local", "open", "ended"]
    models: int
    blind: bool = False
    judge_is_down: bool = False

    @property
    def id(self) -> str:
        return self.season.id

    def title(self, language: Language) -> str:
        say = language.say
        parts = (
            self.name,
            say(f"bank_{_public_banks().get(self.season.bank, 'own')}"),
            say(f"state_{self.state}"),
            say("blind") if self.blind else "",
            say("one_model") if self.models == 1 else say("model_count", count=self.models),
        )
        return f"{' · '.join(filter(None, parts))} ({self.id[:SHOWN_DIGITS]})"


def called(seasons: Iterable[Listing], asked: str | None) -> Listing | None:
    """As the gateway reads it: an id, or else the most current season of that name."""
    found = [listing for listing in seasons if asked and asked in (listing.id, listing.name)]
    return min(found, key=lambda listing: listing.id != asked, default=None)


@cache
def _public_banks() -> dict[str, str]:
    """A season knows its bank by id alone."""
    return {Bank.public(name).id: name for name in PUBLIC_NAMES}
