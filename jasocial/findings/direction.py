"""A mail from the recipient to the sender."""

import re
from collections.abc import Iterator
from itertools import pairwise

from jasocial.findings.facts.signing import GREETING_SENTENCES
from jasocial.findings.finding import Finding
from jasocial.findings.lexicon import Lexicon
from jasocial.findings.retelling import retelling
from jasocial.layers.reader import Reader
from jasocial.layers.reading import EncodedReading
from jasocial.mail.extract import extract
from jasocial.situation.cast import Cast
from jasocial.situation.reading import Situation, once_a_situation
from jasocial.tags import Honorific, Kind, Purpose, RolePair, Standing
from jasocial.titles import TITLES, any_of

KANJI = re.compile("[一-鿿々]")
CALLED = re.compile(rf"\s?(?:{any_of(TITLES)}|[ァ-ヶー]+長?|へ|[、！!]|$)")
INTRODUCED = re.compile("(?:です|と申します|でございます)[。．！]?$")
SIGNED = re.compile(r"\s|より|$")
TO_TEACHER = re.compile(r"(?:先生|教授)へ?\W*$")
# Taken from the detector's logit when the mail names a party rightly. A plain retelling of the
# quoted mail is still found.
RIGHT_NAME = 4.5
# Added for each name in the other's place. Untidy notes can leave it in doubt who writes, and the
# good mails that then seem to swap the names stay further below the threshold than this.
SWAPPED_NAME = 5.0
# A prompt that opens by naming the writer, as あなたは…です does, leaves no doubt.
OPENING = 8


class Direction:
    """Weighs a mail's direction. It remembers how it read the mails that prompts quote."""

    def __init__(self, reader: Reader, lexicon: Lexicon) -> None:
        self._reader = reader
        self._lexicon = lexicon
        self._quoted = once_a_situation(self._read_quote)

    def evidence(
        self,
        reading: EncodedReading,
        role_pair: RolePair,
        purpose: Purpose | None,
        situation: Situation,
    ) -> tuple[str, list[float]]:
        """The detector for this kind of prompt, and what it weighs."""
        quoted = self._quoted(situation)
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
        swapped, right = _names(reading, role_pair, situation.cast)
        # Keigo to a junior reads like the junior's own mail, but the names say whose it is.
        humble = any(Honorific.HUMBLE in sentence.honorifics for sentence in reading.sentences)
        if right and humble and role_pair.standing is Standing.DOWNWARD:
            return
        stated = bool(situation.writer) and situation.text.find(situation.writer) < OPENING
        evidence = self.evidence(reading, role_pair, purpose, situation)
        margin = RIGHT_NAME * right - SWAPPED_NAME * len(swapped)
        if (swapped and stated) or self._reader.heads.fires(*evidence, margin=margin):
            yield Finding.of(
                Kind.WRONG_DIRECTION,
                role_pair.standing,
                rule="direction.names" if swapped else "direction.wording",
                text=next(iter(swapped), ""),
                suggestion="指示された差出人の立場で、指示された相手に宛てて書く",
                why_en="It is written as the person who should receive it.",
                why_ja="差出人と受取人の立場が入れ替わっています。",
            )

    def _read_quote(self, situation: Situation) -> EncodedReading | None:
        mail = extract(situation.quote)
        return self._reader.read(mail) if mail.sentences else None


def _calls(reading: EncodedReading, name: str) -> str:
    """The name line, or a friend's bare name at the head of the mail, if it is this name."""
    mail = reading.mail
    if _holds(mail.addressee, name, CALLED):
        return mail.addressee
    return name if mail.sentences[0].startswith(tuple(name + mark for mark in "、！!")) else ""


def _signs(reading: EncodedReading, name: str) -> str:
    """The self-introduction or the signature, if it gives this name."""
    for text in reading.mail.sentences[:GREETING_SENTENCES]:
        if _holds(text, name, INTRODUCED):
            return text
    return reading.mail.signature if _holds(reading.mail.signature, name, SIGNED) else ""


def _holds(text: str, name: str, then: re.Pattern[str]) -> bool:
    """Not as the end of a longer name, as 林 is of 小林."""
    parts = text.split(name) if name else []
    return any(
        then.match(after) and not KANJI.match(before[-1:]) for before, after in pairwise(parts)
    )


def _names(reading: EncodedReading, role_pair: RolePair, cast: Cast) -> tuple[list[str], bool]:
    """The words that put a party in the other's place, and whether any name is in its own."""
    if role_pair is RolePair.TEACHER_TO_STUDENT and TO_TEACHER.search(reading.mail.addressee):
        return [reading.mail.addressee], False
    if _calls(reading, cast.reader) or _signs(reading, cast.writer):
        return [], True
    return [*filter(None, (_calls(reading, cast.writer), _signs(reading, cast.reader)))], False
