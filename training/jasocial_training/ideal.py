"""Learns the ideal tags from the labelled mails."""

from collections.abc import Sequence

from jasocial.card import Labels
from jasocial.layers.function import shares
from jasocial.scoring.fitness import spoken_rates
from jasocial.scoring.ideal import IdealTags, Observed, Usual, learn_ideal_tags, spread
from jasocial.tags import Function, RolePair
from jasocial_training.calibrate import Read
from jasocial_training.corpus import LabelledMail
from jasocial_training.examples import GOOD


def ideal_tags(mails: Sequence[LabelledMail], dev: Read, labels: Labels) -> IdealTags:
    observed = [
        Observed(
            mail.role_pair,
            mail.purpose,
            shares(Function, [sentence.functions for sentence in mail.sentences]),
            spoken_rates([sentence.honorifics for sentence in mail.sentences]),
        )
        for mail in mails
    ]
    return learn_ideal_tags(
        observed, {pair: _usual(pair, dev) for pair in labels.role_pairs}, labels.purposes
    )


def _usual(pair: RolePair, dev: Read) -> Usual:
    good = [reading for e, reading in dev if e.role_pair is pair and e.kind in GOOD]
    return Usual(
        standing=spread([reading.logit("standing", pair.standing) for reading in good]),
        role_pair=spread([reading.logit("role_pair", pair) for reading in good]),
    )
