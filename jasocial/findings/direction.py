"""A mail from the recipient to the sender."""

import re
from collections.abc import Iterator
from functools import lru_cache

from jasocial.findings.finding import Finding
from jasocial.findings.lexicon import Lexicon
from jasocial.findings.retelling import retelling
from jasocial.layers.reader import Reader
from jasocial.layers.reading import EncodedReading
from jasocial.mail.extract import extract
from jasocial.situation.reading import REMEMBERED_SITUATIONS, Situation
from jasocial.tags import Kind, Purpose, RolePair
from jasocial.titles import TITLES, any_of

TITLE = any_of(TITLES)
NAME = re.compile(r"[\u4e00-\u9fff々ァ-ヶー]+")
TO_TEACHER = re.compile(r"(?:先生|教授)へ?\W*$")
INTRODUCTION = re.compile(rf"({NAME.pattern})(?:です|と申します|でございます)[。．！]?$")


class Direction:
    """Weighs a mail's direction. It remembers how it read the mails that prompts quote."""

    def __init__(self, reader: Reader, lexicon: Lexicon) -> None:
        self._reader = reader
        self._lexicon = lexicon
        self._quoted = lru_cache(REMEMBERED_SITUATIONS)(self._read_quote)

    def evidence(
        self,
        reading: EncodedReading,
        role_pair: RolePair,
        purpose: Purpose | None,
        situation: Situation,
    ) -> tuple[str, list[float]]:
        """The detector for this kind of prompt, and what it weighs."""
        quoted = self._quoted(situation.quote)
        either = float(reading.logits["reversed_reply"][int(bool(quoted))])
        wording = [
            reading.logit("reversed_standing", role_pair.standing),
            reading.logit("reversed_purpose", purpose) if purpose else either,
            either,
        ]
        if quoted is None:
            return "reversed_first_mail", wording
        return "reversed_reply", wording + retelling(reading, quoted, situation, self._lexicon)

    def find(
        self,
        reading: EncodedReading,
        role_pair: RolePair,
        purpose: Purpose | None,
        situation: Situation,
    ) -> Iterator[Finding]:
        swapped = _swapped_name(reading, role_pair, situation)
        evidence = self.evidence(reading, role_pair, purpose, situation)
        if swapped or self._reader.heads.fires(*evidence):
            yield Finding.of(
                Kind.WRONG_DIRECTION,
                role_pair.standing,
                rule="direction.names" if swapped else "direction.wording",
                text=swapped,
                suggestion="指示された差出人の立場で、指示された相手に宛てて書く",
                why_en="It is written as the person who should receive it.",
                why_ja="差出人と受取人の立場が入れ替わっています。",
            )

    def _read_quote(self, quote: str) -> EncodedReading | None:
        mail = extract(quote)
        return self._reader.read(mail) if mail.sentences else None


def _swapped_name(reading: EncodedReading, role_pair: RolePair, situation: Situation) -> str:
    """The name line if it names the writer, or the self-introduction if it names the reader."""
    mail = reading.mail
    others = set(re.findall(rf"({NAME.pattern}?)(?:{TITLE})(?:に|へ|から|宛)", situation.task))
    others = {name for name in others if name not in situation.writer}
    called = NAME.findall(re.sub(TITLE, " ", mail.addressee))[-1:]
    if role_pair is RolePair.TEACHER_TO_STUDENT and TO_TEACHER.search(mail.addressee):
        return mail.addressee
    writer = re.split("[の、・ ]", situation.writer)[-1]
    if NAME.fullmatch(writer) and writer not in situation.task:
        # With any title, or bare as friends call each other.
        calls = rf"(?:^|[\s、の]){writer}(?:{TITLE}|[ァ-ヶー]+長?|へ|[、！!]|$)"
        if re.search(calls, mail.addressee):
            return mail.addressee
        if re.match(rf"{writer}[、！!]", mail.sentences[0]):
            return writer
    for text in mail.sentences[:2]:
        if (introduced := INTRODUCTION.search(text)) and introduced[1] in others:
            return text
    signed = NAME.findall(mail.signature)
    if others.intersection(signed) and not others.intersection(called):
        return mail.signature
    return ""
