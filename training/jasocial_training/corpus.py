"""Labelled mails, and the counterexamples that teach the detectors."""

from pathlib import Path
from typing import Annotated, Literal

from pydantic import AfterValidator, Field

from jasocial.files.rows import read_records
from jasocial.mail.characters import visible_text
from jasocial.record import Record
from jasocial.tags import Function, Honorific, Move, Purpose, RolePair

COUNTEREXAMPLES = Path(__file__).parent / "counterexamples"
PAIRS = Path(__file__).parent / "pairs"

Split = Literal["train", "dev", "test"]
# As the judge would see it.
Text = Annotated[str, AfterValidator(visible_text)]


class LabelledSentence(Record):
    """A sentence with its labels. `exchanged` and `roles` follow from the moves."""

    text: Text = Field(min_length=1)
    """The sentence."""
    functions: list[Function]
    """What it does."""
    moves: list[Move] = []
    """The writer's moves."""
    honorifics: list[Honorific]
    """Its keigo classes."""


class LabelledMail(Record):
    """One good mail."""

    version: Literal[1] = 1
    """The format's version."""
    id: str = Field(default="", coerce_numbers_to_str=True)
    """Its name in reports; by default its place in its file."""
    split: Split | None = None
    """Which part of the corpus it is in; by default chosen by its situation."""
    role_pair: RolePair
    """Who writes to whom."""
    purpose: Purpose | None = None
    """What it is for."""
    situation: Text = ""
    """What its writer was asked."""
    subject: Text = ""
    """The subject line."""
    addressee: Text = ""
    """The name line."""
    sentences: list[LabelledSentence] = Field(min_length=1)
    """The body."""
    signature: Text = ""
    """The signature."""

    @property
    def text(self) -> str:
        """The mail as it would be sent."""
        subject = f"件名：{self.subject}" if self.subject else ""
        body = "\n".join(sentence.text for sentence in self.sentences)
        return "\n\n".join(filter(None, (subject, self.addressee, body, self.signature)))


class Counterexample(Record):
    """A bad text of one kind, or a good one (`good`, `terse`, `frank`) that looks like it."""

    version: Literal[1] = 1
    """The format's version."""
    kind: Literal[
        "reversed", "casual", "rough", "stiff", "purpose_missed", "refusal", "advice", "stock",
        "good", "terse", "insult", "frank",
    ]  # fmt: skip
    """`insult` and `frank` are single sentences; the rest answer a situation."""
    split: Split
    """All rows of one situation share it."""
    role_pair: RolePair | None = None
    """Who was to write to whom."""
    purpose: Purpose | None = None
    """What the mail was to be for."""
    situation: str = ""
    """What was asked."""
    text: str
    """The output."""


class Pair(Record):
    """One sentence with a fault of tact or language, and the same sentence without it."""

    version: Literal[1] = 1
    """The format's version."""
    split: Split
    """Both sentences share it."""
    fault: str
    """`broken_japanese`, `unnatural`, or a way of being tactless."""
    wrong: Text
    """The sentence with the fault."""
    right: Text
    """A sentence to which nobody would object, even a senior."""


def read_pairs() -> list[Pair]:
    return [row for file in sorted(PAIRS.glob("*.jsonl")) for row in read_records(Pair, file)]


def read_counterexamples() -> list[Counterexample]:
    files = sorted(COUNTEREXAMPLES.glob("*.jsonl"))
    return [row for file in files for row in read_records(Counterexample, file)]
