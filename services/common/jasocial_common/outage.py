"""Riding out an outage of Kafka or MongoDB."""

from collections.abc import Awaitable, Callable
from typing import TypeVar

from aiokafka.errors import KafkaError, MessageSizeTooLargeError
from pymongo.errors import PyMongoError
from tenacity import AsyncRetrying, RetryCallState, retry_if_exception, wait_random_exponential

from jasocial_common.logs import log

Result = TypeVar("Result")

# Short, since work should resume soon after a server is back.
LONGEST_PAUSE_SECONDS = 3


def is_outage(error: BaseException) -> bool:
    """Whether the fault lies with a server, and so says nothing against the message in hand."""
    if isinstance(error, MessageSizeTooLargeError):
        return False
    return isinstance(error, KafkaError | PyMongoError | ConnectionError | TimeoutError)


def _log_retry(state: RetryCallState) -> None:
    error = state.outcome.exception() if state.outcome else None
    log.warning("retrying after an outage: %s: %.300s", type(error).__name__, error)


async def persist(action: Callable[[], Awaitable[Result]]) -> Result:
    """Do it, however long an outage lasts."""
    async for attempt in AsyncRetrying(
        retry=retry_if_exception(is_outage),
        wait=wait_random_exponential(multiplier=0.2, max=LONGEST_PAUSE_SECONDS),
        before_sleep=_log_retry,
    ):
        with attempt:
            result = await action()
    return result
