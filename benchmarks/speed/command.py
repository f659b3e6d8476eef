"""Running `jasocial score` as a user would, and watching it."""

import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import NamedTuple

from benchmarks.speed.machine import CORES, family_megabytes
from benchmarks.speed.workload import Workload
from jasocial.files.mails import MailRow
from jasocial_training.corpus import LabelledMail

JASOCIAL = (sys.executable, "-m", "jasocial_cli")
# In verdicts. A look takes milliseconds, and workers are still there at each one.
MEMORY_EVERY = 1000


class Run(NamedTuple):
    arrivals: list[float]
    """Seconds from the command's start to each verdict."""
    megabytes: float
    """The most seen, over all of its processes; 0 for a run too short to look."""

    @property
    def rate(self) -> float:
        """Mails a second, from the first verdict to the last."""
        return (len(self.arrivals) - 1) / (self.arrivals[-1] - self.arrivals[0])


def row_of(mail: LabelledMail) -> MailRow:
    return MailRow(email=mail.text, **mail.model_dump(include=set(MailRow.model_fields)))


def run_score(workload: Workload, rows: Iterable[MailRow], *, cores: int = CORES) -> Run:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "mails.jsonl"
        with path.open("w", encoding="utf-8") as file:
            file.writelines(f"{row.model_dump_json()}\n" for row in rows)
        judge = ["--judge", str(workload.judge)] if workload.judge else []
        command = [*JASOCIAL, "score", str(path), "--format", "jsonl", *judge]
        arrivals, megabytes, start = [], 0.0, time.perf_counter()
        with subprocess.Popen(command, stdout=subprocess.PIPE) as process:
            os.sched_setaffinity(process.pid, sorted(os.sched_getaffinity(0))[:cores])
            for count, _ in enumerate(process.stdout or ()):
                arrivals.append(time.perf_counter() - start)
                if count % MEMORY_EVERY == MEMORY_EVERY // 2:
                    megabytes = max(megabytes, family_megabytes(process.pid))
    if process.returncode:
        raise subprocess.CalledProcessError(process.returncode, command)
    return Run(arrivals, megabytes)


@cache
def corpus_runs(workload: Workload, cores: int) -> list[Run]:
    """Slowest first. Each is a new process, which has seen none of the mails."""
    rows = list(map(row_of, workload.mails))
    runs = [run_score(workload, rows, cores=cores) for _ in range(workload.repeats)]
    return sorted(runs, key=lambda run: run.rate)


def median_run(workload: Workload, cores: int = CORES) -> Run:
    return corpus_runs(workload, cores)[workload.repeats // 2]
