"""Each process's CPU time for a mail over whole sessions, and what that projects to."""

import time
from collections.abc import Sequence
from statistics import median

from benchmarks.speed.machine import cpu_seconds
from benchmarks.speed.rig import Rig, running, usual_decks
from benchmarks.speed.workload import Figures, Workload

MAILS_AN_HOUR = (10_000, 100_000, 1_000_000)
# Outputs in one POST: a model that answers one by one, and a file of answers.
REQUEST_SIZES = (1, 100)
IDLE_SECONDS = 10


def measure(workload: Workload) -> Figures:
    with running(workload) as rig:
        seasons = list(map(rig.start_season, usual_decks(workload)))
        # First, so that the costs are those of a JVM and of services that have warmed up.
        waits = [rig.last_answer_to_grade(*rig.open(season)) for season in seasons]
        yield "last answer to grade", f"{median(waits):.2f} s, at most {max(waits):.2f}"
        before = _spent(rig)
        time.sleep(IDLE_SECONDS)
        idle = {name: (now - before[name]) / IDLE_SECONDS for name, now in _spent(rig).items()}
        yield "idle, in cores", _listed(idle, 3)
        for size in REQUEST_SIZES:
            rig.new_judges(1)
            cost = _cost(rig, seasons, size)
            yield f"{size} a POST, CPU ms a mail", _listed({n: c * 1e3 for n, c in cost.items()}, 2)
            for mails in MAILS_AN_HOUR:
                cores = {name: idle[name] + cost[name] * mails / 3600 for name in cost}
                yield f"  projected cores for {mails:,} an hour", _listed(cores, 2)


def _cost(rig: Rig, seasons: Sequence[str], size: int) -> dict[str, float]:
    """From opening to grade. Idle time is left in, so the cheapest services are overstated."""
    before, mails = _spent(rig), 0
    for season in seasons:
        session, answers = rig.open(season)
        pairs = list(answers.items())
        for start in range(0, len(pairs), size):
            rig.gateway.submit(session, dict(pairs[start : start + size]))
        rig.gateway.wait(session)
        mails += rig.gateway.session(session).judged
    return {name: (now - before[name]) / mails for name, now in _spent(rig).items()}


def _spent(rig: Rig) -> dict[str, float]:
    return {p.name.partition("-")[0]: cpu_seconds(p.pid) for p in rig.platform.processes}


def _listed(values: dict[str, float], digits: int) -> str:
    every = {**values, "in all": sum(values.values())}
    return ", ".join(f"{name} {value:.{digits}f}" for name, value in every.items())
