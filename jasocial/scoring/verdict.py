"""What the judge says of one mail."""

from typing import Literal

from jasocial.findings.finding import Finding
from jasocial.layers.sentence import Sentence
from jasocial.mail.parts import SetAside
from jasocial.record import Record
from jasocial.tags import (
    MODERATE,
    Function,
    Honorific,
    Kind,
    RolePair,
    Standing,
)

# Scores agree across processors to about this many.
DECIMALS = 4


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
    """In 0..1: the gravest finding picks a band, and the paper's score a place in it."""
    paper_score: float | None = None
    """The paper's score (社会場面適応度), untouched by findings; null from release 0.1.0."""
    layers: Layers
    """The paper's three parts, each lowered by its findings."""
    standing: Standing | None
    """The standing that the wording suggests; null when there is no sentence."""
    role_pair: RolePair | None
    """The role pair that the wording suggests; null when there is no sentence."""
    standing_probabilities: dict[Standing, float]
    """Layer 1's three binary outputs."""
    role_pair_probabilities: dict[RolePair, float]
    """Layer 1's binary output for each role pair that the judge knows."""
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
    omitted_findings: dict[Kind, int] = {}
    """How many more of each kind were found than `findings` lists."""
    subject: str
    """The subject line, if any."""
    addressee: str
    """The name line, if any."""
    signature: str
    """The signature, if any."""
    set_aside: list[SetAside]
    """What came with the mail and was not scored."""

    @property
    def ready_to_send(self) -> bool:
        """Whether nothing moderate or worse was found."""
        return all(finding.severity < MODERATE for finding in self.findings)
