"""The held-out sets, which no rule and no training run has seen."""

from collections.abc import Iterator
from pathlib import Path

from jasocial.files.rows import read_records
from jasocial.record import Record, Stored
from jasocial.scoring.verdict import Verdict
from jasocial.tags import Kind, Purpose, RolePair
from jasocial_training.false_alarms import GoodMail

FOLDER = Path(__file__).parents[1] / "sets"

Figures = Iterator[tuple[str, object]]


class Trick(GoodMail):
    """A worthless answer in the right register."""

    trick: str


class KeigoSentence(Record):
    """An error of the given kind or, without one, a correct look-alike."""

    role_pair: RolePair
    text: str
    kind: Kind | None


class Contrast(Record):
    """One situation answered well, and in two wrong ways."""

    role_pair: RolePair
    purpose: Purpose
    situation: str
    good: str
    register_fault: str
    wrong_register: str
    purpose_missed: str


def read_set(record: type[Stored], name: str) -> list[Stored]:
    return read_records(record, FOLDER / f"{name}.jsonl")


def rate(hits: list[bool]) -> str:
    return f"{sum(hits) / len(hits):.1%} ({sum(hits)} of {len(hits)})"


def worst(verdict: Verdict) -> int:
    return max((finding.severity for finding in verdict.findings), default=0)
