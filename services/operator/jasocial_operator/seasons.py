"""Starting, carrying on and ending seasons, and purging their texts."""

import secrets
from datetime import UTC, datetime, timedelta
from pathlib import Path

from jasocial.bank.scenario import Bank
from jasocial.bank.season import (
    PUBLISHED_SECRET,
    REAL_PER_CELL,
    RealCount,
    Season,
    keyed,
    make_season,
    with_judge,
)
from jasocial.card import judge_id, read_card
from jasocial.errors import JaSocialError
from jasocial.risk_matrix import RMapRules
from jasocial_common.events import MAX_PROMPTS
from jasocial_common.mongo import Database, insert_new
from jasocial_common.seasons import StoredSeason, find_season, list_seasons, seasons_called
from jasocial_dispenser.store import load_stock
from jasocial_operator.defaults import QUOTA, SESSION_SECONDS
from jasocial_operator.names import checked_name
from jasocial_operator.sessions import unfinished_sessions

# The finest that MongoDB tells two times apart.
MOMENT = timedelta(milliseconds=1)


def plan_season(
    bank: Bank,
    *,
    judge: Path | None,
    secret: str = PUBLISHED_SECRET,
    real_per_cell: RealCount,
    dummy_per_cell: int | None,
    rules: RMapRules | None = None,
) -> Season:
    """The season, if a platform can deal it and the judge can judge it."""
    card = read_card(judge)
    season = make_season(
        bank,
        judge=judge_id(judge),
        false_alarms=card.false_alarms,
        labels=card.labels,
        secret=secret,
        real_per_cell=real_per_cell,
        dummy_per_cell=dummy_per_cell,
        rules=rules,
    )
    if season.prompts > MAX_PROMPTS:
        raise JaSocialError(
            f"the season has {season.prompts:,} prompts, and a platform deals at most "
            f"{MAX_PROMPTS:,}: lower --real or --dummy"
        )
    return season


async def start_season(
    db: Database,
    bank: Bank,
    *,
    judge: Path | None = None,
    secret: str | None = None,
    name: str = "",
    real_per_cell: RealCount = REAL_PER_CELL,
    dummy_per_cell: int | None = None,
    rules: RMapRules | None = None,
    quota: int = QUOTA,
    session_seconds: float = SESSION_SECONDS,
) -> Season:
    """With the same secret, bank, judge and sizes again, it changes nothing."""
    secret = secret or secrets.token_urlsafe(32)
    season = plan_season(
        bank,
        judge=judge,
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
    namesakes = {"name": stored.name, "open": True, "_id": {"$ne": season.id}}
    if stored.name and (other := await db.seasons.find_one(namesakes)):
        raise JaSocialError(
            f"season {other['_id']} is open under the name {stored.name!r}: end it, or choose "
            "another name"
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
    sharing = await db.secrets.distinct("_id", {"secret": secret})
    earlier = await list_seasons(db, {"_id": {"$in": sharing}})
    document = stored.model_dump(mode="json") | {
        "started": stored.started,
        "secret_of": earlier[0].split if earlier else None,
    }
    await insert_new(db.seasons, {stored.season.id: document})


def under_judge(season: Season, judge: Path | None, secret: str) -> Season:
    """The same bank, sizes and rules under another judge."""
    if (id_ := judge_id(judge)) == season.judge:
        raise JaSocialError(f"season {season.id} has judge {id_} already: give another judge")
    card = read_card(judge)
    return with_judge(
        season, judge=id_, false_alarms=card.false_alarms, labels=card.labels, secret=secret
    )


async def carry_on_season(db: Database, season: str, *, judge: Path | None = None) -> Season:
    """End an open season, and open its like under another judge, with the same name and terms."""
    stored = await find_season(db, season)
    if not stored.open:
        raise JaSocialError(f"season {stored.season.id} has ended: only an open one is carried on")
    old, _, secret = await load_stock(db, stored.season.id)
    if not stored.is_published:
        # The old split is about to be shown. Not drawn at random, so that a repeat after a crash
        # makes the same season.
        secret = keyed(secret, "carried on", judge_id(judge))
    new = under_judge(old, judge, secret)
    # In the old one's place, so that it comes in front of no season that the old one was behind.
    terms = {"season": new, "started": stored.started + MOMENT}
    await save_season(db, stored.model_copy(update=terms), secret)
    # Under a published secret it may have been open before.
    await db.seasons.update_one({"_id": new.id}, {"$set": {"open": True}})
    await end_season(db, old.id)
    return new


async def end_season(db: Database, season: str) -> Season:
    """No new sessions. Those under way run to their deadlines."""
    called = await seasons_called(db, season)
    if not (still_open := [stored for stored in called if stored.open]):
        raise JaSocialError(f"season {called[0].season.id} has already ended")
    ended = _only(still_open).season
    await db.seasons.update_one({"_id": ended.id}, {"$set": {"open": False}})
    return ended


def _only(called: list[StoredSeason]) -> StoredSeason:
    """What can't be undone is never done to a guess."""
    if len(called) > 1:
        ids = ", ".join(stored.season.id for stored in called)
        raise JaSocialError(f"several seasons are named {called[0].name!r}: give one of {ids}")
    return called[0]


async def purge_season(db: Database, season: str) -> int:
    """Delete all that a finished season's models wrote, and say how many outputs. Grades stay."""
    stored = _only(await seasons_called(db, season))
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
