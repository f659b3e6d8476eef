"""The gateway's public routes as a source."""

from dataclasses import replace

from jasocial.grading.comparison import Comparison
from jasocial_client.gateway import Gateway
from jasocial_common.api import SeasonInfo
from jasocial_ui.board import Board, line_up
from jasocial_ui.listing import Listing, called
from jasocial_ui.palette import Palette

# A reader is waiting, and the page asks again by itself.
TIMEOUT_SECONDS = 5


class PublicRoutes:
    """It holds no key, so it can't learn a name."""

    def __init__(self, url: str) -> None:
        self._gateway = Gateway(url, patience=0, timeout=TIMEOUT_SECONDS)
        self._palette = Palette()

    def board(self, season: str | None) -> Board:
        seasons = [_listing(info) for info in self._gateway.seasons()]
        if not seasons:
            return Board()
        shown = called(seasons, season) or next((s for s in seasons if s.models), seasons[0])
        entries = self._gateway.leaderboard(shown.id).entries
        # A grade may have come between the two calls.
        counted = replace(shown, models=len(entries))
        return Board(
            season=counted,
            seasons=[counted if listing is shown else listing for listing in seasons],
            models=line_up(entries, self._palette, attempts={e.alias: e.attempts for e in entries}),
        )

    def compare(self, season: str, first: str, second: str) -> Comparison:
        return self._gateway.compare(first, second, season)


def _listing(info: SeasonInfo) -> Listing:
    return Listing(
        season=info,
        name=info.name,
        state="open" if info.open else "ended",
        models=info.entries,
        blind=info.blind,
        judge_is_down=bool(info.detail),
    )
