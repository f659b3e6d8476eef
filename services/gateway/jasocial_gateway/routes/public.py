"""The public routes. They give no model's name, owner, text or time."""

from typing import Annotated

from fastapi import APIRouter, Depends, Query

from jasocial.grading.comparison import Comparison, compare
from jasocial_common.api import Leaderboard, Place, SeasonInfo, Seasons
from jasocial_common.blind import blind_comparison
from jasocial_common.mongo import Database
from jasocial_common.results import Result
from jasocial_common.seasons import UnknownSeasonError, find_season, list_seasons
from jasocial_gateway.auth import limit_visitor
from jasocial_gateway.blindness import GRADE_FIELDS, blind_seasons, shown_grade
from jasocial_gateway.context import DEFAULT_PAGE, Gateway, Limit, Offset
from jasocial_gateway.problems import DOCUMENTED, RefusalError
from jasocial_gateway.released import Reader

router = APIRouter(
    prefix="/v1", tags=["public"], responses=DOCUMENTED, dependencies=[Depends(limit_visitor)]
)

SeasonId = Annotated[
    str | None,
    Query(max_length=64, description="An id or a name; by default the first with a grade."),
]
Alias = Annotated[str, Query(max_length=64, examples=["Mejiro-4821"])]


@router.get("/seasons")
async def get_seasons(
    gateway: Gateway, reader: Reader, limit: Limit = DEFAULT_PAGE, offset: Offset = 0
) -> Seasons:
    """The platform's seasons."""
    seasons = await list_seasons(gateway.db)
    blind, totals = await blind_seasons(gateway.db, seasons), await _totals(gateway.db)
    page = [
        SeasonInfo(
            **dict(stored.season),
            name=stored.name,
            open=stored.open,
            regrade_of=stored.regrade_of,
            entries=totals.get(stored.season.id, 0),
            blind=stored.season.id in blind,
            detail=gateway.roll.missing(stored.season.judge) if stored.open else None,
        )
        for stored in seasons[offset : offset + limit]
    ]
    return reader(Seasons(seasons=page, total=len(seasons)))


@router.get("/leaderboard")
async def get_leaderboard(
    gateway: Gateway,
    reader: Reader,
    season: SeasonId = None,
    limit: Limit = DEFAULT_PAGE,
    offset: Offset = 0,
) -> Leaderboard:
    """Each model's latest grade. The aggregator has ranked them, so a page reads only itself."""
    season, blind = await _choose(gateway.db, season)
    window = {"$slice": [offset, limit]}
    page = {"total": 1, "places": window, "blind_places": window}
    board = await gateway.db.leaderboards.find_one({"_id": season}, page) or {}
    places = board.get("places", [])
    if season in blind:
        # A board of release 0.1.0 has no such order until an aggregator has started.
        places = board.get("blind_places", places)
    documents = await gateway.db.grades.find(
        {"_id": {"$in": [place["result"] for place in places]}}, [*GRADE_FIELDS, "attempts"]
    ).to_list(None)
    results = {document["_id"]: document for document in documents}
    entries = [
        Place(
            **dict(shown_grade(results[place["result"]], blind)),
            attempts=results[place["result"]]["attempts"],
            rank=place["rank"],
            tied=place["tied"],
        )
        for place in places
    ]
    return reader(Leaderboard(season=season, total=board.get("total", 0), entries=entries))


@router.get("/compare")
async def get_comparison(
    gateway: Gateway, reader: Reader, first: Alias, second: Alias, season: SeasonId = None
) -> Comparison:
    """Whether two models of a season differ: a paired test over the same prompts."""
    season, blind = await _choose(gateway.db, season)
    one, other = [await _result(gateway.db, season, alias) for alias in (first, second)]
    return reader(
        blind_comparison(one, other) if season in blind else compare(one.graded, other.graded)
    )


async def _result(db: Database, season: str, alias: str) -> Result:
    listed = {"grade.season": season, "grade.alias": alias, "withdrawn": False}
    if (document := await db.grades.find_one(listed)) is None:
        raise RefusalError(404, "unknown_alias", f"season {season} has no grade {alias!r}")
    return Result.model_validate(document)


async def _totals(db: Database) -> dict[str, int]:
    return {board["_id"]: board["total"] async for board in db.leaderboards.find({}, ["total"])}


async def _choose(db: Database, asked: str | None) -> tuple[str, set[str]]:
    """The season's id, and those of the blind seasons."""
    # Before the list is read, so that the list is sure to hold it.
    chosen = await find_season(db, asked) if asked else None
    if not (seasons := await list_seasons(db)):
        raise UnknownSeasonError("there is no season yet")
    if chosen is None:
        totals = await _totals(db)
        chosen = next((stored for stored in seasons if totals.get(stored.season.id)), seasons[0])
    return chosen.season.id, await blind_seasons(db, seasons)
