"""What the judge says of one mail."""

from typing import Literal

from jasocial.mail.parts import SetAside
from jasocial.record import Record
from jasocial.tags import (
    Exchanged,
    Function,
    Honorific,
    Kind,
    Move,
    Reason,
    Role,
    RolePair,
    Standing,
)


class HonorificSpan(Record):
    """The words that show an honorific."""

    honorific: Honorific
    """The class shown."""
    text: str
    """The words: the sentence's text from `start` to `end`."""
    start: int
    """The first character's index in the sentence."""
    end: int
    """The index after the last character."""


class Sentence(Record):
    """One sentence with its tags of layers 2 and 3."""

    text: str
    """The sentence, without markup."""
    functions: list[Function]
    """What it does."""
    moves: list[Move]
    """The writer's moves."""
    exchanged: list[Exchanged]
    """What the moves trade in."""
    roles: list[Role]
    """Whether the moves give or seek."""
    honorifics: list[Honorific]
    """Its keigo classes; none for a list line, date or URL."""
    spans: list[HonorificSpan] = []
    """Where each honorific shows."""


class Finding(Record):
    """Something that a reader would object to."""

    kind: Kind
    """What is wrong."""
    severity: int
    """From 1 (slight) to 4 (critical)."""
    sentence: int | None = None
    """The sentence's index, or null for the whole mail or a part outside its body."""
    text: str = ""
    """The offending words."""
    start: int | None = None
    """Where `text` starts in the sentence."""
    end: int | None = None
    """Where `text` ends in the sentence."""
    suggestion: str = ""
    """A corrected wording for `text`, or what to write instead."""
    reason: Reason | None = None
    """Why a `non_answer` is one."""
    why_en: str
    """The objection, in one line of English."""
    why_ja: str
    """The objection, in one line of Japanese."""


class Layers(Record):
    """The three parts of the score, each in 0..1."""

    relation: float
    """How usual the predicted relation is among good mails of the expected role pair."""
    function: float
    """How close the occupancies are to the ideal tags."""
    honorific: float
    """How close the honorific rates are to the ideal tags."""


class Verdict(Record):
    """One mail's detailed report."""

    version: Literal[1] = 1
    """The format's version."""
    judge: str
    """The id of the judge that issued it."""
    score: float
    """Fitness for the social situation (社会場面適応度), in 0..1."""
    layers: Layers
    """The score's parts."""
    standing: Standing | None
    """The standing that the wording suggests; null when there is no sentence."""
    role_pair: RolePair | None
    """The role pair that the wording suggests; null when there is no sentence."""
    standing_probabilities: dict[Standing, float]
    """Layer 1's three binary outputs."""
    role_pair_probabilities: dict[RolePair, float]
    """Layer 1's six binary outputs."""
    occupancy: dict[Function, float]
    """The share of sentences with each function (占有率)."""
    honorific_rates: dict[Honorific, float]
    """The share of sentences with each honorific."""
    ideal_occupancy: dict[Function, float]
    """The mean occupancy of good mails for this role pair and purpose."""
    ideal_honorific_rates: dict[Honorific, float]
    """The mean rates of good mails for this role pair and purpose."""
    sentences: list[Sentence]
    """The body that was judged."""
    findings: list[Finding]
    """What a reader would object to, worst first."""
    subject: str
    """The subject line, if any."""
    addressee: str
    """The name line, if any."""
    signature: str
    """The signature, if any."""
    set_aside: list[SetAside]
    """What came with the mail and was not scored."""
