"""A mail as the three layers read it: what the findings work from."""

from dataclasses import dataclass

from jasocial.card import Labels
from jasocial.layers.encoder import Vector
from jasocial.layers.sentence import Sentence
from jasocial.mail.parts import Mail
from jasocial.morphology import Token
from jasocial.tags import Tag


@dataclass(frozen=True)
class Reading:
    """`sentences` and `tokens` have one item for each of the mail's sentences."""

    mail: Mail
    sentences: list[Sentence]
    tokens: list[list[Token]]


@dataclass(frozen=True)
class EncodedReading(Reading):
    """A reading of one or more sentences, with what the learned heads make of it."""

    logits: dict[str, Vector]
    """By head: a row for each sentence from a sentence head, one row from a mail head."""
    labels: Labels

    def logit(self, head: str, tag: Tag | None = None) -> float:
        """A mail head's output for one tag, or its only output."""
        return float(self.logits[head][0 if tag is None else self.labels.position(tag)])
