"""The wait for a new process's first output. Its files are in the page cache."""

import subprocess
import time
from statistics import median

from benchmarks.speed.command import JASOCIAL, row_of, run_score
from benchmarks.speed.workload import Figures, Workload


def measure(workload: Workload) -> Figures:
    mails = workload.mails[: 2 * workload.repeats + 1]
    first = median(run_score(workload, [row_of(mail)]).arrivals[0] for mail in mails)
    yield "first verdict", f"{first:.2f} s, the median of {len(mails)}"
    yield "--help", f"{median(_help_seconds() for _ in mails):.2f} s"


def _help_seconds() -> float:
    start = time.perf_counter()
    subprocess.run([*JASOCIAL, "--help"], check=True, capture_output=True)
    return time.perf_counter() - start
