"""Whether one model really differs from another: paired tests over the same prompts."""

from collections import Counter
from collections.abc import Iterable, Mapping
from itertools import chain

from jasocial.errors import JaSocialError
from jasocial.grading.grade import Grade, Graded
from jasocial.grading.intervals import ALPHA, Estimate, Sample, sample
from jasocial.record import Record
from jasocial.tags import RolePair


class Difference(Estimate):
    """The first model's score minus the second's, prompt by prompt."""

    p: float
    """The two-sided paired t test's p-value; for a role pair, Holm-adjusted over all of them."""
    significant: bool
    """Whether `p` is under 5%."""


class Comparison(Record):
    """Two models of one season."""

    first: str
    """The first model's alias."""
    second: str
    """The second model's alias."""
    overall: Difference
    """Over all real prompts."""
    by_role_pair: dict[RolePair, Difference]
    """Over each role pair's prompts. An interval is widened to exclude 0 only if significant."""
    over_all_prompts: int | None = None
    """Null, unless a platform serves it while its season is blind. Then `overall` is rounded to
    0.01, its `p` is the top of a band, and `by_role_pair` is over this many prompts, dummies
    included; with 0 it is empty."""


class Entry(Grade):
    """A grade in its place on a leaderboard."""

    rank: int
    """By fitness. Models that can't be told apart from the best of their group share its rank."""
    tied: bool
    """Whether another model shares the rank."""


def compare(first: Graded, second: Graded) -> Comparison:
    gaps = _gaps(first, second)
    overall = _paired(chain(*gaps.values()))
    return Comparison(
        first=first.grade.alias,
        second=second.grade.alias,
        overall=_difference(overall, overall.p_not_zero, ALPHA),
        by_role_pair=_by_holm({pair: _paired(drawn) for pair, drawn in gaps.items()}),
    )


def rank(results: Iterable[Graded]) -> list[Entry]:
    """The leaderboard, best fitness first."""
    ordered = sorted(results, key=lambda result: (-result.grade.fitness.mean, result.grade.alias))
    ranks, leader = [], 0
    for place, result in enumerate(ordered):
        if _paired(chain(*_gaps(ordered[leader], result).values())).p_not_zero < ALPHA:
            leader = place
        ranks.append(leader + 1)
    sizes = Counter(ranks)
    return [
        Entry(**dict(result.grade), rank=number, tied=sizes[number] > 1)
        for result, number in zip(ordered, ranks, strict=True)
    ]


def _gaps(first: Graded, second: Graded) -> dict[RolePair, list[tuple[int, float]]]:
    """Each prompt's cell and difference in score."""
    a, b = first.grade, second.grade
    if (a.season, a.judge) != (b.season, b.judge):
        raise JaSocialError(
            "grades of different seasons or judges can't be compared: "
            f"{a.alias} has season {a.season} and judge {a.judge}, "
            f"{b.alias} has season {b.season} and judge {b.judge}"
        )
    # Two grades that both lack their cells are compared as if all prompts were of one.
    cells = first.cells or second.cells or {p: [0] * len(s) for p, s in first.scores.items()}
    return {
        pair: [
            (cell, x - y)
            for cell, x, y in zip(cells[pair], scores, second.scores[pair], strict=True)
        ]
        for pair, scores in first.scores.items()
    }


def _paired(gaps: Iterable[tuple[int, float]]) -> Sample:
    """Scores are skewed by a few bad mails, but the gaps between two equal models are not."""
    return sample(gaps).pooled()


def _by_holm(gaps: Mapping[RolePair, Sample]) -> dict[RolePair, Difference]:
    """Nine looks at one pair of models would find a chance difference one time in three."""
    raw = {pair: gap.p_not_zero for pair, gap in gaps.items()}
    adjusted, floor = {}, 0.0
    for smaller, pair in enumerate(sorted(raw, key=raw.__getitem__)):
        adjusted[pair] = floor = min(1.0, max(floor, raw[pair] * (len(raw) - smaller)))
    # The level at which Holm's steps stopped parts the significant pairs from the others, so
    # intervals at that level agree with the verdicts.
    alpha = ALPHA / max(1, sum(p >= ALPHA for p in adjusted.values()))
    return {pair: _difference(gap, adjusted[pair], alpha) for pair, gap in gaps.items()}


def _difference(gap: Sample, p: float, alpha: float) -> Difference:
    return Difference(**dict(gap.estimate(floor=-1.0, alpha=alpha)), p=p, significant=p < ALPHA)
