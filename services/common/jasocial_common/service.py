"""What the four services share as processes: background work, health, metrics, a clean stop."""

import asyncio
import signal
import socket
from collections.abc import AsyncIterator, Awaitable, Callable, Coroutine, Mapping
from contextlib import asynccontextmanager, suppress
from importlib.metadata import version
from typing import Any

import uvicorn
from aiokafka.errors import IllegalStateError, KafkaError
from fastapi import FastAPI, Response
from fastapi_offline import FastAPIOffline
from prometheus_client import CONTENT_TYPE_LATEST, generate_latest

from jasocial.errors import JaSocialError
from jasocial_common.bus import Bus
from jasocial_common.logs import log
from jasocial_common.outage import is_outage, persist
from jasocial_common.settings import PREFIX, Settings

Check = Callable[[], Awaitable[object]]
Task = Callable[[], Coroutine[Any, Any, None]]

# For requests in flight at SIGTERM.
DRAIN_SECONDS = 5


def service_app(
    name: str, bus: Bus, *tasks: Task, needs: Mapping[str, Check], prepare: Check | None = None
) -> FastAPI:
    """An app that runs the tasks and, once `prepare` has succeeded, the bus.

    It is ready while all that it `needs` answers.
    """
    running: list[asyncio.Task[None]] = []

    async def consume() -> None:
        if prepare:
            await persist(prepare)
        await bus.run()

    @asynccontextmanager
    async def lifespan(_: FastAPI) -> AsyncIterator[None]:
        for task in (consume, *tasks):
            running.append(asyncio.create_task(task()))
            running[-1].add_done_callback(_log_failure)
        yield
        for started in running:
            started.cancel()
        await asyncio.gather(*running, return_exceptions=True)
        log.info("stopped")

    # Keys are pasted into /docs, so its scripts come from this server and it calls no other.
    app = FastAPIOffline(
        title=f"JaSocial {name}",
        version=version("jasocial"),
        lifespan=lifespan,
        redoc_url=None,
        swagger_ui_parameters={"validatorUrl": None},
    )

    @app.get("/healthz", tags=["operations"])
    async def healthz(response: Response) -> dict[str, bool]:
        """Whether the process works. An outage of a server does not fail it."""
        alive = not any(task.done() and task.exception() for task in running)
        response.status_code = 200 if alive else 503
        return {"alive": alive}

    @app.get("/readyz", tags=["operations"])
    async def readyz(response: Response) -> dict[str, bool]:
        """Whether each server that the service can't work without answers, and it can consume."""
        answers = {server: await _answers(check) for server, check in needs.items()}
        response.status_code = 200 if all(answers.values()) else 503
        return answers

    @app.get("/metrics", tags=["operations"], response_class=Response)
    async def prometheus() -> Response:
        """Prometheus metrics."""
        # In an outage or a rebalance the last lag stands.
        with suppress(KafkaError, IllegalStateError, TimeoutError):
            await bus.measure_lag()
        return Response(generate_latest(), media_type=CONTENT_TYPE_LATEST)

    return app


async def _answers(check: Check) -> bool:
    try:
        await check()
    except Exception as error:
        if not is_outage(error):
            raise
        return False
    return True


def _log_failure(task: asyncio.Task[None]) -> None:
    if not task.cancelled() and task.exception():
        log.critical("background work ended", exc_info=task.exception())


async def listen(app: FastAPI, settings: Settings) -> None:
    """Serve until SIGTERM or Ctrl-C."""
    family = socket.AF_INET6 if ":" in settings.host else socket.AF_INET
    try:
        listener = socket.create_server((settings.host, settings.port), family=family)
    except OSError as error:
        raise JaSocialError(
            f"can't listen on {settings.host}:{settings.port}; set {PREFIX}HOST or {PREFIX}PORT "
            f"({error.strerror})"
        ) from error
    # asyncio sets this only on sockets of its own making; without it each answer waits 40 ms.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    # uvicorn raises the signal again once it has stopped, which would not exit with 0.
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: None)
    config = uvicorn.Config(
        app, log_config=None, access_log=False, timeout_graceful_shutdown=DRAIN_SECONDS
    )
    log.info("listening on %s:%d", settings.host, settings.port)
    with listener:
        await uvicorn.Server(config).serve([listener])
