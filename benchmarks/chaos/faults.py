"""The faults, in an order that a seed decides."""

import asyncio
import random
import time
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from itertools import cycle

from benchmarks.chaos.compression import CODECS, compress_topics
from benchmarks.chaos.garbage import publish_garbage
from benchmarks.chaos.slips import Operator
from benchmarks.chaos.teams import Team
from jasocial_client.gateway import Gateway, GatewayError
from jasocial_common.outage import persist
from jasocial_infra.platform import Platform
from jasocial_infra.process import Process
from jasocial_infra.service import Service
from jasocial_infra.supervisor import Supervisor

FAULTS_A_ROUND = 20
KINDS = ("gateway", "dispenser", "judge", "aggregator")
# What each logs between doing a piece of work and acknowledging it.
WORK = {"gateway": "accepted", "dispenser": "dealt", "judge": "judged", "aggregator": "kept"}
# Most of the time for which a killed consumer holds up its group. These waits set a run's length.
WAIT_FOR_WORK_SECONDS = 4
# Half the kills come at once, before the acknowledgement, and half within the next piece of work.
NEXT_WORK_SECONDS = 0.3
LONGEST_PAUSE_SECONDS = 0.5
# On a quick machine victims are back before the next fault. While a smaller share than this has
# overlapped, it hurries. Over the third that a run must reach, since not every fault can.
OVERLAP_AIM = 0.4
# Well under the time in which any service starts.
HURRIED_WAIT_SECONDS = 0.3
LONGEST_OUTAGE_SECONDS = 3
# Long enough for the first victim to be starting, and too short for it to be ready.
SECOND_KILL_SECONDS = 1.5
# Of a server's restarts. The rest are SIGTERM.
CRASH_SHARE = 0.75
# The gateway may take this long to find a MongoDB that has just come back.
WITNESS_PATIENCE_SECONDS = 60


