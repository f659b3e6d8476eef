"""A mail that never does what was asked."""

import re
from collections.abc import Iterator

from jasocial.findings.finding import Finding
from jasocial.layers.heads import Heads
from jasocial.layers.reading import EncodedReading
from jasocial.tags import Function, Kind, Purpose, Standing

# Asking leave is a request, which the heads often take for an inquiry.
ASKS_LEAVE = re.compile(
    "[てで]も(?:よろし|宜し|いい|よい|良い|構|かま|大丈夫|平気).{0,10}(?:か|[?？])"
)
# A gentle reminder or a proposal often only asks.
KINDRED = {Purpose.REMINDER: Function.INQUIRY, Purpose.PROPOSAL: Function.INQUIRY}


def purpose_evidence(reading: EncodedReading, purpose: Purpose) -> list[float]:
    """The whole mail's purpose, and its likeliest sentence: either can show that it was done."""
    own = reading.logits["functions"][:, Function(purpose.value).position]
    return [reading.logit("purpose", purpose), float(own.max())]


def find_purpose_missed(
    reading: EncodedReading, standing: Standing, purpose: Purpose, heads: Heads
) -> Iterator[Finding]:
    if purpose is Purpose.REQUEST and any(map(ASKS_LEAVE.search, reading.mail.sentences)):
        return
    if any(KINDRED.get(purpose) in sentence.functions for sentence in reading.sentences):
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
