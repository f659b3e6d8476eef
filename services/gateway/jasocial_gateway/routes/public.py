"""The public routes. They give no model's name, owner, text or time."""

from typing import Annotated

from fastapi import APIRouter, Query

from jasocial.grading.comparison import Comparison, compare
from jasocial_common.api import Leaderboard, Place, SeasonInfo, Seasons
from jasocial_common.mongo import Database
from jasocial_common.results import Result
from jasocial_common.seasons import UnknownSeasonError, find_season, list_seasons
from jasocial_gateway.context import DEFAULT_PAGE, Gateway, Limit, Offset
from jasocial_gateway.problems import DOCUMENTED, RefusalError

router = APIRouter(prefix="/v1", tags=["public"], responses=DOCUMENTED)

SeasonId = Annotated[
    str | None,
    Query(max_length=64, description="An id or a name; by default the first with a grade."),
]
Alias = Annotated[str, Query(max_length=64, examples=["Mejiro-4821"])]


@router.get("/seasons")
async def get_seasons(gateway: Gateway, limit: Limit = DEFAULT_PAGE, offset: Offset = 0) -> Seasons:
    """The platform's seasons."""
    seasons = await _seasons(gateway.db)
    return Seasons(seasons=seasons[offset : offset + limit], total=len(seasons))


@router.get("/leaderboard")
async def get_leaderboard(
    gateway: Gateway, season: SeasonId = None, limit: Limit = DEFAULT_PAGE, offset: Offset = 0
) -> Leaderboard:
    """Each model's latest grade. The aggregator has ranked them, so a page reads only itself."""
    season = await _season_id(gateway.db, season)
    page = {"total": 1, "places": {"$slice": [offset, limit]}}
    board = await gateway.db.leaderboards.find_one({"_id": season}, page) or {}
    places = board.get("places", [])
    documents = await gateway.db.grades.find(
        {"_id": {"$in": [place["result"] for place in places]}}, ["grade", "attempts"]
    ).to_list(None)
    results = {document["_id"]: document for document in documents}
    return Leaderboard(
        season=season,
        total=board.get("total", 0),
        entries=[
            Place(
                **results[place["result"]]["grade"],
                attempts=results[place["result"]]["attempts"],
                rank=place["rank"],
                tied=place["tied"],
            )
            for place in places
        ],
    )


@router.get("/compare")
async def get_comparison(
    gateway: Gateway, first: Alias, second: Alias, season: SeasonId = None
) -> Comparison:
    """Whether two models of a season differ: a paired test over the same prompts."""
    season = await _season_id(gateway.db, season)
    pair = []
    for alias in (first, second):
        document = await gateway.db.grades.find_one(
            {"grade.season": season, "grade.alias": alias, "withdrawn": False}
        )
        if document is None:
            raise RefusalError(404, "unknown_alias", f"season {season} has no grade {alias!r}")
        pair.append(Result.model_validate(document).graded)
    return compare(*pair)


async def _seasons(db: Database) -> list[SeasonInfo]:
    totals = {board["_id"]: board["total"] async for board in db.leaderboards.find({}, ["total"])}
    return [
        SeasonInfo(
            **dict(stored.season),
            name=stored.name,
            open=stored.open,
            regrade_of=stored.regrade_of,
            entries=totals.get(stored.season.id, 0),
        )
        for stored in await list_seasons(db)
    ]


async def _season_id(db: Database, asked: str | None) -> str:
    if asked:
        return (await find_season(db, asked)).season.id
    if not (seasons := await _seasons(db)):
        raise UnknownSeasonError("there is no season yet")
    return next((season for season in seasons if season.entries), seasons[0]).id
