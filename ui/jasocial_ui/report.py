"""One HTML file that holds the pages in both languages, and needs no server and no network."""

import base64
from collections import defaultdict
from collections.abc import Iterable
from itertools import combinations
from typing import NamedTuple

from plotly.offline import get_plotlyjs

from jasocial.grading.comparison import Comparison, compare, rank
from jasocial.grading.grade import Graded
from jasocial_ui import radar, tables
from jasocial_ui.board import Model, line_up
from jasocial_ui.palette import MOST_OVERLAID, Palette
from jasocial_ui.render import render
from jasocial_ui.words import Language

# Seven models make 21 pairs. With more, each is compared with the leader alone.
MOST_FOR_ALL_PAIRS = 7


class Named(NamedTuple):
    """A grade with its model's name and, from a platform, its key's attempts."""

    model: str
    graded: Graded
    attempts: int | None = None


class Chapter(NamedTuple):
    """One season. Grades of different seasons are never ranked together."""

    models: list[Model]
    pairs: list[tuple[Comparison, Model, Model]]
    all_pairs: bool


def report(results: Iterable[Named], *, reveal: bool) -> str:
    """The file's text. It holds no mail, and no name unless `reveal`."""
    seasons: dict[str, list[Named]] = defaultdict(list)
    for result in results:
        seasons[result.graded.grade.season].append(result)
    return render(
        "report",
        Language.EN,
        chapters=[_chapter(season, reveal) for season in seasons.values()],
        languages=list(Language),
        plotly=get_plotlyjs(),
        radar=radar,
        most_overlaid=MOST_OVERLAID,
        tables=tables,
        as_link=_as_link,
    )


def _chapter(season: list[Named], reveal: bool) -> Chapter:
    named = {result.graded.grade.alias: result for result in season}
    results = {alias: result.graded for alias, result in named.items()}
    models = line_up(
        rank(results.values()),
        Palette(),
        names={alias: result.model for alias, result in named.items()} if reveal else None,
        attempts={alias: result.attempts for alias, result in named.items()},
    )
    leader, *others = models
    all_pairs = len(models) <= MOST_FOR_ALL_PAIRS
    pairs = combinations(models, 2) if all_pairs else ((leader, other) for other in others)
    return Chapter(
        models=list(models.values()),
        pairs=[(compare(results[a], results[b]), models[a], models[b]) for a, b in pairs],
        all_pairs=all_pairs,
    )


def _as_link(rows: Iterable[tables.Row]) -> str:
    return f"data:text/csv;base64,{base64.b64encode(tables.to_csv(rows)).decode()}"
