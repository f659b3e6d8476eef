"""One session of all the mails, from POST to stored verdict, with 1, 2 and 4 judges."""

import time

import httpx
from prometheus_client.parser import text_string_to_metric_families

from benchmarks.speed.command import median_run
from benchmarks.speed.machine import own_megabytes, peak_megabytes
from benchmarks.speed.rig import Rig, running
from benchmarks.speed.workload import Figures, Workload
from jasocial_common.events import OutputSubmitted
from jasocial_infra.service import Service


def measure(workload: Workload) -> Figures:
    alone = median_run(workload).rate
    yield "jasocial score", f"{alone:.1f} mails/s"
    with running(workload) as rig:
        season = rig.start_season(workload.mails)
        for count in (1, 2, 4):
            rig.new_judges(count)
            rate, judges = _rate(rig, season), rig.platform.services["judge"]
            yield f"{count} judging", f"{rate:.1f} mails/s; ratio {rate / alone:.2f}"
            yield "  outputs of each", str(list(map(_judged, judges)))
            yield "  memory of one", f"{max(peak_megabytes(j.pid) for j in judges):.0f} MB"
            yield "  less mapped files", f"{max(own_megabytes(j.pid) for j in judges):.0f} MB"


def _rate(rig: Rig, season: str) -> float:
    session, answers = rig.open(season)
    start = time.perf_counter()
    rig.gateway.submit(session, answers)
    rig.wait(session, lambda now: now.judged == len(answers))
    return len(answers) / (time.perf_counter() - start)


def _judged(judge: Service) -> int:
    metrics = httpx.get(f"{judge.url}/metrics", trust_env=False).text
    return sum(
        round(sample.value)
        for family in text_string_to_metric_families(metrics)
        for sample in family.samples
        if sample.name == "jasocial_events_consumed_total"
        and sample.labels["topic"].startswith(OutputSubmitted.topic)
    )
