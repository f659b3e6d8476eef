"""The gateway, wired."""

from functools import partial

from fastapi import FastAPI
from pydantic.json_schema import models_json_schema

from jasocial_common.api import NewSession, Outputs, Problem
from jasocial_common.bus import Bus
from jasocial_common.chore import Chore
from jasocial_common.events import PromptsDealt
from jasocial_common.mongo import Database, connect
from jasocial_common.service import listen, service_app
from jasocial_common.settings import Settings
from jasocial_gateway.context import Context
from jasocial_gateway.hang_up import HangUp
from jasocial_gateway.outbox import send_unsent
from jasocial_gateway.problems import answer_with_problems
from jasocial_gateway.roll_call import RollCall
from jasocial_gateway.routes import public, quota, sessions
from jasocial_gateway.sessions import close_overdue
from jasocial_gateway.store import save_prompts
from jasocial_gateway.timing import Timing

# A replica sends its own requests' events at once. This picks up deadlines and what a crash left.
SWEEP_SECONDS = 1
ROLL_CALL_SECONDS = 3


async def serve(settings: Settings) -> None:
    with connect(settings) as db:
        await listen(_app(settings, db), settings)


def _app(settings: Settings, db: Database) -> FastAPI:
    bus = Bus(settings, "gateway")
    bus.subscribe(PromptsDealt, partial(save_prompts, db), batch=64)

    async def send() -> None:
        # Without Kafka a lease would only keep the events from a replica that has it.
        if bus.connected:
            await send_unsent(db, bus.publish)

    outbox = Chore(send, seconds=SWEEP_SECONDS)
    context = Context(db, outbox, RollCall(settings, db), settings.public_rate)
    app = service_app(
        "gateway",
        bus,
        context.outbox.run,
        Chore(partial(close_overdue, db), seconds=SWEEP_SECONDS).run,
        Chore(context.roll.take, seconds=ROLL_CALL_SECONDS).run,
        prepare=context.prepare,
        # Not Kafka: without it the gateway still accepts outputs, and must keep getting them.
        needs={"mongodb": partial(db.command, "ping"), "consumer": bus.check_consumers},
    )
    app.state.context = context
    app.include_router(sessions.router)
    app.include_router(quota.router)
    app.include_router(public.router)
    app.add_middleware(Timing)
    app.add_middleware(HangUp)
    answer_with_problems(app)
    _document_bodies(app)
    return app


def _document_bodies(app: FastAPI) -> None:
    """Add to OpenAPI the models that FastAPI never sees."""
    _, schemas = models_json_schema(
        [(model, "validation") for model in (NewSession, Outputs, Problem)],
        ref_template="#/components/schemas/{model}",
    )
    app.openapi()["components"]["schemas"].update(schemas["$defs"])
