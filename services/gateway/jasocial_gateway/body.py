"""Reading a request's body within limits.

FastAPI would read and parse all of it before it checks the key, so the routes read their own.
"""

import asyncio
from collections import Counter
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Any

from fastapi import Request
from pydantic import ValidationError
from starlette.requests import ClientDisconnect

from jasocial.errors import describe
from jasocial.record import Record, Stored
from jasocial_common.api import MAX_OUTPUTS, MAX_REQUEST_BYTES
from jasocial_gateway.problems import RefusalError

# The largest request takes this long at about 1 Mbit/s.
READ_SECONDS = 60
# Several times what the most outputs need. Millions of tiny values fit in 8 MiB, and parsing
# them would take hundreds of megabytes and keep other requests waiting.
MAX_VALUES = 20 * MAX_OUTPUTS
# What one key's requests may hold of a replica's memory together. Its rate alone would let it
# keep thousands of bodies half sent.
MAX_HELD_BYTES = 4 * MAX_REQUEST_BYTES


class Bodies:
    """The bodies that this replica holds."""

    def __init__(self) -> None:
        self._held: Counter[str] = Counter()

    @asynccontextmanager
    async def read(
        self, request: Request, owner: str, model: type[Stored]
    ) -> AsyncIterator[Stored]:
        """The body counts against its owner until the block ends."""
        body = bytearray()
        try:
            await self._receive(request, owner, body)
            yield _parse(bytes(body), model)
        finally:
            self._held[owner] -= len(body)
            # A refusal's traceback keeps this frame for as long as the connection lingers.
            body.clear()

    async def _receive(self, request: Request, owner: str, body: bytearray) -> None:
        too_large = RefusalError(413, "too_large", f"a request may hold {MAX_REQUEST_BYTES} bytes")
        if int(request.headers.get("content-length", 0)) > MAX_REQUEST_BYTES:
            raise too_large
        try:
            async with asyncio.timeout(READ_SECONDS):
                async for chunk in request.stream():
                    body += chunk
                    self._held[owner] += len(chunk)
                    if len(body) > MAX_REQUEST_BYTES:
                        raise too_large
                    if self._held[owner] > MAX_HELD_BYTES:
                        detail = f"this key's requests may hold {MAX_HELD_BYTES} bytes at a time"
                        raise RefusalError(429, "too_much_at_once", detail, {"Retry-After": "1"})
        except (TimeoutError, ClientDisconnect) as error:
            detail = f"the body did not arrive within {READ_SECONDS} seconds"
            raise RefusalError(408, "too_slow", detail) from error


def _parse(body: bytes, model: type[Stored]) -> Stored:
    if _has_too_many_values(body):
        raise RefusalError(
            422,
            "invalid_request",
            f"the body has over {MAX_VALUES} JSON values; a request takes {MAX_OUTPUTS} outputs",
        )
    try:
        # This parser also refuses deep nesting, bad UTF-8 and lone surrogates.
        return model.model_validate_json(body)
    except ValidationError as error:
        raise RefusalError(422, "invalid_request", describe(error)) from error


def _has_too_many_values(body: bytes) -> bool:
    """Count the marks that lie outside strings, without building any value."""
    unescaped = body.replace(b"\\\\", b"").replace(b'\\"', b"")
    if unescaped.count(b'"') > 4 * MAX_VALUES:
        return True
    outside = b"".join(unescaped.split(b'"')[::2])
    return sum(outside.count(mark) for mark in b",[{") > MAX_VALUES


def documented_body(model: type[Record]) -> dict[str, Any]:
    """What OpenAPI would say, had FastAPI read the body."""
    schema = {"$ref": f"#/components/schemas/{model.__name__}"}
    return {"requestBody": {"required": True, "content": {"application/json": {"schema": schema}}}}
