"""Where a session stands. Nothing here knows which prompts are real."""

from jasocial.grading.grade import COMPLETE_PERCENT, is_complete
from jasocial_common.api import Session, State
from jasocial_common.events import PromptsDealt, SessionOpened
from jasocial_common.mongo import Database, Document
from jasocial_common.results import result_id
from jasocial_gateway.roll_call import RollCall
from jasocial_gateway.store import StoredSession

DEALING_TOPICS = (SessionOpened.topic, PromptsDealt.topic)


async def describe_session(db: Database, roll: RollCall, session: StoredSession) -> Session:
    # The grade is read first, so that a graded session never shows an older count.
    graded = session.closed is not None and await is_graded(db, session)
    progress = await db.progress.find_one({"_id": session.id}, ["judged", "lost"]) or {}
    waiting = session.claims.keys() - progress.get("judged", {}).get(session.judge, [])
    if graded:
        state, detail = State.GRADED, None
    else:
        lost = [loss for loss in progress.get("lost", []) if _is_missed(session, waiting, loss)]
        state, detail = _stand(session, roll, lost, waiting)
    return Session(
        id=session.id,
        state=state,
        detail=detail,
        deadline=session.deadline,
        model=session.model,
        season=session.season,
        prompts=session.prompts,
        answered=len(session.claims),
        judged=len(session.claims) - len(waiting),
    )


async def is_graded(db: Database, session: StoredSession) -> bool:
    """Only once the leaderboard has it, so that whoever is told `graded` finds it there."""
    listed = [{"ranked": True}, {"withdrawn": True}]
    id_ = result_id(session.id, session.season)
    return await db.grades.find_one({"_id": id_, "$or": listed}, ["_id"]) is not None


def _is_missed(session: StoredSession, waiting: set[str], loss: Document) -> bool:
    """A dead letter stalls nothing once a replay or a duplicate has done its work."""
    if loss["prompt"]:
        return loss["prompt"] in waiting
    if loss["source"] in DEALING_TOPICS:
        return not session.is_dealt
    return session.closed is not None and not waiting


def _stand(
    session: StoredSession, roll: RollCall, lost: list[Document], waiting: set[str]
) -> tuple[State, str | None]:
    if session.closed and not is_complete(len(session.claims), session.prompts):
        return State.INCOMPLETE, (
            f"it closed with {len(session.claims)} of {session.prompts} prompts answered, "
            f"and a grade needs {COMPLETE_PERCENT}%"
        )
    state = State.JUDGING if session.closed else State.OPEN if session.is_dealt else State.DEALING
    if lost:
        # An open session goes on taking outputs, so it stalls only when it closes.
        return State.OPEN if state is State.OPEN else State.STALLED, (
            f"the platform failed on a message of {lost[0]['source']}, through no fault of the "
            "model; the operator can replay it"
        )
    if roll.kafka_down:
        return state, "Kafka can't be reached; outputs are kept, and judged when it is back"
    return state, roll.missing(session.judge) if waiting or not session.closed else None
