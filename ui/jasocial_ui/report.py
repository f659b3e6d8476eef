"""One HTML file that holds the pages in both languages, and needs no server and no network."""

import base64
from collections.abc import Iterable
from datetime import UTC, datetime
from itertools import combinations
from typing import NamedTuple

from plotly.offline import get_plotlyjs

from jasocial.grading.comparison import Comparison
from jasocial_ui import radar, tables
from jasocial_ui.board import Model, Source
from jasocial_ui.listing import Listing
from jasocial_ui.palette import MOST_OVERLAID
from jasocial_ui.render import render
from jasocial_ui.words import Language

# Seven models make 21 pairs. With more, each is compared with the leader alone.
MOST_FOR_ALL_PAIRS = 7


class Chapter(NamedTuple):
    """One season. Grades of different seasons are never ranked together."""

    season: Listing
    models: list[Model]
    pairs: list[tuple[Comparison, Model, Model]]
    all_pairs: bool


def report(source: Source) -> str:
    """The file's text. It holds no mail, and no name that the source keeps back."""
    board = source.board(None)
    return render(
        "report",
        Language.EN,
        board=board,
        chapters=[_chapter(source, season) for season in board.seasons],
        written=datetime.now(UTC),
        languages=list(Language),
        plotly=get_plotlyjs(),
        radar=radar,
        most_overlaid=MOST_OVERLAID,
        tables=tables,
        as_link=_as_link,
    )


def _chapter(source: Source, season: Listing) -> Chapter:
    models = list(source.board(season.id).models.values())
    all_pairs = len(models) <= MOST_FOR_ALL_PAIRS
    pairs = combinations(models, 2) if all_pairs else ((models[0], other) for other in models[1:])
    return Chapter(
        season=season,
        models=models,
        pairs=[(source.compare(season.id, a.entry.alias, b.entry.alias), a, b) for a, b in pairs],
        all_pairs=all_pairs,
    )


def _as_link(rows: Iterable[tables.Row]) -> str:
    return f"data:text/csv;base64,{base64.b64encode(tables.to_csv(rows)).decode()}"
