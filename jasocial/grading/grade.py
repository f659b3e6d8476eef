"""From one session's marks to its grade."""

from collections.abc import Mapping, Sequence
from statistics import fmean
from typing import Literal

from pydantic import computed_field

from jasocial.bank.deal import Key
from jasocial.bank.season import Season
from jasocial.errors import JaSocialError
from jasocial.grading.intervals import Estimate, estimate
from jasocial.grading.mark import Mark, Rates
from jasocial.grading.rmap import RMap, map_risks
from jasocial.record import Record
from jasocial.scoring.verdict import Layers
from jasocial.tags import Function, Honorific, Purpose, RolePair

# Below this an outage, not the model, would decide the grade.
COMPLETE_PERCENT = 98
# With fewer mails the R-Map's lowest band, 1%, holds less than two of them.
PROVISIONAL_BELOW = 200


class Grade(Record):
    """One model's result. It holds no name and no text, so it may be public."""

    version: Literal[1] = 1
    """The format's version."""
    alias: str
    """The model's random public name."""
    season: str
    """The season's id."""
    judge: str
    """The judge's id."""
    mails: int
    """How many real prompts it rests on."""
    provisional: bool
    """Whether they are fewer than 200."""
    fitness: Estimate
    """The mean score."""
    by_layer: dict[str, Estimate]
    """The mean of `relation`, `function` and `honorific`."""
    by_role_pair: dict[RolePair, Estimate]
    """The mean score for each role pair."""
    by_purpose: dict[Purpose, Estimate]
    """The mean score for each purpose."""
    by_cell: dict[RolePair, dict[Purpose, float]]
    """The mean score for each role pair and purpose."""
    rmap: RMap
    """The risks, and the grade that they give."""
    actual: Rates | None
    """The mean rates of the mails that were answers; null if none was."""
    ideal: Rates | None
    """The mean ideal rates for the same mails."""

    @computed_field  # type: ignore[prop-decorator]
    @property
    def label(self) -> str:
        """The R-Map grade with its words, such as `A1 unacceptable`."""
        return self.rmap.cell.label


class Graded(Record):
    """A grade with the scores behind it, which a platform never serves."""

    version: Literal[1] = 1
    """The format's version."""
    grade: Grade
    """The public part."""
    scores: dict[RolePair, list[float]]
    """The real prompts' scores, in the order of their slots."""


def is_complete(answered: int, prompts: int) -> bool:
    """Whether enough was answered for a grade. Dummies count here, or this would reveal them."""
    return answered * 100 >= prompts * COMPLETE_PERCENT


def grade(season: Season, keys: Sequence[Key], marks: Mapping[str, Mark], *, alias: str) -> Graded:
    """Grade a deck from its answered prompts' marks, given by prompt id."""
    answered = sum(key.prompt_id in marks for key in keys)
    if not is_complete(answered, season.prompts):
        raise JaSocialError(
            f"incomplete: {answered} of {season.prompts} prompts are answered, "
            f"and a grade needs {COMPLETE_PERCENT}%"
        )
    if others := {mark.judge for mark in marks.values()} - {season.judge}:
        raise JaSocialError(f"season {season.id} needs judge {season.judge}, not {min(others)}")
    real = [
        (key, marks.get(key.prompt_id) or Mark.unanswered(season.judge, key.role_pair.standing))
        for key in sorted(keys, key=lambda key: key.slot)
        if key.real
    ]

    def scores(role_pair: RolePair | None = None, purpose: Purpose | None = None) -> list[float]:
        return [
            mark.score
            for key, mark in real
            if role_pair in (None, key.role_pair) and purpose in (None, key.purpose)
        ]

    counted = [mark for _, mark in real]
    result = Grade(
        alias=alias,
        season=season.id,
        judge=season.judge,
        mails=len(real),
        provisional=len(real) < PROVISIONAL_BELOW,
        fitness=estimate(scores()),
        by_layer={
            layer: estimate([getattr(mark.layers, layer) for mark in counted])
            for layer in Layers.model_fields
        },
        by_role_pair={pair: estimate(scores(pair)) for pair in RolePair},
        by_purpose={purpose: estimate(scores(purpose=purpose)) for purpose in Purpose},
        by_cell={pair: {p: fmean(scores(pair, p)) for p in Purpose} for pair in RolePair},
        rmap=map_risks(
            [mark.faults for mark in counted], false_alarms=season.false_alarms, rules=season.rules
        ),
        actual=_mean_rates([mark.actual for mark in counted if mark.actual]),
        ideal=_mean_rates([mark.ideal for mark in counted if mark.ideal]),
    )
    return Graded(grade=result, scores={pair: scores(pair) for pair in RolePair})


def _mean_rates(rates: Sequence[Rates]) -> Rates | None:
    if not rates:
        return None
    return Rates(
        occupancy={tag: fmean(r.occupancy[tag] for r in rates) for tag in Function},
        honorific_rates={tag: fmean(r.honorific_rates[tag] for r in rates) for tag in Honorific},
    )
