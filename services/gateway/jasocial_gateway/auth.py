"""Who is asking, and whether they ask too often."""

from datetime import UTC, datetime
from typing import Annotated

from fastapi import Depends
from fastapi.security import HTTPAuthorizationCredentials, HTTPBearer
from pymongo import ReturnDocument, WriteConcern

from jasocial_common.keys import ApiKey, digest
from jasocial_common.mongo import Database
from jasocial_gateway.context import Gateway
from jasocial_gateway.problems import RefusalError

Bearer = Annotated[HTTPAuthorizationCredentials | None, Depends(HTTPBearer(auto_error=False))]


async def _authenticate(gateway: Gateway, bearer: Bearer) -> ApiKey:
    challenge = {"WWW-Authenticate": "Bearer"}
    if bearer is None:
        raise RefusalError(401, "no_key", "send an API key as `Authorization: Bearer`", challenge)
    document = await gateway.db.keys.find_one({"digest": digest(bearer.credentials)})
    if document is None or (key := ApiKey.model_validate(document)).revoked:
        raise RefusalError(401, "bad_key", "this API key is unknown or revoked", challenge)
    await _count_request(gateway.db, key)
    return key


async def _count_request(db: Database, key: ApiKey) -> None:
    """In the database, so that more replicas do not mean more requests."""
    now = datetime.now(UTC)
    minute = now.replace(second=0, microsecond=0)
    # A count lost in a crash costs nothing, so no request waits for the disk here.
    rates = db.get_collection("rates", write_concern=WriteConcern(w=1, j=False))
    window = await rates.find_one_and_update(
        {"_id": f"{key.name}/{minute:%Y%m%d%H%M}"},
        {"$inc": {"requests": 1}, "$setOnInsert": {"minute": minute}},
        upsert=True,
        return_document=ReturnDocument.AFTER,
    )
    if window["requests"] > key.rate:
        detail = f"this key may make {key.rate} requests a minute"
        raise RefusalError(429, "too_many_requests", detail, {"Retry-After": str(60 - now.second)})


Caller = Annotated[ApiKey, Depends(_authenticate)]
