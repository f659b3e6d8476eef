"""Calling an operator's function from plain code."""

import asyncio
from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Concatenate, ParamSpec, TypeVar

from aiokafka.errors import KafkaError
from pymongo.errors import PyMongoError

from jasocial.errors import JaSocialError
from jasocial_common.mongo import Database, connect
from jasocial_common.settings import Settings

Options = ParamSpec("Options")
Result = TypeVar("Result")


def run(
    settings: Settings,
    function: Callable[Concatenate[Database, Options], Awaitable[Result]],
    /,
    *args: Options.args,
    **kwargs: Options.kwargs,
) -> Result:
    """Call it with the platform's database. A server's failure becomes one sentence."""

    async def call() -> Result:
        with connect(settings) as db:
            try:
                return await function(db, *args, **kwargs)
            except PyMongoError as error:
                cause = str(error).partition(" (configured timeouts")[0]
                raise JaSocialError(f"MongoDB failed; is the platform up? {cause}") from error
            except (KafkaError, TimeoutError) as error:
                raise JaSocialError(f"Kafka failed; is the platform up? {error}") from error

    try:
        asyncio.get_running_loop()
    except RuntimeError:
        pass
    else:
        # The caller's thread has a loop already, as in a notebook or an async test.
        with ThreadPoolExecutor(1) as thread:
            return thread.submit(lambda: asyncio.run(call())).result()
    return asyncio.run(call())
