"""API keys and their limits."""

import secrets
from datetime import UTC, datetime

from pymongo.errors import DuplicateKeyError

from jasocial.errors import JaSocialError
from jasocial_common.keys import ApiKey, digest
from jasocial_common.mongo import Database, Document
from jasocial_operator.defaults import REQUESTS_A_MINUTE
from jasocial_operator.names import checked_name


async def create_key(
    db: Database, name: str, *, quota: int | None = None, rate: int = REQUESTS_A_MINUTE
) -> str:
    """The token, which can't be shown again."""
    token = f"jsk_{secrets.token_urlsafe(32)}"
    key = ApiKey(
        name=checked_name(name),
        digest=digest(token),
        created=datetime.now(UTC),
        quota=quota,
        rate=rate,
    )
    await db.keys.create_index("digest", unique=True)
    try:
        await db.keys.insert_one({"_id": key.name, **key.model_dump()})
    except DuplicateKeyError as error:
        raise JaSocialError(f"there is already a key named {key.name!r}") from error
    return token


async def list_keys(db: Database) -> list[ApiKey]:
    return [ApiKey.model_validate(document) async for document in db.keys.find().sort("created")]


async def revoke_key(db: Database, name: str) -> None:
    await _change(db, name, {"revoked": True})


async def limit_key(
    db: Database, name: str, *, quota: int | None = None, rate: int | None = None
) -> None:
    """Change the limits that are given, and keep the others."""
    given = {"quota": quota, "rate": rate}
    if not (limits := {field: value for field, value in given.items() if value is not None}):
        raise JaSocialError("give a quota, a rate or both")
    await _change(db, name, limits)


async def _change(db: Database, name: str, fields: Document) -> None:
    result = await db.keys.update_one({"_id": checked_name(name)}, {"$set": fields})
    if not result.matched_count:
        raise JaSocialError(f"there is no key named {name!r}")
