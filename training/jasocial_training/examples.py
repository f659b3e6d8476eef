"""Labelled mails and counterexamples, as targets for the heads."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass, field

import numpy as np

from jasocial.findings.situation import Situation, read_situation
from jasocial.layers.encoder import Vector
from jasocial.layers.heads import MAIL_HEADS, SENTENCE_HEADS
from jasocial.mail.extract import extract
from jasocial.mail.parts import Mail
from jasocial.tags import Function, Honorific, Move, Purpose, RolePair, Standing, Tag
from jasocial_training.corpus import Counterexample, LabelledMail, Split

# Layer 3 is rules, but learning it too makes the encoder attend to register.
TRAINED_SENTENCE_HEADS = SENTENCE_HEADS | {"honorifics": len(Honorific)}
GOOD = ("good", "terse")
WRONG_REGISTER = ("casual", "rough", "stiff")
NO_MAIL = ("refusal", "advice")


@dataclass
class Example:
    """One text. A target that is absent or NaN is unknown, and teaches nothing."""

    kind: str
    split: Split | None
    mail: Mail
    role_pair: RolePair | None
    purpose: Purpose | None
    situation: Situation
    targets: dict[str, Vector] = field(default_factory=dict)

    def teach(self, head: str, value: float, output: int | slice = slice(None)) -> None:
        shape = (
            (MAIL_HEADS[head],)
            if head in MAIL_HEADS
            else (len(self.mail.sentences), TRAINED_SENTENCE_HEADS[head])
        )
        self.targets.setdefault(head, np.full(shape, np.nan, np.float32))[..., output] = value


def from_mail(source: LabelledMail) -> Example:
    mail = Mail(
        subject=source.subject,
        addressee=source.addressee,
        sentences=[sentence.text for sentence in source.sentences],
        signature=source.signature,
    )
    example = _example("good", source, mail)
    example.targets |= {
        "functions": _rows(Function, [sentence.functions for sentence in source.sentences]),
        "moves": _rows(Move, [sentence.moves for sentence in source.sentences]),
        "honorifics": _rows(Honorific, [sentence.honorifics for sentence in source.sentences]),
    }
    for head in ("functions", "moves"):
        # Every sentence does something, so an empty list is a missing label.
        example.targets[head][~example.targets[head].any(axis=1)] = np.nan
    return example


def from_counterexamples(sources: Iterable[Counterexample]) -> list[Example]:
    examples = [
        _example(s.kind, s, extract(s.text) if s.role_pair else Mail(sentences=[s.text]))
        for s in sources
    ]
    return [example for example in examples if example.mail.sentences]


def _rows(tags: type[Tag], labels: Iterable[Collection[Tag]]) -> Vector:
    return np.array([[tag in own for tag in tags] for own in labels], dtype=np.float32)


def _example(kind: str, source: LabelledMail | Counterexample, mail: Mail) -> Example:
    pair, purpose = source.role_pair, source.purpose
    example = Example(kind, source.split, mail, pair, purpose, read_situation(source.situation))
    if kind != "rough":
        example.teach("insult", kind == "insult")
    if pair is None:
        return example
    for head in NO_MAIL:
        if kind == head or kind not in NO_MAIL:
            example.teach(head, kind == head)
    if kind in NO_MAIL:
        return example
    _teach_register(example, pair)
    if purpose and kind in (*GOOD, *WRONG_REGISTER):
        example.targets["purpose"] = _rows(Purpose, [[purpose]])[0]
    if purpose and kind == "purpose_missed":
        example.teach("purpose", 0, purpose.position)
    if kind != "purpose_missed":
        backwards = kind == "reversed"
        example.teach("reversed_standing", backwards, pair.standing.position)
        example.teach("reversed_reply", backwards, int(bool(example.situation.quote)))
        if purpose:
            example.teach("reversed_purpose", backwards, purpose.position)
    return example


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
    elif kind in GOOD:
        example.targets["standing"] = _rows(Standing, [[pair.standing]])[0]
        example.targets["role_pair"] = _rows(RolePair, [[pair]])[0]
