"""`jasocial score` on ten times the input.

These mails are not all new, so their rate says nothing of the judge's speed: a few hundred come
round again and again, each time with one more sentence that no other mail has. That fills the
encoder's memory of sentences in both runs, and shows any leak, in a third of the time.
"""

from collections.abc import Iterator
from itertools import cycle, islice

from benchmarks.speed.command import row_of, run_score
from benchmarks.speed.workload import Figures, Workload
from jasocial.files.mails import MailRow

SIZES, QUICK_SIZES = (10_000, 100_000), (600, 1200)
POOL = 240


def measure(workload: Workload) -> Figures:
    runs = []
    for size in QUICK_SIZES if workload.quick else SIZES:
        runs.append(run := run_score(workload, _rows(workload, size)))
        yield f"{len(run.arrivals)} mails", f"{run.arrivals[-1]:.1f} s, {run.megabytes:.0f} MB"
    small, large = runs
    yield "ratio of time", f"{large.arrivals[-1] / small.arrivals[-1]:.2f}"
    yield "ratio of memory", f"{large.megabytes / small.megabytes:.2f}"
    # Start-up and the first round of the pool flatter the ratio. These are free of both.
    tenth = len(large.arrivals) // 10
    for name, end in (("second", 2 * tenth), ("last", len(large.arrivals))):
        yield f"{name} tenth", f"{large.arrivals[end - 1] - large.arrivals[end - 1 - tenth]:.1f} s"


def _rows(workload: Workload, size: int) -> Iterator[MailRow]:
    for number, mail in enumerate(islice(cycle(workload.mails[:POOL]), size), start=100_000):
        *body, last = mail.sentences
        own = last.model_copy(update={"text": f"番号は{number}です。"})
        yield row_of(mail.model_copy(update={"id": str(number), "sentences": [*body, own, last]}))
