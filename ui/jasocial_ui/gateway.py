"""The gateway's public routes as a source."""

from jasocial.grading.comparison import Comparison
from jasocial_client.gateway import Gateway
from jasocial_ui.board import Board, line_up, season_title
from jasocial_ui.palette import Palette

# A reader is waiting, and the page asks again by itself.
TIMEOUT_SECONDS = 5


class PublicRoutes:
    """It holds no key, so it can't learn a name."""

    def __init__(self, url: str) -> None:
        self._gateway = Gateway(url, patience=0, timeout=TIMEOUT_SECONDS)
        self._palette = Palette()

    def board(self, season: str | None) -> Board:
        seasons = {info.id: season_title(info.id, info.name) for info in self._gateway.seasons()}
        if not seasons:
            return Board()
        page = self._gateway.leaderboard(season if season in seasons else None)
        attempts = {place.alias: place.attempts for place in page.entries}
        return Board(
            season=page.season,
            seasons=seasons,
            models=line_up(page.entries, self._palette, attempts=attempts),
        )

    def compare(self, season: str, first: str, second: str) -> Comparison:
        return self._gateway.compare(first, second, season)
