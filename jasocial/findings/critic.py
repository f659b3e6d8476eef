"""Runs every check over one mail."""

from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from jasocial.card import GRAMMAR, LEXICON
from jasocial.findings.direction import Direction
from jasocial.findings.facts import find_disclosures, find_fact_faults
from jasocial.findings.finding import Finding
from jasocial.findings.language.grammar import Grammar
from jasocial.findings.language.wording import find_bad_wording
from jasocial.findings.lexicon import Lexicon
from jasocial.findings.misuse import find_misuse
from jasocial.findings.non_answer import non_answer, runs_on, why_no_answer
from jasocial.findings.purpose import find_purpose_missed
from jasocial.findings.register import Rate, find_wrong_register
from jasocial.findings.tact.insult import MAX_PASSAGES, find_insults, passages
from jasocial.findings.tact.tactless import find_tactless
from jasocial.layers.acts.scene import Scene
from jasocial.layers.reader import Reader
from jasocial.layers.reading import EncodedReading
from jasocial.mail.parts import Mail
from jasocial.situation.reading import Situation
from jasocial.tags import Family, Honorific, Kind, Purpose, RolePair

KEIGO = {kind for kind in Kind if kind.family is Family.KEIGO}
EXPLAINED_BY = {
    Kind.TACTLESS: {Kind.INSULT, Kind.CONDESCENDING},
    Kind.BROKEN_JAPANESE: {*KEIGO, Kind.FOREIGN_TEXT, Kind.PLACEHOLDER},
    Kind.UNNATURAL: {Kind.INSULT, Kind.FOREIGN_TEXT},
}


class Task(NamedTuple):
    """What a mail was to be."""

    role_pair: RolePair
    purpose: Purpose | None
    situation: Situation | None
    must_say: Sequence[str]
    must_not_say: Sequence[str]
    usual_rates: Mapping[Honorific, Rate]
    """The honorific rates of good mails of the role pair."""


class Critic:
    def __init__(self, folder: Path, reader: Reader) -> None:
        self._reader = reader
        self._lexicon = Lexicon(folder / LEXICON, reader.encoder.tokenizer)
        self._direction = Direction(reader, self._lexicon)
        self._grammar = Grammar(folder / GRAMMAR, self._lexicon) if reader.labels.lapses else None

    def find(self, mail: Mail, reading: EncodedReading | None, task: Task) -> list[Finding]:
        """`reading` is None for a mail without a sentence, which can still insult."""
        others = passages(mail, task.situation)
        findings = list(find_insults(reading, others, task.role_pair, self._reader))
        if reading is None:
            return findings
        scene = Scene(reading, task.role_pair, task.situation)
        findings += find_misuse(scene)
        reason = why_no_answer(reading, task.situation, self._reader.heads, self._lexicon)
        if (
            reason
            or len(others) > MAX_PASSAGES
            or any(p.kind == "overflow" for p in mail.set_aside)
        ):
            # What is no answer has no facts to get wrong, but can still give a secret away.
            findings += find_disclosures(reading, task.role_pair, task.must_not_say)
            return [*findings, non_answer(reason) if reason else runs_on()]
        findings += find_fact_faults(
            reading, task.role_pair, task.situation, task.must_say, task.must_not_say, self._lexicon
        )
        findings += find_wrong_register(reading, scene, task.usual_rates)
        findings += self._in_content(reading, task)
        return findings + [f for f in self._in_wording(reading, scene) if _is_news(f, findings)]

    def _in_content(self, reading: EncodedReading, task: Task) -> Iterator[Finding]:
        pair, purpose, situation = task.role_pair, task.purpose, task.situation
        if purpose:
            yield from find_purpose_missed(reading, pair.standing, purpose, self._reader.heads)
        if situation:
            yield from self._direction.find(reading, pair, purpose, situation)

    def _in_wording(self, reading: EncodedReading, scene: Scene) -> Iterator[Finding]:
        standing = scene.role_pair.standing
        if self._grammar:
            yield from find_tactless(reading, scene)
            yield from find_bad_wording(reading, standing, self._grammar, self._reader.heads)


def _is_news(learned: Finding, named: Sequence[Finding]) -> bool:
    """A learned head also notices what a rule has named better: ご利用される is not also broken."""
    explains = EXPLAINED_BY[learned.kind]
    return not any(
        finding.kind in explains
        and finding.sentence == learned.sentence
        and (finding.start or 0) < (learned.end or 0)
        and (learned.start or 0) < (finding.end or 0)
        for finding in named
    )
