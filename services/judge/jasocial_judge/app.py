"""The judge, wired. It needs no database."""

from jasocial import Judge
from jasocial_common.bus import Bus
from jasocial_common.cluster import judges
from jasocial_common.events import LongOutputSubmitted, OutputSubmitted
from jasocial_common.logs import log
from jasocial_common.service import listen, service_app
from jasocial_common.settings import Settings
from jasocial_judge.handlers import Queues

# Over half a second of judging, beside which a batch's publish and commit are small.
BATCH = 64
# The longest output takes seconds. A stop waits for the batch, and a change of replicas wastes it.
LONG_BATCH = 2


async def serve(settings: Settings) -> None:
    judge = Judge(settings.judge)
    log.info("loaded judge %s", judge.id)
    bus = Bus(settings, judges(judge.id))
    queues = Queues(judge, bus.publish)
    bus.subscribe(OutputSubmitted, queues.judge_outputs, batch=BATCH)
    bus.subscribe(LongOutputSubmitted, queues.judge_long_outputs, batch=LONG_BATCH)
    await listen(service_app("judge", bus, needs={"kafka": bus.ping}), settings)
