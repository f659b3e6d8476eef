"""What may be shown of a grade while its season is blind.

The judge is public, so anyone can score every mail, and an exact figure over the real prompts would
then name them. So a few rounded figures rest on those alone, and the rest is over all prompts.
"""

from typing import TypeVar

from jasocial.grading.comparison import Comparison, compare
from jasocial.grading.grade import Grade
from jasocial.grading.intervals import ALPHA, Estimate, Tally, tally
from jasocial.grading.rmap import RMap
from jasocial_common.results import Result

DECIMALS = 2
# A p-value is shown as the first of these that it is under, and as 1 if it is under none.
P_BANDS = (0.001, 0.01, ALPHA)

Mean = TypeVar("Mean", bound=Estimate)


def rounded(value: float) -> float:
    # Adding zero turns -0.0, whose sign would tell, into 0.0.
    return round(value, DECIMALS) + 0.0


def blind_grade(real: Grade, all_prompts: Grade | None) -> Grade:
    """What comes from the real prompts is listed here, so a field added later can't leak."""
    rest = all_prompts or _without_figures(real)
    return rest.model_copy(
        update={
            "alias": real.alias,
            "mails": real.mails,
            "provisional": real.provisional,
            "fitness": _rounded_mean(real.fitness),
            "ready_to_send": _rounded_share(real.ready_to_send),
            "rmap": rest.rmap.model_copy(update={"cell": real.rmap.cell}),
            "over_all_prompts": all_prompts.mails if all_prompts else 0,
        }
    )


def blind_comparison(first: Result, second: Result) -> Comparison:
    real = compare(first.graded, second.graded).overall
    band = next((top for top in P_BANDS if real.p < top), 1.0)
    both = first.all_prompts, second.all_prompts
    rest = compare(both[0], both[1]) if both[0] and both[1] else None
    return Comparison(
        first=first.grade.alias,
        second=second.grade.alias,
        overall=_rounded_mean(real).model_copy(update={"p": band}),
        by_role_pair=rest.by_role_pair if rest else {},
        over_all_prompts=rest.overall.mails if rest else 0,
    )


def _rounded_mean(exact: Mean) -> Mean:
    ends = {name: rounded(getattr(exact, name)) for name in ("mean", "low", "high")}
    return exact.model_copy(update=ends)


def _rounded_share(exact: Tally) -> Tally:
    """All from the rounded share: the ends of the exact interval would give the count away."""
    share = rounded(exact.share)
    near = tally(round(share * exact.mails), exact.mails)
    ends = {"share": share, "low": rounded(near.low), "high": rounded(near.high)}
    return near.model_copy(update=ends)


def _without_figures(real: Grade) -> Grade:
    named = {"alias", "season", "judge", "mails", "provisional", "fitness", "ready_to_send"}
    return Grade(
        **real.model_dump(include=named),
        by_layer={},
        by_role_pair={},
        by_purpose={},
        by_cell={},
        rmap=RMap(cell=real.rmap.cell, severities=[], kinds=[], rules=real.rmap.rules),
        actual=None,
        ideal=None,
    )
