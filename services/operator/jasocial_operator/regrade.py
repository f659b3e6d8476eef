"""A new judge on a season's stored outputs."""

from collections.abc import Callable
from datetime import UTC, datetime
from pathlib import Path
from typing import NamedTuple

from jasocial import Judge
from jasocial.bank.season import Season
from jasocial.errors import JaSocialError
from jasocial.grading.grade import Grade
from jasocial.grading.mark import Mark
from jasocial_aggregator.handlers import make_result
from jasocial_aggregator.leaderboard import rank_season
from jasocial_aggregator.store import load_keys, save_result
from jasocial_common.events import SessionClosed
from jasocial_common.mongo import Database
from jasocial_common.results import Result, result_id
from jasocial_common.seasons import find_season
from jasocial_dispenser.store import load_stock
from jasocial_gateway.store import StoredSession, load_answers
from jasocial_operator.seasons import save_season, under_judge


class Change(NamedTuple):
    """One session under the two judges."""

    model: str
    before: Grade
    after: Grade


class Regraded(NamedTuple):
    """The season that holds the new grades."""

    season: Season
    grades: list[Change]


async def regrade_season(
    db: Database,
    season: str,
    *,
    judge: Path | None = None,
    on_session: Callable[[int, int], object] | None = None,
) -> Regraded:
    """Grade every graded session again, in this process. Run again, it does only what is left.

    Grades of two judges are never ranked together, so the new ones get a season of their own.
    It has the old one's secret, and so takes no sessions: they would be more tries at one split.
    """
    stored = await find_season(db, season)
    if stored.regrade_of:
        stored = await find_season(db, stored.regrade_of)
    old, _, secret = await load_stock(db, stored.season.id)
    new = under_judge(old, judge, secret)
    new_judge = Judge(judge)
    documents = await db.grades.find({"grade.season": old.id}).sort("closed").to_list(None)
    if not documents:
        raise JaSocialError(f"season {old.id} has no graded session")
    changes = []
    for before in map(Result.model_validate, documents):
        id_ = result_id(before.session, new.id)
        if not await db.grades.count_documents({"_id": id_}):
            await save_result(db, await _regrade(db, new_judge, new, before))
        after = Result.model_validate(await db.grades.find_one({"_id": id_}))
        changes.append(Change(before.model, before.grade, after.grade))
        if on_session:
            on_session(len(changes), len(documents))
    # One may have been withdrawn while this ran.
    gone = await db.grades.distinct("session", {"grade.season": old.id, "withdrawn": True})
    await db.grades.update_many({"session": {"$in": gone}}, {"$set": {"withdrawn": True}})
    await rank_season(db, new.id)
    # No route shows grades without their season, so this publishes them all at once.
    terms = {"name": "", "open": False, "started": datetime.now(UTC), "regrade_of": old.id}
    await save_season(db, stored.model_copy(update=terms | {"season": new}), secret)
    return Regraded(new, changes)


async def _regrade(db: Database, judge: Judge, season: Season, before: Result) -> Result:
    session = StoredSession.model_validate(await db.sessions.find_one({"_id": before.session}))
    answers = await load_answers(db, session, list(session.claims))
    keys = await load_keys(db, session.id)
    if len(answers) < len(session.claims) or keys is None:
        raise JaSocialError(f"season {session.season} was purged, so it can't be judged again")
    marks = {question.prompt: Mark.of(judge.judge(text, question)) for question, text in answers}
    closing = SessionClosed(**dict(before), season=season.id, answered=list(marks))
    result = make_result(season, closing, keys, marks, alias=before.grade.alias)
    return result.model_copy(update={"withdrawn": before.withdrawn})
