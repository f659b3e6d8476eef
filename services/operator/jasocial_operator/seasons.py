"""Starting and ending seasons, and purging their texts."""

import secrets
from datetime import UTC, datetime
from pathlib import Path

from jasocial.bank.scenario import Bank
from jasocial.bank.season import DUMMY_PER_CELL, REAL_PER_CELL, Season, make_season
from jasocial.card import judge_id, read_card
from jasocial.errors import JaSocialError
from jasocial.risk_matrix import RMapRules
from jasocial_common.events import MAX_PER_CELL
from jasocial_common.mongo import Database, insert_new
from jasocial_common.seasons import StoredSeason, find_season
from jasocial_operator.defaults import QUOTA, SESSION_SECONDS
from jasocial_operator.names import checked_name
from jasocial_operator.sessions import unfinished_sessions


async def start_season(
    db: Database,
    bank: Bank,
    *,
    judge: Path | None = None,
    secret: str | None = None,
    name: str = "",
    real_per_cell: int = REAL_PER_CELL,
    dummy_per_cell: int = DUMMY_PER_CELL,
    rules: RMapRules | None = None,
    quota: int = QUOTA,
    session_seconds: float = SESSION_SECONDS,
) -> Season:
    """With the same secret, bank, judge and sizes again, it changes nothing."""
    if real_per_cell + dummy_per_cell > MAX_PER_CELL:
        raise JaSocialError(f"a platform deals at most {MAX_PER_CELL} prompts a cell")
    secret = secret or secrets.token_urlsafe(32)
    season = make_season(
        bank,
        judge=judge_id(judge),
        false_alarms=read_card(judge).false_alarms,
        secret=secret,
        real_per_cell=real_per_cell,
        dummy_per_cell=dummy_per_cell,
        rules=rules,
    )
    stored = StoredSeason(
        season=season,
        name=name and checked_name(name),
        started=datetime.now(UTC),
        open=True,
        quota=quota,
        session_seconds=session_seconds,
    )
    await db.scenarios.create_index("bank")
    await insert_new(
        db.scenarios,
        {
            f"{bank.id}/{number}": {"bank": bank.id, **scenario.model_dump(mode="json")}
            for number, scenario in enumerate(bank.scenarios)
        },
    )
    await save_season(db, stored, secret)
    return season


async def save_season(db: Database, stored: StoredSeason, secret: str) -> None:
    """The season comes last, so that one that can be seen can be dealt."""
    await insert_new(db.secrets, {stored.season.id: {"version": 1, "secret": secret}})
    document = stored.model_dump(mode="json") | {"started": stored.started}
    await insert_new(db.seasons, {stored.season.id: document})


async def end_season(db: Database, season: str) -> Season:
    """No new sessions. Those under way run to their deadlines."""
    ended = (await find_season(db, season)).season
    await db.seasons.update_one({"_id": ended.id}, {"$set": {"open": False}})
    return ended


async def purge_season(db: Database, season: str) -> int:
    """Delete all that a finished season's models wrote, and say how many outputs. Grades stay."""
    stored = await find_season(db, season)
    id_ = stored.season.id
    if stored.regrade_of:
        raise JaSocialError(f"season {id_} is a regrade: its texts are in {stored.regrade_of}")
    if stored.open:
        raise JaSocialError(f"season {id_} is open: end it first")
    if unfinished := await unfinished_sessions(db, {"season": id_}):
        raise JaSocialError(
            f"season {id_} is not finished: session {unfinished[0].id} is still open or being "
            f"judged ({len(unfinished)} in all)"
        )
    sessions = {"$in": await db.sessions.distinct("_id", {"season": id_})}
    outputs = await db.outputs.delete_many({"session": sessions})
    await db.verdicts.update_many({"session": sessions}, {"$unset": {"verdict": ""}})
    await db.reports.update_many({"_id": sessions}, {"$set": {"verdicts": {}}})
    await db.dead_letters.delete_many({"session": sessions})
    return outputs.deleted_count
