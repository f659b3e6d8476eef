"""The outbox: requests only store, and this publishes, on whichever replica gets there first."""

from datetime import UTC, datetime, timedelta
from functools import partial

from pymongo import ReturnDocument

from jasocial_common.events import Event, OutputSubmitted, SessionClosed, SessionOpened
from jasocial_common.intake import Publish
from jasocial_common.mongo import Database
from jasocial_common.outage import persist
from jasocial_gateway import store
from jasocial_gateway.store import CLOSED, OPENED, StoredSession

# What a killed replica was sending waits this long. Sending it twice does no harm.
LEASE = timedelta(seconds=10)
# Sessions take turns of this many events, so a large one holds up no other.
TURN = 64


async def send_unsent(db: Database, publish: Publish) -> None:
    while session := await _lease(db):
        # Given up in an outage, the turn would wait for its own lease to end.
        await persist(partial(_send_turn, db, publish, session))


async def _send_turn(db: Database, publish: Publish, session: StoredSession) -> None:
    items = session.unsent[:TURN]
    await publish(await _events(db, session, items))
    if CLOSED in items:
        await store.discard_unclaimed(db, session)
    await db.sessions.update_one(
        {"_id": session.id},
        {"$pullAll": {"unsent": items}, "$set": {"leased": datetime.now(UTC)}},
    )


async def _lease(db: Database) -> StoredSession | None:
    """The session that has waited longest for its turn."""
    now = datetime.now(UTC)
    document = await db.sessions.find_one_and_update(
        {"unsent": {"$gt": ""}, "leased": {"$lte": now}},
        {"$set": {"leased": now + LEASE}},
        sort=[("leased", 1)],
        return_document=ReturnDocument.AFTER,
    )
    return StoredSession.model_validate(document) if document else None


async def _events(db: Database, session: StoredSession, items: list[str]) -> list[Event]:
    events: list[Event] = []
    if OPENED in items:
        events.append(SessionOpened(session=session.id, season=session.season))
    prompts = [item for item in items if item in session.claims]
    events += [
        OutputSubmitted(session=session.id, judge=session.judge, text=text, **dict(question))
        for question, text in await store.load_answers(db, session, prompts)
    ]
    if CLOSED in items and session.closed:
        by_then = {"owner": session.owner, "season": session.season}
        opened = await db.sessions.count_documents(by_then | {"opened": {"$lte": session.closed}})
        events.append(
            SessionClosed(
                session=session.id,
                season=session.season,
                owner=session.owner,
                model=session.model,
                attempts=max(opened, session.attempt),
                closed=session.closed,
                answered=sorted(session.claims),
            )
        )
    return events


async def send_again(db: Database, session: StoredSession) -> None:
    """Queue all of a session's events once more, for a Kafka that has lost them."""
    items = [OPENED, *session.claims, *([CLOSED] if session.closed else [])]
    await db.sessions.update_one({"_id": session.id}, {"$addToSet": {"unsent": {"$each": items}}})
