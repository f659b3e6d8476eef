"""Ending a connection whose request was answered before its body was read."""

import asyncio
from contextlib import suppress
from dataclasses import dataclass

from starlette.datastructures import Headers, MutableHeaders
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from jasocial_common.api import MAX_REQUEST_BYTES

# Enough for a client that overshot the limit to finish sending, and then read why it was refused.
LINGER_BYTES = 8 * MAX_REQUEST_BYTES
LINGER_SECONDS = 5


@dataclass
class HangUp:
    """Answers at once, discards the body for a while, and closes.

    The server would otherwise read a body that never ends for ever. Closing at once would reset
    the connection, and most clients would lose the answer.
    """

    app: ASGIApp

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        headers = Headers(raw=scope.get("headers", []))
        unread = "transfer-encoding" in headers or headers.get("content-length", "0") != "0"

        async def read() -> Message:
            nonlocal unread
            message = await receive()
            unread = message.get("more_body", False)
            return message

        async def answer(message: Message) -> None:
            if unread and message["type"] == "http.response.start":
                MutableHeaders(scope=message)["Connection"] = "close"
            elif unread and not message.get("more_body"):
                await send({**message, "more_body": True})
                discarded = 0
                with suppress(TimeoutError):
                    async with asyncio.timeout(LINGER_SECONDS):
                        while unread and discarded < LINGER_BYTES:
                            discarded += len((await read()).get("body", b""))
                message = {"type": "http.response.body"}
            await send(message)

        await self.app(scope, read, answer)
