"""Grades with the names that the public routes hide."""

from jasocial.errors import JaSocialError
from jasocial_aggregator.leaderboard import latest, rank_season
from jasocial_common.mongo import Database, Document
from jasocial_common.results import Result
from jasocial_common.seasons import find_season


async def named_results(db: Database, season: str) -> list[Result]:
    """The grades on a season's leaderboard, best fitness first."""
    documents = await db.grades.find(await _in_season(db, season)).to_list(None)
    return sorted(latest(documents), key=lambda result: -result.grade.fitness.mean)


async def reveal(db: Database, alias: str, season: str | None = None) -> list[Result]:
    """An alias is unique within a season, so without one there may be several."""
    if not (results := await _find(db, {"grade.alias": alias}, season)):
        raise JaSocialError(f"no grade has the alias {alias!r}")
    return results


async def flagged(db: Database, season: str | None = None) -> list[Result]:
    """Sessions that did significantly better on real prompts than on dummies, clearest first."""
    results = await _find(db, {"leak.flagged": True}, season)
    return sorted(results, key=lambda result: result.leak.p if result.leak else 1)


async def withdraw(db: Database, alias: str, season: str | None = None) -> Result:
    """Take a session's grade, and any regrade of it, off the public routes."""
    results = await reveal(db, alias, season)
    if len({result.session for result in results}) > 1:
        seasons = ", ".join(result.grade.season for result in results)
        raise JaSocialError(f"{alias} is an alias in several seasons; choose one of {seasons}")
    its = {"session": results[0].session}
    await db.grades.update_many(its, {"$set": {"withdrawn": True, "ranked": False}})
    for changed in await db.grades.distinct("grade.season", its):
        await rank_season(db, changed)
    return results[0]


async def _find(db: Database, which: Document, season: str | None) -> list[Result]:
    # A regrade that is under way, or was cut short, has grades and no season.
    published = {"grade.season": {"$in": await db.seasons.distinct("_id")}}
    documents = db.grades.find(which | (await _in_season(db, season) if season else published))
    return [Result.model_validate(document) async for document in documents]


async def _in_season(db: Database, season: str) -> Document:
    return {"grade.season": (await find_season(db, season)).season.id}
