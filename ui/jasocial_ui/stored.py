"""One season of a platform, as its operator read it from the database, as a source."""

from collections.abc import Iterable

from jasocial.grading.comparison import Comparison, Entry, compare, rank
from jasocial_common.blind import blind_comparison, blind_grade
from jasocial_common.results import Result
from jasocial_ui.board import Board, line_up
from jasocial_ui.listing import Listing
from jasocial_ui.palette import Palette


class StoredResults:
    """A report gets passed on, so of a blind season it holds only what the public sees."""

    def __init__(self, season: Listing, results: Iterable[Result], *, reveal: bool) -> None:
        self._season = season
        self._results = {result.grade.alias: result for result in results}
        self._reveal = reveal

    def board(self, season: str | None) -> Board:
        results = self._results
        entries = rank(result.graded for result in results.values())
        if self._season.blind:
            # The exact order within a rank would tell more than the rounded figures do.
            entries = sorted(
                map(self._blinded, entries), key=lambda e: (e.rank, -e.fitness.mean, e.alias)
            )
        models = line_up(
            entries,
            Palette(),
            names={alias: r.model for alias, r in results.items()} if self._reveal else None,
            attempts={alias: result.attempts for alias, result in results.items()},
        )
        return Board(season=self._season, seasons=[self._season], models=models)

    def compare(self, season: str, first: str, second: str) -> Comparison:
        one, other = self._results[first], self._results[second]
        if self._season.blind:
            return blind_comparison(one, other)
        return compare(one.graded, other.graded)

    def _blinded(self, entry: Entry) -> Entry:
        result = self._results[entry.alias]
        shown = blind_grade(result.grade, result.all_prompts.grade if result.all_prompts else None)
        return Entry(**dict(shown), rank=entry.rank, tied=entry.tied)
