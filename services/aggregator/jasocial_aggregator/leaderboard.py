"""Ranking a season when its grades change, so that serving a page ranks nothing."""

import asyncio
from collections.abc import Sequence

from pymongo import ReturnDocument, UpdateOne

from jasocial.grading.comparison import Entry, rank
from jasocial_common.blind import rounded
from jasocial_common.mongo import Database, Document
from jasocial_common.results import Result, result_id


async def rank_changed_seasons(db: Database) -> None:
    """However many grades came since the last time, each season is ranked once."""
    for season in await db.grades.distinct("grade.season", {"ranked": False}):
        await rank_season(db, season)


async def rank_season(db: Database, season: str) -> None:
    # Replicas may rank at once, and the later ticket stands. Every later ticket is sure to see
    # only what was there before ours, so only that is marked as ranked.
    unranked = {"grade.season": season, "ranked": False}
    changed = await db.grades.find(unranked, ["withdrawn"]).to_list(None)
    board = await db.leaderboards.find_one_and_update(
        {"_id": season},
        {"$inc": {"tickets": 1}, "$setOnInsert": {"version": 1, "ticket": 0, "total": 0}},
        ["tickets"],
        upsert=True,
        return_document=ReturnDocument.AFTER,
    )
    documents = await db.grades.find({"grade.season": season}).to_list(None)
    orders = await asyncio.to_thread(_orders, documents)
    await db.leaderboards.update_one(
        {"_id": season, "ticket": {"$lt": board["tickets"]}},
        {"$set": {"ticket": board["tickets"], "total": len(orders["places"]), **orders}},
    )
    # One that was withdrawn meanwhile stays unranked, for the next round.
    if changed:
        await db.grades.bulk_write([UpdateOne(d, {"$set": {"ranked": True}}) for d in changed])


def latest(documents: Sequence[Document]) -> list[Result]:
    """Each model's latest grade that was not withdrawn: never its best."""
    ordered = sorted(documents, key=lambda d: (d["closed"], d["attempts"], d["_id"]))
    shown = {(d["owner"], d["model"]): d for d in ordered if not d["withdrawn"]}
    return [Result.model_validate(document) for document in shown.values()]


def _orders(documents: Sequence[Document]) -> dict[str, list[Document]]:
    """While a season is blind, the order within a rank must tell no more than the figures do."""
    results = {result.grade.alias: result for result in latest(documents)}

    def place(entry: Entry) -> Document:
        id_ = result_id(results[entry.alias].session, entry.season)
        return {"result": id_, "rank": entry.rank, "tied": entry.tied}

    exact = rank(result.graded for result in results.values())
    blind = sorted(exact, key=lambda entry: (entry.rank, -rounded(entry.fitness.mean), entry.alias))
    return {"places": list(map(place, exact)), "blind_places": list(map(place, blind))}
