"""The dispenser, wired."""

from functools import partial

from jasocial_common.bus import Bus
from jasocial_common.events import SessionOpened
from jasocial_common.mongo import connect
from jasocial_common.service import Check, listen, service_app
from jasocial_common.settings import Settings
from jasocial_dispenser.handlers import deal_prompts


async def serve(settings: Settings) -> None:
    with connect(settings) as db:
        bus = Bus(settings, "dispenser")
        bus.subscribe(SessionOpened, partial(deal_prompts, db, bus.publish), batch=16)
        needs: dict[str, Check] = {"kafka": bus.ping, "mongodb": partial(db.command, "ping")}
        await listen(service_app("dispenser", bus, needs=needs), settings)
