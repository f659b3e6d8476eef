"""The routes of a key's own sessions."""

import asyncio
import time
from typing import Annotated

from fastapi import APIRouter, Depends, Header, Request

from jasocial_common.api import (
    NewSession,
    Outputs,
    Prompt,
    Prompts,
    Receipt,
    Report,
    Session,
    Sessions,
    State,
)
from jasocial_gateway import sessions
from jasocial_gateway.auth import Caller
from jasocial_gateway.body import documented_body
from jasocial_gateway.context import DEFAULT_PAGE, Gateway, Limit, Offset
from jasocial_gateway.outputs import accept_outputs
from jasocial_gateway.problems import DOCUMENTED, RefusalError
from jasocial_gateway.progress import describe_session
from jasocial_gateway.released import Reader
from jasocial_gateway.report import load_report
from jasocial_gateway.store import StoredSession, load_questions

# A deal takes a fraction of a second. This stays under HTTP clients' usual five-second timeout.
DEAL_WAIT_SECONDS = 4
DEAL_POLL_SECONDS = 0.1

router = APIRouter(prefix="/v1/sessions", tags=["sessions"], responses=DOCUMENTED)


async def _own_session(gateway: Gateway, key: Caller, id: str) -> StoredSession:
    return await sessions.load_session(gateway.db, key.name, id)


Own = Annotated[StoredSession, Depends(_own_session)]
IdempotencyKey = Annotated[
    str | None,
    Header(min_length=1, max_length=255, description="A repeat returns the same session."),
]


@router.post("", status_code=201, openapi_extra=documented_body(NewSession))
async def open_session(
    gateway: Gateway, key: Caller, request: Request, idempotency_key: IdempotencyKey = None
) -> Session:
    """Open a session, which spends one of the key's quota."""
    async with gateway.bodies.read(request, key.name, NewSession) as wanted:
        await gateway.prepare()
        session = await sessions.open_session(gateway.db, key, wanted, idempotency_key)
    gateway.outbox.wake()
    return await describe_session(gateway.db, gateway.roll, session)


@router.get("")
async def list_sessions(
    gateway: Gateway, key: Caller, limit: Limit = DEFAULT_PAGE, offset: Offset = 0
) -> Sessions:
    """The key's own sessions."""
    own = {"owner": key.name}
    page = gateway.db.sessions.find(own).sort([("opened", -1), ("_id", 1)]).skip(offset)
    return Sessions(
        sessions=[
            await describe_session(gateway.db, gateway.roll, StoredSession.model_validate(document))
            for document in await page.limit(limit).to_list(None)
        ],
        total=await gateway.db.sessions.count_documents(own),
    )


@router.get("/{id}")
async def get_session(gateway: Gateway, session: Own) -> Session:
    """Where the session stands."""
    return await describe_session(gateway.db, gateway.roll, session)


@router.get("/{id}/prompts")
async def get_prompts(gateway: Gateway, session: Own) -> Prompts:
    """All of the session's prompts. It waits a few seconds for the deal, and then answers 503."""
    give_up = time.monotonic() + DEAL_WAIT_SECONDS
    while not session.is_dealt:
        if session.closed:
            raise RefusalError(409, "session_closed", "this session closed before it was dealt")
        if time.monotonic() > give_up:
            why = (await describe_session(gateway.db, gateway.roll, session)).detail
            detail = "the prompts are not dealt yet" + (f": {why}" if why else "")
            raise RefusalError(503, "dealing", detail, {"Retry-After": "1"})
        await asyncio.sleep(DEAL_POLL_SECONDS)
        session = await sessions.load_session(gateway.db, session.owner, session.id)
    return Prompts(
        prompts=[
            Prompt(id=q.prompt, text=q.situation, answered=q.prompt in session.claims)
            for q in await load_questions(gateway.db, session, session.dealt)
        ]
    )


@router.post("/{id}/outputs", status_code=202, openapi_extra=documented_body(Outputs))
async def submit_outputs(gateway: Gateway, key: Caller, id: str, request: Request) -> Receipt:
    """Answer prompts. The same text again is harmless; another text is a 409."""
    async with gateway.bodies.read(request, key.name, Outputs) as body:
        receipt = await accept_outputs(gateway.db, key.name, id, body.outputs)
    gateway.outbox.wake()
    return receipt


@router.post("/{id}/close")
async def close_session(gateway: Gateway, session: Own) -> Session:
    """End the session early. Harmless twice."""
    await sessions.close_sessions(gateway.db, {"_id": session.id})
    gateway.outbox.wake()
    closed = await sessions.load_session(gateway.db, session.owner, session.id)
    return await describe_session(gateway.db, gateway.roll, closed)


@router.get("/{id}/report")
async def get_report(gateway: Gateway, session: Own, reader: Reader) -> Report:
    """The grade, the alias and the worked examples; a 409 unless the session is graded."""
    status = await describe_session(gateway.db, gateway.roll, session)
    if status.state is not State.GRADED:
        why = f": {status.detail}" if status.detail else ""
        raise RefusalError(409, "not_graded", f"this session is {status.state}{why}")
    return reader(await load_report(gateway.db, session))
