"""Who is asking, and whether they ask too often."""

from datetime import UTC, datetime
from typing import Annotated

from fastapi import Depends, Request
from fastapi.security import HTTPAuthorizationCredentials, HTTPBearer
from fastapi.security.utils import get_authorization_scheme_param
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
    if (key := await _find_key(gateway.db, bearer.credentials)) is None:
        raise RefusalError(401, "bad_key", "this API key is unknown or revoked", challenge)
    await _count_request(gateway.db, "key", key.name, key.rate)
    return key


async def limit_visitor(gateway: Gateway, request: Request) -> None:
    """For the public routes. A team is counted by its key, so its neighbours can't shut it out."""
    _, token = get_authorization_scheme_param(request.headers.get("Authorization"))
    if token and (key := await _find_key(gateway.db, token)):
        await _count_request(gateway.db, "key", key.name, key.rate)
    elif request.client:
        await _count_request(gateway.db, "address", request.client.host, gateway.public_rate)


async def _find_key(db: Database, token: str) -> ApiKey | None:
    document = await db.keys.find_one({"digest": digest(token)})
    return None if document is None or (key := ApiKey.model_validate(document)).revoked else key


async def _count_request(db: Database, kind: str, name: str, rate: int) -> None:
    """In the database, so that more replicas do not mean more requests."""
    now = datetime.now(UTC)
    minute = now.replace(second=0, microsecond=0)
    # A count lost in a crash costs nothing, so no request waits for the disk here.
    rates = db.get_collection("rates", write_concern=WriteConcern(w=1, j=False))
    window = await rates.find_one_and_update(
        {"_id": f"{kind}/{name}/{minute:%Y%m%d%H%M}"},
        {"$inc": {"requests": 1}, "$setOnInsert": {"minute": minute}},
        upsert=True,
        return_document=ReturnDocument.AFTER,
    )
    if window["requests"] > rate:
        detail = f"this {kind} may make {rate} requests a minute"
        raise RefusalError(429, "too_many_requests", detail, {"Retry-After": str(60 - now.second)})


Caller = Annotated[ApiKey, Depends(_authenticate)]
