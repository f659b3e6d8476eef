"""A real platform whose prompts are the corpus's situations, answered with the corpus's mails."""

import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from benchmarks.speed.workload import Workload
from jasocial.bank.cell import PAPER_CELLS
from jasocial.bank.scenario import Bank, Scenario
from jasocial.bank.season import DUMMY_PER_CELL, REAL_PER_CELL
from jasocial_client.gateway import Gateway
from jasocial_common.api import Session, State
from jasocial_infra.platform import Platform
from jasocial_operator.run import run
from jasocial_operator.seasons import start_season
from jasocial_training.corpus import LabelledMail

# Asking more often would take the cores from what is being timed.
POLL_SECONDS = 0.1
PATIENCE_SECONDS = 300
# For Kafka to share out the partitions, which takes a heartbeat or two.
REBALANCE_SECONDS = 3


@dataclass(frozen=True)
class Rig:
    workload: Workload
    platform: Platform
    gateway: Gateway

    def start_season(self, mails: Sequence[LabelledMail]) -> str:
        """Every mail's situation is dealt, real and dummy in the usual proportion."""
        asked = {"id", "role_pair", "purpose", "situation"}
        per_cell = len(mails) // len(PAPER_CELLS)
        dummies = per_cell * DUMMY_PER_CELL // (REAL_PER_CELL + DUMMY_PER_CELL)
        return run(
            self.platform.settings,
            start_season,
            Bank.of(Scenario(**mail.model_dump(include=asked)) for mail in mails),
            judge=self.workload.judge,
            real_per_cell=per_cell - dummies,
            dummy_per_cell=dummies,
        ).id

    def open(self, season: str, model: str = "corpus") -> tuple[str, dict[str, str]]:
        """A session's id, and its answers by prompt id."""
        texts = {mail.situation.strip(): mail.text for mail in self.workload.mails}
        session = self.gateway.open_session(model, season).id
        self.wait(session, lambda now: now.state is State.OPEN)
        return session, {prompt.id: texts[prompt.text] for prompt in self.gateway.prompts(session)}

    def wait(self, session: str, done: Callable[[Session], bool]) -> None:
        wait_until(lambda: done(self.gateway.session(session)))

    def last_answer_to_grade(self, session: str, answers: dict[str, str]) -> float:
        """Seconds, with all earlier answers judged, as they are behind any real model."""
        *earlier, last = answers.items()
        self.gateway.submit(session, dict(earlier))
        self.wait(session, lambda now: now.judged == len(earlier))
        start = time.perf_counter()
        self.gateway.submit(session, dict([last]))
        self.wait(session, lambda now: now.state is State.GRADED)
        return time.perf_counter() - start

    def new_judges(self, count: int) -> None:
        """Replace the judges with ones that have seen no mail."""
        for judge in list(self.platform.services["judge"]):
            self.platform.remove(judge)
        for _ in range(count):
            self.platform.add("judge")
        time.sleep(REBALANCE_SECONDS)


@contextmanager
def running(workload: Workload) -> Iterator[Rig]:
    with (
        tempfile.TemporaryDirectory() as folder,
        Platform(Path(folder), judge=workload.judge) as platform,
        Gateway(platform.url, platform.new_key("benchmark")) as gateway,
    ):
        yield Rig(workload, platform, gateway)


def usual_decks(workload: Workload) -> list[list[LabelledMail]]:
    """Three sessions' worth of mails that share none, at the default size."""
    size = len(PAPER_CELLS) * (1 if workload.quick else REAL_PER_CELL + DUMMY_PER_CELL)
    return [workload.mails[number * size : (number + 1) * size] for number in range(3)]


def wait_until(done: Callable[[], bool]) -> None:
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not done():
        if time.monotonic() > deadline:
            raise TimeoutError(f"the platform is not done after {PATIENCE_SECONDS} s")
        time.sleep(POLL_SECONDS)
