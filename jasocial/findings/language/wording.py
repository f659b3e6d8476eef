"""Sentences that are broken, or that read as a translation."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from jasocial.findings.finding import Finding
from jasocial.findings.language.grammar import Grammar
from jasocial.findings.language.rules import Parsed, broken_rules
from jasocial.layers.encoder import Vector
from jasocial.layers.heads import Heads
from jasocial.layers.honorific.pattern import Slot
from jasocial.layers.honorific.quotation import own_words
from jasocial.layers.reading import EncodedReading
from jasocial.morphology import Token
from jasocial.tags import Kind, Standing

# A line with less kana is a heading, a name or an item, and has no grammar to break.
PROSE = re.compile("[ぁ-ん].*[ぁ-ん].*[ぁ-ん]")
# The network is sure of the place to within this many words.
NEAR = 2
# The network's logit from which a doubtful word is broken, and from which it is sure of any.
DOUBTED, UNDOUBTED = 2.5, 7.0
# The detector's threshold is set on the corpus's own writers. Others join words in more ways.
OTHER_WRITERS, IF_UNSURE = 0.7, 1.3
# Two thirds of good sentences are below this logit of the encoder's, and are spared the network.
SOUND = -4.0
# Topics, の and へ attach to almost anything, so the network's surprise at them means nothing.
LOOSE = Slot("#係助詞|#副助詞|#終助詞|#補助記号|'の|'へ")
# Spelling out who is meant is the mark of a translation. Without it the head must be surer.
PRONOUN, PRONOUNLESS = Slot("私|僕|我々|貴方|彼|彼女|其れ|自分"), 1.2


class Break(NamedTuple):
    """Where a sentence is likeliest to be broken."""

    evidence: list[float]
    start: int
    end: int


def weakest_place(reading: EncodedReading, index: int, grammar: Grammar) -> Break | None:
    """What the writer quotes is not the writer's grammar."""
    tokens = reading.tokens[index]
    if not (own := own_words(tokens)) or not PROSE.search(reading.mail.sentences[index]):
        return None
    return _weakest(own, tokens, grammar.breaks(tokens), reading.logits["broken"][index].item())


def _weakest(among: Sequence[Token], tokens: Sequence[Token], logits: Vector, head: float) -> Break:
    starts = {word.start for word in among}
    places = [place for place, token in enumerate(tokens) if token.start in starts]
    worst = places[logits[places].argmax()]
    near = tokens[max(0, worst - NEAR) : worst + NEAR + 1]
    return Break([float(logits[worst]), head], near[0].start, near[-1].end)


def _learned_break(
    reading: EncodedReading, index: int, sentence: Parsed, grammar: Grammar, heads: Heads
) -> Break | None:
    """The network needs a second witness: a doubt of the frames, or the encoder's head."""
    tokens, head = reading.tokens[index], reading.logits["broken"][index].item()
    doubted = sentence.doubts()
    if not (doubted or (head > SOUND and sentence.clauses)):
        return None
    logits = grammar.breaks(tokens)
    if doubted and (place := _weakest(doubted, tokens, logits, head)).evidence[0] > DOUBTED:
        return place
    if head <= SOUND or not (joints := [word for word in sentence.words if word not in LOOSE]):
        return None
    place = _weakest(joints, tokens, logits, head)
    margin = OTHER_WRITERS if place.evidence[0] > UNDOUBTED else IF_UNSURE
    return place if heads.fires("broken_japanese", place.evidence, margin=margin) else None


def _is_translationese(logit: float, sentence: Parsed) -> bool:
    return logit > PRONOUNLESS or (logit > 0 and any(word in PRONOUN for word in sentence.words))


def find_bad_wording(
    reading: EncodedReading, standing: Standing, grammar: Grammar, heads: Heads
) -> Iterator[Finding]:
    for index, text in enumerate(reading.mail.sentences):
        sentence = Parsed(reading.tokens[index])
        if fault := next(broken_rules(sentence), None):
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
        elif not PROSE.search("".join([word.surface for word in sentence.words])):
            continue
        elif place := _learned_break(reading, index, sentence, grammar, heads):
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
        elif _is_translationese(reading.logits["unnatural"][index].item(), sentence):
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