class Faults:
    """A killed replica restarts at once, and the next fault does not wait for it.

    A fault overlaps if it strikes while a process that an earlier one hit is not yet ready again.
    The `witness` holds a session open, and answers one prompt in each outage. Its sessions are
    left for the caller to finish.
    """

    def __init__(self, platform: Platform, witness: Team, operator: Operator, seed: int) -> None:
        self.done: Counter[str] = Counter()
        self.overlapping = 0
        self.in_mid_work = 0
        self.garbage = 0
        self.broken_promises: list[str] = []
        self._platform = platform
        self._witness = witness
        self._operator = operator
        self._recovering: set[Process] = set()
        self._codecs = cycle(CODECS)
        self._ledger = witness.open()
        witness.fetch_prompts(self._ledger)
        self._seed = seed
        self._rng = random.Random(seed)

    def round(self) -> Iterator[str]:
        """FAULTS_A_ROUND faults, a pair counting as two. Yields each name when done."""
        faults: list[tuple[str, Callable[[], object]]] = [
            *((f"kill {kind}", partial(self._kill, kind)) for kind in KINDS * 2),
            ("restart Kafka", self._restart_kafka),
            ("restart MongoDB", self._restart_mongodb),
            ("kill a gateway, then MongoDB", self._kill_gateway_then_mongodb),
            ("kill both servers", self._kill_both_servers),
            ("add judge", self._add_judge),
            ("remove judge", self._remove_judge),
            ("garbage", self._publish_garbage),
            ("compression", self._compress),
            ("purge in a regrade", partial(self._slip, self._operator.purge_in_regrade)),
            ("a season's name twice", partial(self._slip, self._operator.name_twice)),
        ]
        random.Random(f"{self._seed}/{self.done.total()}").shuffle(faults)
        for name, fault in faults:
            pause = self._rng.uniform(0, LONGEST_PAUSE_SECONDS)
            time.sleep(0 if self._hurries() else pause)
            fault()
            yield name

    def _hurries(self) -> bool:
        behind = self.overlapping < OVERLAP_AIM * (self.done.total() + 1)
        return behind and not all(each.ready() for each in self._recovering)

    def _count(self, name: str, victim: Process | None = None) -> None:
        """Called just before a fault, or just after one that makes no other process unready."""
        self._recovering = {
            each for each in self._recovering if each is not victim and not each.ready()
        }
        self.overlapping += bool(self._recovering)
        self.done[name] += 1
        if victim:
            self._recovering.add(victim)

    def end(self) -> None:
        """Nothing is restarted here: a process that died by itself has broken a promise."""
        for process in self._platform.processes:
            if process.pid is None:
                self.broken_promises.append(f"{process.name} stopped by itself")
            else:
                process.wait_ready()

    def _kill(self, kind: str) -> None:
        replicas = self._platform.services[kind]
        shuffled = self._rng.sample(replicas, len(replicas))
        spare = min(shuffled, key=self._recovering.__contains__)
        delay = self._rng.uniform(-1, 1) * NEXT_WORK_SECONDS
        patience = HURRIED_WAIT_SECONDS if self._hurries() else WAIT_FOR_WORK_SECONDS
        starts = {replica: replica.log.stat().st_size for replica in replicas}
        if kind == "dispenser":
            # The teams alone would leave it idle most of the time.
            self._witness.open()
        working = _next_to_work(starts, patience)
        self.in_mid_work += working is not None
        time.sleep(max(delay, 0))
        victim = working or spare
        if victim.pid is None:
            self.broken_promises.append(f"{victim.name} stopped by itself")
        victim.kill()
        self._count(f"kill {kind}", victim)
        victim.start(wait=False)

    def _kill_gateway_then_mongodb(self) -> None:
        """Left to the supervisor of `jasocial up`: the gateway can't get ready before MongoDB."""
        victims = [self._rng.choice(self._platform.services["gateway"]), self._platform.mongodb]
        supervisor = Supervisor(lambda process: None)
        for name, victim in zip(("kill gateway", "restart MongoDB"), victims, strict=True):
            self._count(name, victim)
            victim.kill()
            supervisor.look(victims)
            time.sleep(SECOND_KILL_SECONDS)
        if any(victim.pid is None for victim in victims):
            self.broken_promises.append("the supervisor left a process dead")
        self._platform.mongodb.start()

    def _kill_both_servers(self) -> None:
        servers = {"restart Kafka": self._platform.kafka, "restart MongoDB": self._platform.mongodb}
        for name, server in servers.items():
            self._count(name, server)
            server.kill()
        time.sleep(self._rng.uniform(0, LONGEST_OUTAGE_SECONDS))
        for server in servers.values():
            server.start(wait=False)
        for server in servers.values():
            server.wait_ready()

    def _add_judge(self) -> None:
        self._count("add judge")
        self._platform.add("judge", wait=False)

    def _compress(self) -> None:
        self._count("compression")
        asyncio.run(persist(partial(compress_topics, self._platform.settings, next(self._codecs))))

    def _slip(self, slip: Callable[[], str | None]) -> None:
        self._count("operator's slip")
        if broken := slip():
            self.broken_promises.append(broken)

    def _remove_judge(self) -> None:
        judge = self._rng.choice(self._platform.services["judge"])
        self._recovering.discard(judge)
        self._count("remove judge")
        self._platform.remove(judge)

    def _publish_garbage(self) -> None:
        self._count("garbage")
        self.garbage += asyncio.run(publish_garbage(self._platform.settings, self._rng))

    def _restart_kafka(self) -> None:
        url = self._ready_gateway()
        self._count("restart Kafka")
        with self._down(self._platform.kafka), Gateway(url, self._witness.key, patience=0) as once:
            try:
                self._answer_one(once)
            except GatewayError as error:
                self.broken_promises.append(f"with Kafka down, {error}")

    def _restart_mongodb(self) -> None:
        url, mongodb = self._ready_gateway(), self._platform.mongodb
        self._count("restart MongoDB")
        errors: list[GatewayError] = []

        def on_retry(error: GatewayError) -> None:
            errors.append(error)
            mongodb.start()

        patient = Gateway(
            url, self._witness.key, patience=WITNESS_PATIENCE_SECONDS, on_retry=on_retry
        )
        with self._down(mongodb), patient:
            try:
                self._answer_one(patient)
            except GatewayError as error:
                self.broken_promises.append(f"the client did not outlast MongoDB's outage: {error}")
        if not (errors and errors[0].status == 503 and errors[0].retry_after):
            self.broken_promises.append(f"with MongoDB down, no 503 with Retry-After: {errors}")

    @contextmanager
    def _down(self, server: Process) -> Iterator[None]:
        (server.kill if self._rng.random() < CRASH_SHARE else server.stop)()
        time.sleep(self._rng.uniform(0, LONGEST_OUTAGE_SECONDS))
        yield
        server.start()

    def _ready_gateway(self) -> str:
        replicas = self._platform.services["gateway"]
        gateway = next((replica for replica in replicas if replica.ready()), replicas[0])
        gateway.wait_ready()
        return gateway.url

    def _answer_one(self, gateway: Gateway) -> None:
        """In a very long run the prompts run out, and it repeats an answer."""
        prompt = min(self._ledger.prompts, key=self._ledger.acknowledged.__contains__)
        self._witness.submit(self._ledger, [prompt], gateway)


def _next_to_work(starts: dict[Service, int], patience: float) -> Service | None:
    """The first replica to log a piece of work after the given place in its log."""
    deadline = time.monotonic() + patience
    while time.monotonic() < deadline:
        for replica, start in starts.items():
            with replica.log.open("rb") as log:
                log.seek(start)
                if f'"{WORK[replica.kind]}'.encode() in log.read():
                    return replica
        time.sleep(0.002)
    return None
