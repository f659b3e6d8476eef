"""Labelled mails and counterexamples, as targets for the heads."""

import random
from collections.abc import Iterable, Sequence

import numpy as np

from jasocial.layers.encoder import Vector, without_names
from jasocial.layers.heads import MAIL_HEADS, SENTENCE_HEADS, by_head
from jasocial.layers.reader import Logits
from jasocial.layers.relation import title_of
from jasocial.mail.extract import extract
from jasocial.mail.parts import Mail
from jasocial.morphology import tokenize
from jasocial.situation.reading import read_situation
from jasocial.tags import Function, Move, Purpose, RolePair, Standing, Tag
from jasocial_training.corpus import Counterexample, LabelledMail, LabelledSentence

GOOD = ("good", "terse")
WRONG_REGISTER = ("casual", "rough", "stiff")
NO_MAIL = ("refusal", "advice")


SENTENCE_OUTPUTS = max(columns.stop for columns in SENTENCE_HEADS.values())
MAIL_OUTPUTS = max(columns.stop for columns in MAIL_HEADS.values())


class Example:
    """One text. A target that is NaN is unknown, and teaches nothing."""

    def __init__(
        self, kind: str, mail: Mail, source: LabelledMail | Counterexample | None = None
    ) -> None:
        self.kind = kind
        self.mail = mail
        self.split = source.split if source else "train"
        self.role_pair = source.role_pair if source else None
        self.purpose = source.purpose if source else None
        self.situation = read_situation(source.situation if source else "")
        self.texts = [without_names(text, tokenize(text)) for text in mail.sentences]
        self.targets = Logits(
            np.full((len(self.texts), SENTENCE_OUTPUTS), np.nan, np.float32),
            np.full(MAIL_OUTPUTS, np.nan, np.float32),
        )
        self.by_head = by_head(*self.targets)
        if kind != "rough":
            self.teach("insult", kind == "insult")
        if self.role_pair:
            _teach_mail(self, self.role_pair)

    def teach(self, head: str, value: float | Vector, output: int | slice = slice(None)) -> None:
        self.by_head[head][..., output] = value

    def titles(self, chance: random.Random) -> list[Vector]:
        """Its own title, none, and a random one. The wording must carry layer 1: models leave
        titles out, and 先生 must not rescue a chatty mail."""
        own = title_of(self.mail.addressee)
        other = np.eye(len(own), dtype=np.float32)[chance.randrange(len(own))]
        return [other if self.kind in WRONG_REGISTER else own, np.zeros_like(own), other]


def from_mail(source: LabelledMail) -> Example:
    texts = [sentence.text for sentence in source.sentences]
    example = Example("good", Mail(addressee=source.addressee, sentences=texts), source)
    return _with_labels(example, source.sentences)


def from_sentence(source: LabelledSentence) -> Example:
    return _with_labels(Example("frank", Mail(sentences=[source.text])), [source])


def from_counterexamples(sources: Iterable[Counterexample]) -> list[Example]:
    examples = [
        Example(s.kind, extract(s.text) if s.role_pair else Mail(sentences=[s.text]), s)
        for s in sources
    ]
    return [example for example in examples if example.texts]


def _with_labels(example: Example, sentences: Sequence[LabelledSentence]) -> Example:
    for row, sentence in enumerate(sentences):
        # Every sentence does something, so an empty list is a missing label.
        if sentence.functions:
            example.by_head["functions"][row] = _marks(Function, *sentence.functions)
        if sentence.moves:
            example.by_head["moves"][row] = _marks(Move, *sentence.moves)
    return example


def _marks(tags: type[Tag], *own: Tag) -> Vector:
    return np.array([tag in own for tag in tags], dtype=np.float32)


def _teach_mail(example: Example, pair: RolePair) -> None:
    kind, purpose = example.kind, example.purpose
    if kind in NO_MAIL:
        example.teach(kind, 1)
        return
    for head in NO_MAIL:
        example.teach(head, 0)
    example.teach("stock", kind == "stock")
    _teach_register(example, pair)
    if purpose and kind in (*GOOD, *WRONG_REGISTER):
        example.teach("purpose", _marks(Purpose, purpose))
    if purpose and kind == "purpose_missed":
        example.teach("purpose", 0, purpose.position)
    if kind != "purpose_missed":
        backwards = kind == "reversed"
        example.teach("reversed_standing", backwards, pair.standing.position)
        example.teach("reversed_reply", backwards, int(bool(example.situation.quote)))
        if purpose:
            example.teach("reversed_purpose", backwards, purpose.position)


def _teach_register(example: Example, pair: RolePair) -> None:
    kind = example.kind
    example.teach("rough", kind == "rough")
    example.teach("stiff", kind == "stiff")
    # Only a mail to a superior shows what is too casual for one.
    if pair.standing is Standing.UPWARD and kind != "reversed":
        example.teach("casual", kind in ("casual", "rough"))
    if kind in WRONG_REGISTER:
        example.teach("standing", 0, pair.standing.position)
        example.teach("role_pair", 0, pair.position)
    # A line or two could go to almost anyone.
    elif kind == "good":
        example.teach("standing", _marks(Standing, pair.standing))
        example.teach("role_pair", _marks(RolePair, pair))
