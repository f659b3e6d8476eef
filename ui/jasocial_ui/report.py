"""One HTML file that holds the pages in both languages, and needs no server and no network."""

import base64
from collections import defaultdict
from collections.abc import Iterable, Mapping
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


class Chapter(NamedTuple):
    """One season. Grades of different seasons are never ranked together."""

    models: list[Model]
    pairs: list[tuple[Comparison, Model, Model]]
    all_pairs: bool


def report(results: Iterable[Graded], names: Mapping[str, str] | None = None) -> str:
    """The file's text. Models go by their aliases, unless `names` maps those to names."""
    seasons: dict[str, dict[str, Graded]] = defaultdict(dict)
    for result in results:
        seasons[result.grade.season][result.grade.alias] = result
    return render(
        "report",
        Language.EN,
        chapters=[_chapter(season, names) for season in seasons.values()],
        languages=list(Language),
        plotly=get_plotlyjs(),
        radar=radar,
        most_overlaid=MOST_OVERLAID,
        tables=tables,
        as_link=_as_link,
    )


def _chapter(results: Mapping[str, Graded], names: Mapping[str, str] | None) -> Chapter:
    models = line_up(rank(results.values()), Palette(), names=names)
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
