"""Learns the ideal tags from the labelled mails."""

from collections.abc import Sequence

from jasocial.layers.encoder import Vector
from jasocial.layers.function import AnyTag, shares
from jasocial.scoring.fitness import spoken_rates
from jasocial.scoring.ideal import IdealTags, Observed, Usual, learn_ideal_tags, spread
from jasocial.tags import Function, Honorific, RolePair
from jasocial_training.calibrate import Read
from jasocial_training.examples import GOOD, Example


def ideal_tags(train: Sequence[Example], dev: Read) -> IdealTags:
    observed = [
        Observed(
            example.role_pair,
            example.purpose,
            shares(Function, _labels(Function, example.targets["functions"])),
            spoken_rates(_labels(Honorific, example.targets["honorifics"])),
        )
        for example in train
        if example.role_pair and "functions" in example.targets
    ]
    return learn_ideal_tags(observed, {pair: _usual(pair, dev) for pair in RolePair})


def _labels(tags: type[AnyTag], rows: Vector) -> list[list[AnyTag]]:
    return [[tag for tag in tags if row[tag.position] == 1] for row in rows]


def _usual(pair: RolePair, dev: Read) -> Usual:
    good = [reading for e, reading in dev if e.role_pair is pair and e.kind in GOOD]
    return Usual(
        standing=spread([reading.logit("standing", pair.standing) for reading in good]),
        role_pair=spread([reading.logit("role_pair", pair) for reading in good]),
    )
