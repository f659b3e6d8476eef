"""One sentence with its tags."""

from jasocial.record import Record
from jasocial.tags import Exchanged, Function, Honorific, Move, Role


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
