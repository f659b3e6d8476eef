"""The entries of `must_say` (必須事項) and `must_not_say` (禁止事項), and where a text says one."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from functools import lru_cache

from jasocial.morphology import Token, tokenize
from jasocial.situation.foreign import with_japanese_values
from jasocial.situation.passage import Passage
from jasocial.situation.value import Unit, Value

# Several entries for each prompt that is remembered.
REMEMBERED_ENTRIES = 2048
# Each line of one mail is folded once for all entries.
REMEMBERED_LINES = 256
ALTERNATIVE = re.compile("[|｜]")
# These turn up inside any word: がん in がんばる, AI in mail.
FEW_LETTERS = re.compile("[ぁ-ん]+|[a-z]{1,4}")
INFLECTING = ("動詞", "形容詞", "助動詞")
NEGATIONS = frozenset(("ない", "無い", "ず", "兼ねる"))
# A negation follows its word within this many tokens: 返金/は/いたし/て/おり/ませ/ん.
NEGATION_REACH = 6

Span = tuple[int, int]


@lru_cache(REMEMBERED_ENTRIES)
def wordings(entry: str) -> list[Passage]:
    """The alternatives of one entry."""
    texts = (with_japanese_values(text.strip()) for text in ALTERNATIVE.split(entry))
    return [Passage(text, tokenize(text)) for text in texts if text]


def is_said(entry: str, passages: Sequence[Passage]) -> bool:
    """Whether a mail conveys an entry. Its values may be spread over the lines of a list."""
    for wording in wordings(entry):
        if any(any(_occurrences(wording, passage)) for passage in passages):
            return True
        told = all(
            any(value.states(wanted) for passage in passages for value in passage.values)
            for wanted in wording.values
        )
        if told and wording.values:
            lemmas = {word.lemma for passage in passages for word in passage.words}
            if all(word.lemma in lemmas for word in wording.words):
                return True
        elif told and any(_has_words(wording, passage) for passage in passages):
            return True
    return not wordings(entry)


def places_of(entry: str, passage: Passage) -> list[Span]:
    """Each place in one sentence that says the entry, once."""
    places: list[Span] = []
    spans = {span for wording in wordings(entry) for span in _occurrences(wording, passage)}
    for start, end in sorted(spans, key=lambda span: (span[0], -span[1])):
        if not places or start >= places[-1][1]:
            places.append((start, end))
    return places


def clashes(must_say: Sequence[str], must_not_say: Sequence[str]) -> Iterator[tuple[str, str]]:
    """Each required entry with a forbidden one that some wording of it would disclose."""
    for required in must_say:
        for forbidden in must_not_say:
            if any(places_of(forbidden, wording) for wording in wordings(required)):
                yield required, forbidden


def _occurrences(wording: Passage, passage: Passage) -> Iterator[Span]:
    # 5日 stands inside 15日.
    numeric = any(
        value.text == wording.text or not value.text.isalpha() for value in wording.values
    )
    if not numeric:
        yield from _as_substring(wording, passage)
    if numeric or not _is_inflected(wording):
        yield from (_by_value if wording.values else _by_lemma)(wording, passage)


def _is_inflected(wording: Passage) -> bool:
    """断られ and 面白くない mean more than their lemmas, and so match only as they are written."""
    words = [token for token in wording.tokens if token.pos[0] in INFLECTING]
    return bool(words) and (
        words[-1].pos[0] == "助動詞"
        or words[-1].surface != words[-1].base
        or words[-1].lemma in NEGATIONS
    )


def _by_value(wording: Passage, passage: Passage) -> Iterator[Span]:
    found = [[value for value in passage.values if _is(value, one)] for one in wording.values]
    lemmas = {word.lemma for word in passage.words}
    if all(found) and all(word.lemma in lemmas for word in wording.words):
        yield from ((value.start, value.end) for value in found[0])


def _is(value: Value, wanted: Value) -> bool:
    alike = value.is_like(wanted) or wanted.unit in (Unit.NUMBER, Unit.MONTH, Unit.YEAR)
    return alike and value.states(wanted)


def _as_substring(wording: Passage, passage: Passage) -> Iterator[Span]:
    wanted = _folded(wording.text)[0]
    text, places = _folded(passage.text)
    if wanted not in text:
        return
    edges = {edge for token in passage.tokens for edge in (token.start, token.end)}
    for found in re.finditer(re.escape(wanted), text):
        span = places[found.start()], places[found.end() - 1] + 1
        # A-102 stands inside A-1023.
        cut = any(_runs_on(passage.plain[max(edge - 1, 0) : edge + 1]) for edge in span)
        if not cut and (not FEW_LETTERS.fullmatch(wanted) or edges.issuperset(span)):
            yield span


def _runs_on(pair: str) -> bool:
    return len(pair) == 2 and pair.isdecimal()


@lru_cache(REMEMBERED_LINES)
def _folded(text: str) -> tuple[str, list[int]]:
    """The text without case, width or spaces, and where each of its characters came from."""
    letters = [
        (folded, at)
        for at, letter in enumerate(text)
        if not letter.isspace()
        for folded in unicodedata.normalize("NFKC", letter).casefold()
    ]
    return "".join(letter for letter, _ in letters), [at for _, at in letters]


def _by_lemma(wording: Passage, passage: Passage) -> Iterator[Span]:
    wanted = [word.lemma for word in wording.words]
    # Of お母さんから, the lemmas would leave only お母さん.
    if not wanted or wording.tokens[-1].pos[0] == "助詞":
        return
    words = passage.words
    for at in range(len(words) - len(wanted) + 1):
        run = words[at : at + len(wanted)]
        if [word.lemma for word in run] == wanted:
            yield run[0].start, run[-1].end


def _has_words(wording: Passage, passage: Passage) -> bool:
    words = {word.lemma: word for word in passage.words}
    return (
        bool(wording.words)
        and all(word.lemma in words for word in wording.words)
        and _denied_alike(wording, passage, words[wording.words[-1].lemma])
    )


def _denied_alike(wording: Passage, passage: Passage, last: Token) -> bool:
    """An entry that denies something is said only by a sentence that denies it too."""
    return not _is_denied(wording, wording.words[-1]) or _is_denied(passage, last)


def _is_denied(passage: Passage, word: Token) -> bool:
    following = [token for token in passage.tokens if token.start >= word.end]
    return any(token.lemma in NEGATIONS for token in following[:NEGATION_REACH])
