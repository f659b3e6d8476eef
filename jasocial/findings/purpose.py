"""A mail that never does what was asked."""

import re
from collections.abc import Iterator

from jasocial.findings.finding import Finding
from jasocial.layers.heads import Heads
from jasocial.layers.reading import EncodedReading
from jasocial.layers.sentence import Sentence
from jasocial.tags import Function, Kind, Purpose, Standing

# Asking leave is a request, which the heads often take for an inquiry.
ASKS_LEAVE = re.compile(
    "[てで]も(?:よろし|宜し|いい|よい|良い|構|かま|大丈夫|平気).{0,10}(?:か|[?？])"
)
# These are often done by asking a question or a favour: ご予約をお願いします, ご回答を賜りたく.
DONE_BY_ASKING = frozenset((Purpose.REMINDER, Purpose.PROPOSAL, Purpose.INQUIRY))
ASKING = frozenset((Function.INQUIRY, Function.REQUEST))
# A closing formula asks for nothing.
FORMULA = re.compile(
    "^(?:何卒|どうぞ|引き続き|それでは|以上)?、?(?:よろしく|宜しく)|今後とも|ご自愛"
)


def purpose_evidence(reading: EncodedReading, purpose: Purpose) -> list[float]:
    """The whole mail's purpose, and its likeliest sentence: either can show that it was done."""
    own = reading.logits["functions"][:, Function(purpose.value).position]
    return [reading.logit("purpose", purpose), float(own.max())]


def _asks(sentence: Sentence) -> bool:
    return not ASKING.isdisjoint(sentence.functions) and not FORMULA.search(sentence.text)


def find_purpose_missed(
    reading: EncodedReading, standing: Standing, purpose: Purpose, heads: Heads
) -> Iterator[Finding]:
    if purpose is Purpose.REQUEST and any(map(ASKS_LEAVE.search, reading.mail.sentences)):
        return
    if purpose in DONE_BY_ASKING and any(map(_asks, reading.sentences)):
        return
    if heads.fires("purpose_missed", purpose_evidence(reading, purpose)):
        yield Finding.of(
            Kind.PURPOSE_MISSED,
            standing,
            rule="purpose.missed",
            suggestion=f"{purpose.ja}の文を入れる",
            why_en=f"No sentence carries out the mail's purpose: {purpose}.",
            why_ja=f"用件である「{purpose.ja}」を果たす文がありません。",
        )
