"""The judge, wired. It needs no database."""

from concurrent.futures import ThreadPoolExecutor
from functools import partial

from jasocial_common.bus import Bus
from jasocial_common.cluster import judges
from jasocial_common.events import LongOutputSubmitted, OutputSubmitted
from jasocial_common.logs import log
from jasocial_common.service import listen, service_app
from jasocial_common.settings import Settings

from jasocial import Judge
from jasocial_judge.handlers import judge_outputs

# Over half a second of judging, beside which a batch's publish and commit are small.
BATCH = 64
# The longest output takes seconds, and a batch must end well within Kafka's five minutes.
LONG_BATCH = 16


async def serve(settings: Settings) -> None:
    judge = Judge(settings.judge)
    log.info("loaded judge %s", judge.id)
    bus = Bus(settings, judges(judge.id))
    # One thread serves both queues in turn, so a batch of ordinary outputs waits for one long
    # output at most. More cores take more replicas.
    with ThreadPoolExecutor(1) as worker:
        handler = partial(judge_outputs, judge, worker, bus.publish)
        bus.subscribe(OutputSubmitted, partial(handler, turn=BATCH), batch=BATCH)
        bus.subscribe(LongOutputSubmitted, partial(handler, turn=1), batch=LONG_BATCH)
        await listen(service_app("judge", bus, needs={"kafka": bus.ping}), settings)
