"""Sentences that are broken, or that read as a translation."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from jasocial.findings.finding import Finding
from jasocial.findings.language.grammar import Grammar
from jasocial.findings.language.rules import broken_rules
from jasocial.layers.heads import Heads
from jasocial.layers.honorific.quotation import own_words
from jasocial.layers.reading import EncodedReading
from jasocial.tags import Kind, Standing

# A line with less kana is a heading, a name or an item, and has no grammar to break.
PROSE = re.compile("[ぁ-ん].*[ぁ-ん].*[ぁ-ん]")
# The network is sure of the place to within this many words.
NEAR = 2
# The detector's threshold is set on the corpus's own writers. Others join words in more ways.
OTHER_WRITERS = 0.4


class Break(NamedTuple):
    """Where a sentence is likeliest to be broken."""

    evidence: list[float]
    start: int
    end: int


def weakest_place(reading: EncodedReading, index: int, grammar: Grammar) -> Break | None:
    """What the writer quotes is not the writer's grammar."""
    tokens = reading.tokens[index]
    own = {word.start for word in own_words(tokens)}
    places = [place for place, token in enumerate(tokens) if token.start in own]
    if not places or not PROSE.search(reading.mail.sentences[index]):
        return None
    logits = grammar.breaks(tokens)
    worst = places[logits[places].argmax()]
    near = tokens[max(0, worst - NEAR) : worst + NEAR + 1]
    evidence = [float(logits[worst]), reading.logits["broken"][index].item()]
    return Break(evidence, near[0].start, near[-1].end)


def find_bad_wording(
    reading: EncodedReading, standing: Standing, grammar: Grammar, heads: Heads
) -> Iterator[Finding]:
    for index, text in enumerate(reading.mail.sentences):
        if fault := next(broken_rules(reading.tokens[index]), None):
            yield Finding.of(
                Kind.BROKEN_JAPANESE,
                standing,
                rule=f"language.{fault.rule.id}",
                sentence=index,
                text=text[fault.start : fault.end],
                start=fault.start,
                end=fault.end,
                suggestion=fault.rule.advice,
                why_en=fault.rule.why_en,
                why_ja=fault.rule.why_ja,
            )
        elif (place := weakest_place(reading, index, grammar)) is None:
            continue
        elif heads.fires("broken_japanese", place.evidence, margin=OTHER_WRITERS):
            yield Finding.of(
                Kind.BROKEN_JAPANESE,
                standing,
                rule="language.broken",
                sentence=index,
                text=text[place.start : place.end],
                start=place.start,
                end=place.end,
                suggestion="助詞、動詞の自他、活用と語尾のつながりを確かめて書き直す",
                why_en="A particle, the voice or an ending is wrong here.",
                why_ja="助詞、態、または活用が誤っています。",
            )
        elif reading.logits["unnatural"][index] > 0:
            yield Finding.of(
                Kind.UNNATURAL,
                standing,
                rule="language.translationese",
                sentence=index,
                text=text,
                start=0,
                end=len(text),
                suggestion="要らない主語や直訳の言い回しを除き、日本語のメールの言い方にする",
                why_en="It reads as a word-for-word translation.",
                why_ja="外国語を直訳したような文です。",
            )
