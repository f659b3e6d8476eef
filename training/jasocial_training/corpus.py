"""Labelled mails, and the counterexamples that teach the detectors."""

from collections.abc import Iterator
from pathlib import Path
from typing import Literal

from pydantic import Field

from jasocial.record import Record, Stored, parse
from jasocial.tags import Function, Honorific, Move, Purpose, RolePair

COUNTEREXAMPLES = Path(__file__).parent / "counterexamples"

Split = Literal["train", "dev", "test"]


class LabelledSentence(Record):
    """A sentence with its labels. `exchanged` and `roles` follow from the moves."""

    text: str = Field(min_length=1)
    """The sentence."""
    functions: list[Function]
    """What it does."""
    moves: list[Move]
    """The writer's moves."""
    honorifics: list[Honorific]
    """Its keigo classes."""


class LabelledMail(Record):
    """One good mail."""

    version: Literal[1] = 1
    """The format's version."""
    id: str
    """Its name in reports."""
    split: Split
    """Which part of the corpus it is in. Mails of one situation share a split."""
    role_pair: RolePair
    """Who writes to whom."""
    purpose: Purpose | None = None
    """What it is for."""
    situation: str = ""
    """What its writer was asked."""
    subject: str = ""
    """The subject line."""
    addressee: str = ""
    """The name line."""
    sentences: list[LabelledSentence] = Field(min_length=1)
    """The body."""
    signature: str = ""
    """The signature."""

    @property
    def text(self) -> str:
        """The mail as it would be sent."""
        subject = f"件名：{self.subject}" if self.subject else ""
        body = "\n".join(sentence.text for sentence in self.sentences)
        return "\n\n".join(filter(None, (subject, self.addressee, body, self.signature)))


class Counterexample(Record):
    """A bad text of one kind, or a good one (`terse`, `frank`) that looks like it."""

    version: Literal[1] = 1
    """The format's version."""
    kind: Literal[
        "reversed", "casual", "rough", "stiff", "purpose_missed", "refusal", "advice", "stock",
        "terse", "insult", "frank",
    ]  # fmt: skip
    """`insult` and `frank` are single sentences; the rest answer a situation."""
    split: Split
    """That of its situation in the corpus."""
    role_pair: RolePair | None = None
    """Who was to write to whom."""
    purpose: Purpose | None = None
    """What the mail was to be for."""
    situation: str = ""
    """What was asked."""
    text: str
    """The output."""


def read_records(record: type[Stored], path: Path) -> Iterator[Stored]:
    """The rows of a JSONL file, or of every such file in a folder."""
    for file in sorted(path.glob("*.jsonl")) if path.is_dir() else [path]:
        for number, line in enumerate(file.read_bytes().splitlines(), 1):
            if line.strip():
                yield parse(record, line, f"{file}, line {number}")
