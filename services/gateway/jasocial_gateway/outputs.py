"""Accepting outputs: store the texts, then claim their prompts while the session is open.

A lone mongod has no transactions, so the claim is the one write that decides. What was
acknowledged is therefore always in the closing list, and the first answer stands.
"""

import hashlib
from collections.abc import Mapping, Sequence
from datetime import UTC, datetime

from pymongo import ReturnDocument

from jasocial_common.api import Output, Receipt
from jasocial_common.logs import log
from jasocial_common.mongo import Database, insert_new
from jasocial_gateway.problems import RefusalError
from jasocial_gateway.sessions import load_session
from jasocial_gateway.store import CLOSED, StoredSession, discard_unclaimed


async def accept_outputs(
    db: Database, owner: str, session_id: str, outputs: Sequence[Output]
) -> Receipt:
    texts: dict[str, str] = {}
    for output in outputs:
        if texts.setdefault(output.prompt_id, output.text) != output.text:
            detail = f"the request has two texts for prompt {output.prompt_id!r}"
            raise RefusalError(409, "already_answered", detail)
    digests = {p: hashlib.sha256(text.encode()).hexdigest()[:32] for p, text in texts.items()}
    session = await load_session(db, owner, session_id)
    while True:
        new = _unclaimed(session, digests)
        place = {"version": 1, "session": session.id}
        await insert_new(
            db.outputs,
            {session.output_id(p, new[p]): place | {"prompt": p, "text": texts[p]} for p in new},
        )
        if claimed := await _claim(db, session, new):
            log.info("accepted %d outputs", len(new), extra={"session": session.id})
            return Receipt(accepted=len(new), answered=len(claimed.claims), prompts=claimed.prompts)
        # Another request came between: see what it left.
        session = await load_session(db, owner, session_id)
        if session.closed:
            await discard_unclaimed(db, session)


def _unclaimed(session: StoredSession, digests: Mapping[str, str]) -> dict[str, str]:
    """The outputs that are new, if the request can be accepted as a whole."""
    dealt = set(session.dealt)
    for prompt, digest in digests.items():
        if prompt not in dealt:
            raise RefusalError(422, "unknown_prompt", f"this session has no prompt {prompt!r}")
        if session.claims.get(prompt, digest) != digest:
            detail = f"prompt {prompt} has another answer, and the first one stands"
            raise RefusalError(409, "already_answered", detail)
    new = {prompt: digest for prompt, digest in digests.items() if prompt not in session.claims}
    if new and (session.closed or session.deadline <= datetime.now(UTC)):
        raise RefusalError(409, "session_closed", "this session is closed to new outputs")
    return new


async def _claim(
    db: Database, session: StoredSession, new: Mapping[str, str]
) -> StoredSession | None:
    """Claim all or none, queue them for Kafka and, with the last answer, close: in one write.

    With nothing new it changes nothing, but still waits for an earlier claim to reach the disk.
    """
    now = datetime.now(UTC)
    free = {f"claims.{prompt}": {"$exists": False} for prompt in new}
    still_open = {"closed": None, "deadline": {"$gt": now}} if new else {}
    is_last = {
        "$and": [
            {"$eq": ["$closed", None]},
            {"$eq": [{"$size": {"$objectToArray": "$claims"}}, "$prompts"]},
        ]
    }
    document = await db.sessions.find_one_and_update(
        {"_id": session.id, **free, **still_open},
        [
            {"$set": {"claims": {"$mergeObjects": ["$claims", {"$literal": new}]}}},
            {
                "$set": {
                    "closed": {"$cond": [is_last, now, "$closed"]},
                    "unsent": {
                        "$concatArrays": ["$unsent", list(new), {"$cond": [is_last, [CLOSED], []]}]
                    },
                }
            },
        ],
        return_document=ReturnDocument.AFTER,
    )
    return StoredSession.model_validate(document) if document else None
