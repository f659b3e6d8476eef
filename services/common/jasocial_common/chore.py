"""Work that a service does in the background."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress

from jasocial_common.logs import log
from jasocial_common.outage import persist


class Chore:
    """Work that every replica looks for at intervals, and at once when woken."""

    def __init__(self, work: Callable[[], Awaitable[None]], *, seconds: float) -> None:
        self._work = work
        self._seconds = seconds
        self._woken = asyncio.Event()

    def wake(self) -> None:
        self._woken.set()

    async def run(self) -> None:
        while True:
            self._woken.clear()
            try:
                await persist(self._work)
            except Exception:
                log.exception("a chore failed, and will be tried again")
            with suppress(TimeoutError):
                async with asyncio.timeout(self._seconds):
                    await self._woken.wait()
