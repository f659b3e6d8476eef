"""Noticing a consumer that can't consume. FastStream only logs its failures, and polls on."""

from collections.abc import Awaitable, Callable
from typing import Any

from aiokafka.errors import KafkaError

# A few seconds' worth. One would not do: the poll after a failure is empty, until the fetch that
# will fail again has come back.
GOOD_POLLS = 20


class Polling:
    """Stands in for a consumer's `getmany`, and remembers why it last failed."""

    def __init__(self, poll: Callable[..., Awaitable[Any]]) -> None:
        self._poll = poll
        self._good = 0
        self.failure: Exception | None = None

    async def __call__(self, **options: Any) -> Any:
        try:
            records = await self._poll(**options)
        except Exception as error:
            # An outage passes, and says nothing against this replica.
            if not (isinstance(error, KafkaError) and error.retriable):
                self.failure, self._good = error, 0
            raise
        self._good += 1
        if self._good >= GOOD_POLLS:
            self.failure = None
        return records
