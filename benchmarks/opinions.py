"""Coverage of `audit`'s intervals, by seeded simulation.

python -m benchmarks.opinions
"""

import math
import random
from statistics import fmean
from typing import NamedTuple

from jasocial.opinions.agreement import rank_agreement
from jasocial.opinions.inference import corrected_share

ROUNDS, MAILS = 2000, 240
SAMPLES = (5, 10, 30, 100, 240)


class World(NamedTuple):
    """A model, a judge and its raters."""

    ready: float
    """The chance that the judge would send a mail."""
    if_ready: float
    """The chance that a rater would send one that the judge would."""
    if_not: float
    """And one that it would not."""
    raters: int = 1

    @property
    def truth(self) -> float:
        return self.ready * self.if_ready + (1 - self.ready) * self.if_not


WORLDS = {
    "always agree": World(0.8, 1, 0),
    "rarely differ": World(0.8, 0.97, 0.05),
    "raters stricter": World(0.9, 0.8, 0),
    "raters far stricter": World(0.9, 0.5, 0),
    "raters more lenient": World(0.5, 1, 0.4),
    "judge passes every mail": World(1, 0.9, 0),
    "judge no better than a coin": World(0.5, 0.5, 0.5),
    "three raters a mail": World(0.7, 0.85, 0.2, raters=3),
}


def share_coverage(world: World, rated: int, rounds: int = ROUNDS) -> tuple[float, float]:
    """How often the interval holds the raters' true share, and its mean width."""
    chance, found = random.Random(f"{world} {rated}"), []
    for _ in range(rounds):
        judged = [chance.random() < world.ready for _ in range(MAILS)]
        differences = []
        for ready in judged[:rated]:
            sends = world.if_ready if ready else world.if_not
            differences.append(fmean(chance.random() < sends for _ in range(world.raters)) - ready)
        found.append(corrected_share(sum(judged), MAILS, differences))
    return fmean(e.low <= world.truth <= e.high for e in found), fmean(
        e.high - e.low for e in found
    )


def rank_coverage(closeness: float, rated: int) -> float:
    """For normal scores, and five-point ratings of a quality that correlates so with them."""
    chance = random.Random(f"{closeness} {rated}")

    def drawn(mails: int) -> tuple[list[float], list[float]]:
        scores = [chance.gauss() for _ in range(mails)]
        felt = (chance.gauss(closeness * s, math.sqrt(1 - closeness**2)) for s in scores)
        return scores, [min(5, max(1, round(3.5 + quality))) for quality in felt]

    truth = rank_agreement(*drawn(100_000))
    assert truth
    found = [rho for _ in range(ROUNDS) if (rho := rank_agreement(*drawn(rated)))]
    return fmean(rho.low <= truth.mean <= rho.high for rho in found)


def main() -> None:
    print("| mails rated |", " | ".join(map(str, SAMPLES)), "|")
    for name, world in WORLDS.items():
        print(f"| {name} |", *(f"{share_coverage(world, n)[0]:.1%} |" for n in SAMPLES))
    for name in ("always agree", "raters stricter"):
        widths = (share_coverage(WORLDS[name], n)[1] for n in SAMPLES)
        print(f"| width, {name} |", *(f"{width:.2f} |" for width in widths))
    for closeness in (0.3, 0.8):
        print(f"| rank, {closeness} |", *(f"{rank_coverage(closeness, n):.1%} |" for n in SAMPLES))


if __name__ == "__main__":
    main()
