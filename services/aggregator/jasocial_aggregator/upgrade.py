"""Adding to what release 0.1.0 stored the figures that a blind season shows. No grade changes."""

from jasocial_aggregator import store
from jasocial_aggregator.handlers import grade_all_prompts
from jasocial_aggregator.leaderboard import rank_season
from jasocial_common.events import SessionClosed
from jasocial_common.mongo import Database
from jasocial_common.seasons import find_season


async def upgrade_grades(db: Database) -> None:
    """Safe on every replica at once, and after being cut short."""
    for old in await db.grades.find({"all_prompts": {"$exists": False}}, ["_id"]).to_list(None):
        session, _, season = old["_id"].partition("/")
        found = await _over_all_prompts(db, session, season)
        await db.grades.update_one(old, {"$set": {"all_prompts": found}})
    for season in await db.leaderboards.distinct("_id", {"blind_places": {"$exists": False}}):
        await rank_season(db, season)


async def _over_all_prompts(db: Database, session: str, season_id: str) -> object:
    """From the marks, which outlive a purge. A regrade kept none."""
    progress = await db.progress.find_one({"_id": session, "closing.season": season_id})
    keys = await store.load_keys(db, session)
    if progress is None or keys is None:
        return None
    season = (await find_season(db, season_id)).season
    closing = SessionClosed.model_validate(progress["closing"])
    marks = await store.load_marks(db, closing, season.judge)
    if len(marks) < len(closing.answered):
        return None
    return grade_all_prompts(season, keys, marks).model_dump(mode="json")
