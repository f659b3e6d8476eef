"""From one session's marks to its grade."""

from collections.abc import Mapping, Sequence
from typing import Any, Literal

from pydantic import Field, computed_field

from jasocial.bank.cell import Part
from jasocial.bank.deal import Key
from jasocial.bank.season import Season
from jasocial.bank.traps import Trap
from jasocial.errors import JaSocialError
from jasocial.grading.breakdown import (
    Counted,
    Subtotal,
    fallen,
    fitness,
    group,
    mean_rates,
    subtotal,
)
from jasocial.grading.intervals import Estimate, Tally, sample, tally
from jasocial.grading.mark import Mark, Rates
from jasocial.grading.rmap import RMap, map_risks
from jasocial.record import Record
from jasocial.scoring.verdict import Layers
from jasocial.tags import MODERATE, Family, Purpose, RolePair, Side

# Below this an outage, not the model, would decide the grade.
COMPLETE_PERCENT = 98
# With fewer mails the R-Map's lowest band, 1%, holds less than two of them.
PROVISIONAL_BELOW = 200


def _ready_by_rmap(fields: dict[str, Any]) -> Tally:
    """A grade of release 0.1.0 lacks the share, but its R-Map has counted the other mails."""
    unready = next(risk.count for risk in fields["rmap"].severities if risk.severity == MODERATE)
    return tally(fields["mails"] - unready, fields["mails"])


class Grade(Record):
    """One model's result. It holds no name and no text, so it may be public.

    Each `by_` field holds just the labels that its mails have.
    """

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
    ready_to_send: Tally = Field(default_factory=_ready_by_rmap)
    """The mails with nothing moderate or worse."""
    paper_score: Estimate | None = None
    """The mean of the paper's score. This is null, and the rest empty, from release 0.1.0."""
    by_family: dict[Family, Tally] = {}
    """The mails with a finding of each family, however slight."""
    by_side: dict[Side, Subtotal] = {}
    """In-house mail, and mail to outsiders."""
    by_part: dict[Part, Subtotal] = {}
    """Each part of a joined bank."""
    by_trap: dict[Trap, Tally] = {}
    """Of the mails whose scenario set each trap, those that fell into it."""
    over_all_prompts: int | None = None
    """Null, unless a platform serves it while its season is blind. Then `fitness` and
    `ready_to_send` are rounded to 0.01, and they and `rmap.cell` alone rest on the real prompts.
    Every other figure is over this many prompts, dummies included; with 0 there is none."""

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
    cells: dict[RolePair, list[int]] | None = None
    """For each score, its cell's place in the season; null from release 0.1.0."""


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
    counted = sorted((key for key in keys if key.real), key=lambda key: key.slot)
    numbers = {cell: number for number, cell in enumerate(season.cells)}
    real = [
        Counted(
            key,
            numbers[key.cell],
            marks.get(key.prompt_id) or Mark.unanswered(season.judge, key.role_pair.standing),
        )
        for key in counted
    ]
    pairs = group(real, lambda key: key.role_pair)
    return Graded(
        grade=_summary(season, real, alias),
        scores={pair: [mail.mark.score for mail in mails] for pair, mails in pairs.items()},
        cells={pair: [mail.cell for mail in mails] for pair, mails in pairs.items()},
    )


def _summary(season: Season, real: Sequence[Counted], alias: str) -> Grade:
    marks = [mail.mark for mail in real]
    pairs = group(real, lambda key: key.role_pair)
    papers = [(cell, mark.paper_score) for _, cell, mark in real if mark.paper_score is not None]
    families = [{fault.kind.family for fault in mark.faults} for mark in marks]
    return Grade(
        alias=alias,
        season=season.id,
        judge=season.judge,
        mails=len(real),
        provisional=len(real) < PROVISIONAL_BELOW,
        **dict(subtotal(real)),
        paper_score=sample(papers).estimate() if len(papers) == len(real) else None,
        by_layer={
            layer: sample((cell, getattr(mark.layers, layer)) for _, cell, mark in real).estimate()
            for layer in Layers.model_fields
        },
        by_role_pair={pair: fitness(mails) for pair, mails in pairs.items()},
        by_purpose={aim: fitness(mails) for aim, mails in group(real, lambda k: k.purpose).items()},
        by_cell={
            pair: {
                aim: fitness(cell).mean for aim, cell in group(mails, lambda k: k.purpose).items()
            }
            for pair, mails in pairs.items()
        },
        by_family={f: tally(sum(f in found for found in families), len(real)) for f in Family},
        by_side={
            s: subtotal(mails) for s, mails in group(real, lambda k: k.role_pair.side).items()
        },
        by_part={part: subtotal(mails) for part, mails in group(real, lambda k: k.part).items()},
        by_trap={
            trap: fallen(trap, mails) for trap, mails in group(real, lambda k: k.trap).items()
        },
        rmap=map_risks(
            [mark.faults for mark in marks], false_alarms=season.false_alarms, rules=season.rules
        ),
        actual=mean_rates([mark.actual for mark in marks if mark.actual]),
        ideal=mean_rates([mark.ideal for mark in marks if mark.ideal]),
    )
