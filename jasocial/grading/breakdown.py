"""A grade's figures over any group of its mails."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from statistics import fmean
from typing import NamedTuple, TypeVar

from jasocial.bank.deal import Key
from jasocial.bank.traps import Trap
from jasocial.grading.intervals import Estimate, Tally, sample, tally, tally_in_cells
from jasocial.grading.mark import Mark, Rates
from jasocial.record import Record
from jasocial.tags import MODERATE, Tag

# About what a moderate or serious finding takes from a sound mail's score.
COST_OF_A_FAULT = 0.5


class Subtotal(Record):
    """The two leading figures, over some of a grade's mails."""

    ready_to_send: Tally
    """The mails with nothing moderate or worse."""
    fitness: Estimate
    """The mean score."""


class Counted(NamedTuple):
    """A real prompt with its mark."""

    key: Key
    cell: int
    mark: Mark


Label = TypeVar("Label", bound=Tag)


def group(
    mails: Sequence[Counted], label: Callable[[Key], Label | None]
) -> dict[Label, list[Counted]]:
    """The mails under each label that any has, in the vocabulary's order."""
    groups = defaultdict(list)
    for mail in mails:
        if tag := label(mail.key):
            groups[tag].append(mail)
    return dict(sorted(groups.items(), key=lambda item: item[0].position))


def fitness(mails: Sequence[Counted]) -> Estimate:
    """Forty sound mails show little spread, though one in thirty of the model's may be faulty."""
    scores = sample((mail.cell, mail.mark.score) for mail in mails)
    return scores.with_room_for(COST_OF_A_FAULT).estimate()


def subtotal(mails: Sequence[Counted]) -> Subtotal:
    ready = [(cell, all(f.severity < MODERATE for f in mark.faults)) for _, cell, mark in mails]
    return Subtotal(ready_to_send=tally_in_cells(ready), fitness=fitness(mails))


def fallen(trap: Trap, mails: Sequence[Counted]) -> Tally:
    fell = sum(trap.caught(fault.kind for fault in mail.mark.faults) for mail in mails)
    return tally(fell, len(mails))


def mean_rates(rates: Sequence[Rates]) -> Rates | None:
    if not rates:
        return None
    return Rates(
        occupancy=_means([each.occupancy for each in rates]),
        honorific_rates=_means([each.honorific_rates for each in rates]),
    )


def _means(shares: Sequence[Mapping[Label, float]]) -> dict[Label, float]:
    """Over the tags that the marks hold, which are those that their judge knew."""
    return {tag: fmean(each[tag] for each in shares) for tag in shares[0]}
