"""A mail as the three layers read it: what the findings work from."""

from dataclasses import dataclass

from jasocial.mail.parts import Mail
from jasocial.morphology import Token
from jasocial.scoring.verdict import Sentence


@dataclass(frozen=True)
class Reading:
    """`sentences` and `tokens` have one item for each of the mail's sentences."""

    mail: Mail
    sentences: list[Sentence]
    tokens: list[list[Token]]
