"""Opening and closing sessions, safely on any number of replicas."""

import secrets
from datetime import UTC, datetime, timedelta

from pymongo.errors import DuplicateKeyError

from jasocial_common.api import NewSession, Quota
from jasocial_common.keys import ApiKey
from jasocial_common.logs import log
from jasocial_common.mongo import Database, Document
from jasocial_common.seasons import StoredSeason, find_season, list_seasons
from jasocial_gateway.problems import RefusalError
from jasocial_gateway.store import CLOSED, StoredSession


async def load_session(db: Database, owner: str, session_id: str) -> StoredSession:
    """Another key's session is no different from one that does not exist."""
    document = await db.sessions.find_one({"_id": session_id, "owner": owner})
    if document is None:
        raise RefusalError(404, "unknown_session", "this key has no such session")
    return StoredSession.model_validate(document)


async def load_quota(db: Database, key: ApiKey, terms: StoredSeason) -> Quota:
    quota = terms.quota if key.quota is None else key.quota
    used = await db.sessions.count_documents({"owner": key.name, "season": terms.season.id})
    return Quota(season=terms.season.id, quota=quota, used=used, left=max(0, quota - used))


async def open_session(
    db: Database, key: ApiKey, request: NewSession, idempotency_key: str | None
) -> StoredSession:
    if earlier := await _opened_before(db, key, request, idempotency_key):
        return earlier
    terms = await _open_season(db, request.season)
    season = terms.season
    while True:
        quota = await load_quota(db, key, terms)
        # After the count, since this same request may have taken the last place on another replica.
        if earlier := await _opened_before(db, key, request, idempotency_key):
            return earlier
        if not quota.left:
            detail = f"this key's quota of {quota.quota} sessions in season {season.id} is spent"
            raise RefusalError(403, "quota_spent", detail)
        now = datetime.now(UTC)
        session = StoredSession(
            id=secrets.token_hex(12),
            owner=key.name,
            model=request.model,
            season=season.id,
            judge=season.judge,
            attempt=quota.used + 1,
            idempotency_key=idempotency_key,
            opened=now,
            deadline=now + timedelta(seconds=terms.session_seconds),
            prompts=season.prompts,
            leased=now,
        )
        try:
            await db.sessions.insert_one({"_id": session.id, **session.model_dump()})
        except DuplicateKeyError:
            continue
        log.info("opened", extra={"session": session.id})
        return await load_session(db, key.name, session.id)


async def _opened_before(
    db: Database, key: ApiKey, request: NewSession, idempotency_key: str | None
) -> StoredSession | None:
    if idempotency_key is None:
        return None
    document = await db.sessions.find_one({"owner": key.name, "idempotency_key": idempotency_key})
    if document is None:
        return None
    session = StoredSession.model_validate(document)
    if session.model != request.model or (
        request.season and (await find_season(db, request.season)).season.id != session.season
    ):
        detail = "this Idempotency-Key has opened a session for another model or season"
        raise RefusalError(422, "idempotency_key_reused", detail)
    return session


async def _open_season(db: Database, asked: str | None) -> StoredSeason:
    seasons = [await find_season(db, asked)] if asked else await list_seasons(db)
    if not seasons or not seasons[0].open:
        detail = f"season {asked!r} has ended" if asked else "no season is open"
        raise RefusalError(409, "season_closed", detail)
    return seasons[0]


async def close_sessions(db: Database, which: Document) -> None:
    await db.sessions.update_many(
        which | {"closed": None},
        {"$set": {"closed": datetime.now(UTC)}, "$push": {"unsent": CLOSED}},
    )


async def close_overdue(db: Database) -> None:
    await close_sessions(db, {"deadline": {"$lte": datetime.now(UTC)}})
