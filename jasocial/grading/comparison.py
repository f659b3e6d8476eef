"""Whether one model really differs from another: paired tests over the same prompts."""

from collections import Counter
from collections.abc import Iterable, Sequence
from statistics import fmean

from scipy.special import stdtr

from jasocial.errors import JaSocialError
from jasocial.grading.grade import Grade, Graded
from jasocial.grading.intervals import ALPHA, Estimate, estimate, standard_error
from jasocial.record import Record
from jasocial.tags import RolePair


class Difference(Estimate):
    """The first model's score minus the second's, prompt by prompt."""

    p: float
    """The two-sided paired t test's p-value; for a role pair, Holm-adjusted over the six."""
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
    """Over each role pair's prompts."""


class Entry(Grade):
    """A grade in its place on a leaderboard."""

    rank: int
    """By fitness. Models that can't be told apart from the best of their group share its rank."""
    tied: bool
    """Whether another model shares the rank."""


def compare(first: Graded, second: Graded) -> Comparison:
    gaps = _gaps(first, second)
    overall = [gap for pair in RolePair for gap in gaps[pair]]
    raw = {pair: _p_value(gaps[pair]) for pair in RolePair}
    # Six looks at one pair of models would find a chance difference one time in four.
    adjusted, floor = {}, 0.0
    for smaller, pair in enumerate(sorted(raw, key=raw.__getitem__)):
        adjusted[pair] = floor = min(1.0, max(floor, raw[pair] * (len(raw) - smaller)))
    return Comparison(
        first=first.grade.alias,
        second=second.grade.alias,
        overall=_difference(overall, _p_value(overall)),
        by_role_pair={pair: _difference(gaps[pair], adjusted[pair]) for pair in RolePair},
    )


def rank(results: Iterable[Graded]) -> list[Entry]:
    """The leaderboard, best fitness first."""
    ordered = sorted(results, key=lambda result: (-result.grade.fitness.mean, result.grade.alias))
    ranks, leader = [], 0
    for place, result in enumerate(ordered):
        gaps = _gaps(ordered[leader], result)
        if _p_value([gap for pair in RolePair for gap in gaps[pair]]) < ALPHA:
            leader = place
        ranks.append(leader + 1)
    sizes = Counter(ranks)
    return [
        Entry(**dict(result.grade), rank=number, tied=sizes[number] > 1)
        for result, number in zip(ordered, ranks, strict=True)
    ]


def _gaps(first: Graded, second: Graded) -> dict[RolePair, list[float]]:
    a, b = first.grade, second.grade
    if (a.season, a.judge) != (b.season, b.judge):
        raise JaSocialError(
            "grades of different seasons or judges can't be compared: "
            f"{a.alias} has season {a.season} and judge {a.judge}, "
            f"{b.alias} has season {b.season} and judge {b.judge}"
        )
    return {
        pair: [x - y for x, y in zip(first.scores[pair], second.scores[pair], strict=True)]
        for pair in RolePair
    }


def _p_value(gaps: Sequence[float]) -> float:
    mean, error = fmean(gaps), standard_error(gaps)
    if error == 0:
        return 1.0 if mean == 0 else 0.0
    return 2 * float(stdtr(len(gaps) - 1, -abs(mean) / error))


def _difference(gaps: Sequence[float], p: float) -> Difference:
    return Difference(**estimate(gaps, floor=-1.0).model_dump(), p=p, significant=p < ALPHA)
