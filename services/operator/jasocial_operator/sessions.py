"""Sessions that have not reached their end."""

from jasocial.grading.grade import is_complete
from jasocial_common.mongo import Database, Document
from jasocial_gateway.outbox import send_again
from jasocial_gateway.progress import is_graded
from jasocial_gateway.store import StoredSession


async def unfinished_sessions(db: Database, which: Document) -> list[StoredSession]:
    """Those that are open, or are owed a grade."""
    sessions = (StoredSession.model_validate(d) async for d in db.sessions.find(which))
    return [
        session
        async for session in sessions
        if session.closed is None
        or (is_complete(len(session.claims), session.prompts) and not await is_graded(db, session))
    ]


async def resend_sessions(db: Database) -> int:
    """Have the gateways publish every unfinished session again, and say how many there are."""
    sessions = await unfinished_sessions(db, {})
    for session in sessions:
        await send_again(db, session)
    return len(sessions)
