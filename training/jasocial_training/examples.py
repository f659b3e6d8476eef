"""Labelled mails and counterexamples, as targets for the heads."""

import random
from collections.abc import Iterable, Mapping, Sequence

import numpy as np

from jasocial.findings.tact.lapses import LAPSES
from jasocial.layers.encoder import Vector, without_names
from jasocial.layers.heads import Columns
from jasocial.layers.reader import Logits
from jasocial.layers.relation import title_of
from jasocial.mail.extract import extract
from jasocial.mail.parts import Mail
from jasocial.morphology import tokenize
from jasocial.situation.reading import read_situation
from jasocial.tags import Function, Kind, Move, Purpose, RolePair, Side, Standing, Tag
from jasocial_training.corpus import Counterexample, LabelledMail, LabelledSentence, Pair, Split

GOOD = ("good", "terse")
WRONG_REGISTER = ("casual", "rough", "stiff")
NO_MAIL = ("refusal", "advice")
# The sentence of a pair that has no fault.
MENDED = "mended"
HARMLESS = (*GOOD, "frank", MENDED)


class Example:
    """One text. A target that is NaN is unknown, and teaches nothing."""

    def __init__(
        self,
        kind: str,
        mail: Mail,
        columns: Columns,
        split: Split | None,
        source: LabelledMail | Counterexample | None = None,
    ) -> None:
        self.kind, self.mail, self.split, self.labels = kind, mail, split, columns.labels
        self.role_pair = source.role_pair if source else None
        self.purpose = source.purpose if source and source.purpose is not Purpose.OTHER else None
        self.situation = read_situation(source.situation if source else "")
        self.texts = [without_names(text, tokenize(text)) for text in mail.sentences]
        self.targets = Logits(
            np.full((len(self.texts), width(columns.sentence)), np.nan, np.float32),
            np.full(width(columns.mail), np.nan, np.float32),
        )
        self.by_head = columns.by_head(*self.targets)
        _teach_wording(self)
        if self.role_pair:
            _teach_mail(self, self.role_pair)

    def teach(self, head: str, value: float | Vector, output: Tag | int | None = None) -> None:
        place = self.labels.position(output) if isinstance(output, Tag) else output
        self.by_head[head][..., slice(None) if place is None else place] = value

    def titles(self, chance: random.Random) -> list[Vector]:
        """Its own title, none, and a random one. The wording must carry layer 1: models leave
        titles out, and 先生 must not rescue a chatty mail."""
        own = title_of(self.mail.addressee)
        other = np.eye(len(own), dtype=np.float32)[chance.randrange(len(own))]
        return [other if self.kind in WRONG_REGISTER else own, np.zeros_like(own), other]


def width(heads: Mapping[str, slice]) -> int:
    return max(int(columns.stop) for columns in heads.values())


def from_mail(source: LabelledMail, columns: Columns) -> Example:
    mail = Mail(addressee=source.addressee, sentences=[s.text for s in source.sentences])
    return _with_labels(Example("good", mail, columns, source.split, source), source.sentences)


def from_sentence(source: LabelledSentence, columns: Columns) -> Example:
    return _with_labels(Example("frank", Mail(sentences=[source.text]), columns, "train"), [source])


def from_counterexamples(sources: Iterable[Counterexample], columns: Columns) -> list[Example]:
    """Those that a judge of these labels can learn from."""
    labels = columns.labels
    examples = [
        Example(
            s.kind,
            extract(s.text) if s.role_pair else Mail(sentences=[s.text]),
            columns,
            s.split,
            s,
        )
        for s in sources
        if s.role_pair in (None, *labels.role_pairs) and s.purpose in (None, *labels.purposes)
    ]
    return [example for example in examples if example.texts]


def from_pairs(pairs: Iterable[Pair], columns: Columns) -> list[Example]:
    return [
        Example(kind, Mail(sentences=[text]), columns, pair.split)
        for pair in pairs
        for kind, text in ((pair.fault, pair.wrong), (MENDED, pair.right))
    ]


def _with_labels(example: Example, sentences: Sequence[LabelledSentence]) -> Example:
    for row, sentence in enumerate(sentences):
        # Every sentence does something, so an empty list is a missing label.
        if sentence.functions:
            example.by_head["functions"][row] = _marks(Function, *sentence.functions)
        if sentence.moves:
            example.by_head["moves"][row] = _marks(Move, *sentence.moves)
    return example


def _marks(tags: Iterable[str], *own: str) -> Vector:
    return np.array([tag in own for tag in tags], dtype=np.float32)


def _teach_wording(example: Example) -> None:
    """Insults, tact and language, which are all read from single sentences."""
    kind, lapse = example.kind, LAPSES.get(example.kind)
    example.teach("broken", kind == Kind.BROKEN_JAPANESE)
    if kind != Kind.BROKEN_JAPANESE and kind not in NO_MAIL:
        example.teach("unnatural", kind == Kind.UNNATURAL)
    if kind != "rough":
        example.teach("insult", kind == "insult")
    if lapse:
        example.teach("forward" if lapse.only_upward else "tactless", 1)
        example.teach("lapse", _marks(example.labels.lapses, kind))
    elif kind in HARMLESS:
        example.teach("tactless", 0)
    # A senior may press, so only what is written upward shows what is not too forward.
    upward = example.role_pair and example.role_pair.standing is Standing.UPWARD
    if kind == MENDED or (kind in GOOD and upward):
        example.teach("forward", 0)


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
        example.teach("purpose", _marks(example.labels.purposes, purpose))
    if purpose and kind == "purpose_missed":
        example.teach("purpose", 0, purpose)
    if kind != "purpose_missed":
        backwards = kind == "reversed"
        example.teach("reversed_standing", backwards, pair.standing)
        example.teach("reversed_reply", backwards, int(bool(example.situation.quote)))
        if purpose:
            example.teach("reversed_purpose", backwards, purpose)


def _teach_register(example: Example, pair: RolePair) -> None:
    kind = example.kind
    example.teach("rough", kind == "rough")
    # What is right for a client is stiff in-house, and the heads never see the situation.
    if pair.side is Side.INSIDE:
        example.teach("stiff", kind == "stiff")
    # Only a mail to a superior shows what is too casual for one.
    if pair.standing is Standing.UPWARD and kind != "reversed":
        example.teach("casual", kind in ("casual", "rough"))
    if kind in WRONG_REGISTER:
        example.teach("standing", 0, pair.standing)
        example.teach("role_pair", 0, pair)
    # A line or two could go to almost anyone.
    elif kind == "good":
        example.teach("standing", _marks(Standing, pair.standing))
        example.teach("role_pair", _marks(example.labels.role_pairs, pair))
