"""`jasocial score` on two cores against one."""

from benchmarks.speed.command import corpus_runs, median_run
from benchmarks.speed.machine import CORES
from benchmarks.speed.workload import Figures, Workload


def measure(workload: Workload) -> Figures:
    for cores in (1, CORES):
        rates = ", ".join(f"{run.rate:.1f}" for run in corpus_runs(workload, cores))
        yield f"{cores} of {CORES} cores", f"{rates} mails/s"
    one, both = median_run(workload, 1), median_run(workload)
    yield "ratio of the medians", f"{both.rate / one.rate:.2f}"
    yield "with start-up", f"{one.arrivals[-1] / both.arrivals[-1]:.2f}"
