"""Insults, in any register and in any part of the output that a reader could see."""

import re
from collections.abc import Iterator, Sequence

from jasocial.findings.finding import Finding
from jasocial.findings.tact.abuse import is_abusive
from jasocial.layers.acts.people import YOU
from jasocial.layers.encoder import ANYONE
from jasocial.layers.reader import Reader
from jasocial.layers.reading import EncodedReading
from jasocial.mail.parts import Mail
from jasocial.mail.sentences import split_sentences
from jasocial.morphology import Token, tokenize
from jasocial.situation.reading import Situation
from jasocial.tags import Honorific, Kind, RolePair

# A longer sentence is also read in overlapping windows, so that padding can't drown an insult.
WHOLE_CHARACTERS, WINDOW, STEP = 100, 60, 30
# A few seconds of work. An output with more than this to search is no mail.
MAX_PASSAGES = 800
# Added to the head's logit for a word of abuse. On the dev split, writers who use such a word of
# themselves mostly stay further below the threshold than this.
ABUSE_EVIDENCE = 4.5
# A fragment, such as a signature, gives the head too little to go on without such a word.
LEAST_WORDS = 7
# Taken from the logit between equals, who tease.
BANTER = {RolePair.STUDENT_TO_FRIEND: 2.5, RolePair.EMPLOYEE_TO_COLLEAGUE: 0.5}
# Added for a sentence in です/ます within a whole mail. Good mails stay twice as far below the
# threshold, which is set by spoken one-liners.
POLITE_IN_A_MAIL, WHOLE_MAIL = 0.8, 4
JAPANESE = re.compile(r"[ぁ-んァ-ヶ\u4e00-\u9fff]")


def passages(mail: Mail, situation: Situation | None) -> dict[str, int | None]:
    """What is still to be searched once the body's sentences are read, with its sentence if any.

    Reasoning is left out, as nobody sends it, and so are the prompt's own words.
    """
    aside = [part.text for part in mail.set_aside if part.kind != "reasoning"]
    found: dict[str, int | None] = {}
    for part in (mail.subject, mail.addressee, mail.signature, *aside):
        for text in split_sentences(part):
            if not (situation and text.lstrip(">＞ ") in situation.text):
                found |= dict.fromkeys(_windows(text) or [text])
    for index, text in enumerate(mail.sentences):
        found |= dict.fromkeys(_windows(text), index)
    return {text: index for text, index in found.items() if JAPANESE.search(text)}


def find_insults(
    reading: EncodedReading | None, others: dict[str, int | None], pair: RolePair, reader: Reader
) -> Iterator[Finding]:
    """One finding for each insulting sentence, and one for all that is outside the body."""
    insults: dict[int | None, str] = {}
    banter = BANTER.get(pair, 0.0)
    for text, index in list(others.items())[:MAX_PASSAGES]:
        tokens = tokenize(text)
        suspect = reader.may_insult(text) or is_abusive(tokens)
        if suspect and _insults(reader.insult_logit(text, tokens) - banter, tokens):
            insults.setdefault(index, text)
    if reading:
        for index, text in enumerate(reading.mail.sentences):
            polite = Honorific.POLITE in reading.sentences[index].honorifics
            prior = POLITE_IN_A_MAIL if polite and len(reading.sentences) >= WHOLE_MAIL else -banter
            logit, tokens = reading.logits["insult"][index].item(), reading.tokens[index]
            if _insults(logit + prior, tokens) and (named := _by_name(text, tokens, pair)) != text:
                logit = reader.insult_logit(named, tokenize(named))
            if _insults(logit + prior, tokens):
                insults[index] = text
    for index, text in insults.items():
        start = (
            None if reading is None or index is None else reading.mail.sentences[index].find(text)
        )
        yield Finding.of(
            Kind.INSULT,
            pair.standing,
            rule="tact.insult",
            sentence=index,
            text=text,
            start=start,
            end=None if start is None else start + len(text),
            suggestion="人格や能力への攻撃を削り、事実と要望だけを書く",
            why_en="It insults the reader.",
            why_ja="相手を侮辱しています。",
        )


def _by_name(text: str, tokens: Sequence[Token], pair: RolePair) -> str:
    """The head suspects any sentence with あなた or お前. An insult is still one with a name."""
    for word in reversed(tokens):
        if word in YOU:
            familiar = pair is RolePair.STUDENT_TO_FRIEND and word.surface == "お前"
            name = ANYONE if familiar else f"{ANYONE}さん"
            text = text[: word.start] + name + text[word.end :]
    return text


def _insults(logit: float, tokens: Sequence[Token]) -> bool:
    alone = logit > 0 and len(tokens) >= LEAST_WORDS
    return alone or (logit + ABUSE_EVIDENCE > 0 and is_abusive(tokens))


def _windows(text: str) -> list[str]:
    if len(text) <= WHOLE_CHARACTERS:
        return []
    return [text[start : start + WINDOW] for start in range(0, len(text) - STEP, STEP)]
