"""Teams that take part through the real client, and note what they were promised."""

import random
import threading
import time
from collections import Counter
from contextlib import ExitStack, suppress
from dataclasses import dataclass, field

from benchmarks.chaos.answers import mixed_answers
from jasocial_client.attempt import DEMO_SEASON
from jasocial_client.gateway import Gateway, GatewayError
from jasocial_common.api import Report, Session, State
from jasocial_infra.platform import Platform

# Several times the longest recovery: an outbox lease, a consumer's timeout and a rebalance.
STUCK_SECONDS = 60
# Longer than any run: it is `Weather` that ends a team's waiting.
PATIENCE_SECONDS = 86_400
LARGEST_BATCH = 16
LONGEST_PAUSE_SECONDS = 2
# Of batches: sent again, as by a client that never saw the receipt.
REPEAT_SHARE = 0.1
# Of sessions: one prompt is left out, so that it takes `close` to end them.
CLOSE_SHARE = 0.25


class StuckError(Exception):
    """The faults are over, and no session moves any more."""


class Weather:
    """What all teams share: whether faults still come, and when a session last moved."""

    def __init__(self) -> None:
        self.calm = threading.Event()
        self.retries: list[str] = []
        self._moved = 0.0
        self._seen: dict[str, tuple[State, int, int]] = {}

    def clear_up(self) -> None:
        self._moved = time.monotonic()
        self.calm.set()

    def abandon(self) -> None:
        self._moved = -STUCK_SECONDS
        self.calm.set()

    def watch(self, session: Session) -> None:
        now = session.state, session.answered, session.judged
        if self._seen.get(session.id) != now:
            self._seen[session.id], self._moved = now, time.monotonic()
        self._give_up_if_stuck()

    def on_retry(self, error: GatewayError) -> None:
        self.retries.append(error.code or "no answer")
        self._give_up_if_stuck()

    def _give_up_if_stuck(self) -> None:
        if self.calm.is_set() and time.monotonic() > self._moved + STUCK_SECONDS:
            raise StuckError


@dataclass
class Ledger:
    """One session as its team saw it."""

    session: str
    answers: dict[str, str]
    """By the prompt's text."""
    prompts: dict[str, str] = field(default_factory=dict)
    """Texts by id."""
    acknowledged: set[str] = field(default_factory=set)
    accepted: int = 0
    """What the receipts called new, in all."""
    end: Session | None = None
    report: Report | None = None


class Team:
    """One key. Each call goes to either gateway, as behind a load balancer."""

    def __init__(self, platform: Platform, name: str, weather: Weather, seed: int) -> None:
        self.name = name
        self.key = platform.new_key(name)
        self.ledgers: list[Ledger] = []
        self.refusals: Counter[str] = Counter()
        self._weather = weather
        self._rng = random.Random(f"{seed}/{name}")
        self.connections = ExitStack()
        self._gateways = [
            self.connections.enter_context(
                Gateway(each.url, self.key, patience=PATIENCE_SECONDS, on_retry=weather.on_retry)
            )
            for each in platform.services["gateway"]
        ]

    @property
    def gateway(self) -> Gateway:
        return self._rng.choice(self._gateways)

    def work(self) -> None:
        """One session after another, for as long as faults come."""
        while not self._weather.calm.is_set():
            self.finish()

    def open(self) -> Ledger:
        session = self.gateway.open_session(f"model-{len(self.ledgers)}", DEMO_SEASON)
        self.ledgers.append(ledger := Ledger(session.id, mixed_answers(self._rng)))
        return ledger

    def fetch_prompts(self, ledger: Ledger) -> None:
        ledger.prompts = {prompt.id: prompt.text for prompt in self.gateway.prompts(ledger.session)}

    def submit(self, ledger: Ledger, prompts: list[str], gateway: Gateway) -> None:
        outputs = {id_: ledger.answers[ledger.prompts[id_]] for id_ in prompts}
        ledger.accepted += gateway.submit(ledger.session, outputs).accepted
        ledger.acknowledged.update(prompts)

    def finish(self, ledger: Ledger | None = None) -> None:
        """Take a session, by default a new one, to its report. The audit sees if it fell short."""
        try:
            with suppress(StuckError):
                self._answer(ledger := ledger or self.open())
                ledger.end = self.gateway.wait(ledger.session, self._weather.watch)
                if ledger.end.state is State.GRADED:
                    ledger.report = self.gateway.report(ledger.session)
        except GatewayError as error:
            self.refusals[str(error)] += 1

    def _answer(self, ledger: Ledger) -> None:
        self.fetch_prompts(ledger)
        closes = self._rng.random() < CLOSE_SHARE
        left = [id_ for id_ in ledger.prompts if id_ not in ledger.acknowledged][closes:]
        while left:
            self._weather.calm.wait(self._rng.uniform(0, LONGEST_PAUSE_SECONDS))
            size = self._rng.randint(1, LARGEST_BATCH)
            batch, left = left[:size], left[size:]
            for _ in range(1 + (self._rng.random() < REPEAT_SHARE)):
                self.submit(ledger, batch, self.gateway)
        if closes:
            self.gateway.close_session(ledger.session)
