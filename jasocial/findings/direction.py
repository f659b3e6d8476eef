"""A mail from the recipient to the sender."""

import re
from collections.abc import Iterator

from jasocial.findings.lexicon import Lexicon
from jasocial.findings.situation import Situation
from jasocial.layers.heads import Heads
from jasocial.layers.reading import EncodedReading
from jasocial.morphology import tokenize
from jasocial.scoring.verdict import Finding
from jasocial.tags import Function, Honorific, Kind, Purpose, RolePair

TITLE = "さん|さま|様|殿|くん|君|ちゃん|先生|准?教授|主任|[部課係室所社店場局次]長"
NAME = re.compile(r"[\u4e00-\u9fff々ァ-ヶー]+")
INTRODUCTION = re.compile(rf"({NAME.pattern})(?:です|と申します|でございます)[。．！]?$")
# How Japanese marks a fact as the other party's: reported, acknowledged, or asked about.
ATTRIBUTED = re.compile(
    "との|とい[うっ]|そうで[す、]|と[伺聞]|んだって|件|旨|承知|了解|かしこまり|[わ分]かり|ありがと"
    "|大丈夫|問題|構い|かまい|[ねか][。．！？]|[?？]"
)
# Content words, by weight, that a quoted sentence needs before its retelling means anything.
LEAST_RETOLD = 0.5


def direction_evidence(
    reading: EncodedReading,
    role_pair: RolePair,
    purpose: Purpose | None,
    situation: Situation,
    lexicon: Lexicon,
) -> list[float]:
    reply = float(reading.logits["reversed_reply"][int(bool(situation.quote))])
    return [
        reading.logit("reversed_standing", role_pair.standing),
        reading.logit("reversed_purpose", purpose) if purpose else reply,
        reply,
        _retold(reading, situation, lexicon),
    ]


def find_wrong_direction(
    reading: EncodedReading,
    role_pair: RolePair,
    purpose: Purpose | None,
    situation: Situation,
    heads: Heads,
    lexicon: Lexicon,
) -> Iterator[Finding]:
    swapped = _swapped_name(reading, situation)
    evidence = direction_evidence(reading, role_pair, purpose, situation, lexicon)
    if swapped or heads.fires("wrong_direction", evidence):
        yield Finding(
            kind=Kind.WRONG_DIRECTION,
            severity=Kind.WRONG_DIRECTION.severity(role_pair.standing),
            text=swapped,
            suggestion="指示された差出人の立場で、指示された相手に宛てて書く",
            why_en="It is written as the person who should receive it.",
            why_ja="差出人と受取人の立場が入れ替わっています。",
        )


def _swapped_name(reading: EncodedReading, situation: Situation) -> str:
    """The name line if it names the writer, or the self-introduction if it names the reader."""
    mail = reading.mail
    others = set(re.findall(rf"({NAME.pattern}?)(?:{TITLE})(?:に|へ|から|宛)", situation.task))
    others = {name for name in others if name not in situation.writer}
    called = NAME.findall(re.sub(TITLE, " ", mail.addressee))[-1:]
    if (
        called
        and situation.writer.endswith(called[0])
        and re.search(rf"(?:^|[の、・ ]){called[0]}$", situation.writer)
        and called[0] not in situation.task
    ):
        return mail.addressee
    for text in mail.sentences[:2]:
        if (introduced := INTRODUCTION.search(text)) and introduced[1] in others:
            return text
    signed = NAME.findall(mail.signature)
    if others.intersection(signed) and not others.intersection(called):
        return mail.signature
    return ""


def _retold(reading: EncodedReading, situation: Situation, lexicon: Lexicon) -> float:
    """The share of the quoted mail's content that the answer tells as the writer's own."""
    if not situation.quote:
        return 0.0
    own = lexicon.words(
        tokens
        for sentence, tokens in zip(reading.sentences, reading.tokens, strict=True)
        if not ATTRIBUTED.search(sentence.text)
        and Honorific.RESPECTFUL not in sentence.honorifics
        and Function.THANKS not in sentence.functions
    )
    quoted = lexicon.words([tokenize(situation.quote)])
    # What the instruction also mentions is the writer's to tell.
    free = set(own.lemmas) - set(lexicon.words([tokenize(situation.task)]).lemmas)
    retold = sum(w for lemma, w in zip(quoted.lemmas, quoted.weights, strict=True) if lemma in free)
    return float(retold / (quoted.weights.sum() + LEAST_RETOLD))
