"""Sudachi's words, with offsets into the text as written."""

import threading
from functools import cache, lru_cache
from typing import NamedTuple

from sudachipy import Dictionary, SplitMode, Tokenizer

# Sudachi refuses over 65,535 bytes after normalising, and one character can grow to 33.
CHUNK_CHARACTERS = 1900
# Names, greetings and a prompt's sentences are asked for again and again. This many short texts
# take about 4 MB.
REMEMBERED_TEXTS, SHORT_TEXT = 1024, 80

_local = threading.local()


class Token(NamedTuple):
    """One short-unit word."""

    surface: str
    lemma: str
    """The dictionary form with its spelling unified: いただき and 頂く are both 頂く."""
    base: str
    """The dictionary form as spelt."""
    pos: tuple[str, ...]
    """Four levels of part of speech, then the conjugation type and form."""
    start: int
    end: int


@cache
def _dictionary() -> Dictionary:
    return Dictionary(dict="core")


def _tokenizer() -> Tokenizer:
    # A Sudachi tokenizer must not be shared between threads.
    if not hasattr(_local, "tokenizer"):
        _local.tokenizer = _dictionary().tokenizer(SplitMode.A)
    tokenizer: Tokenizer = _local.tokenizer
    return tokenizer


def lemmas_of(word: str) -> set[str]:
    """The lemmas that the dictionary has for this spelling, as one short-unit word."""
    entries = _dictionary().lookup(word)
    return {entry.normalized_form() for entry in entries if not entry.split(SplitMode.A)}


def name_readings(word: str) -> set[str]:
    """How the dictionary reads this spelling as a person's name; empty if it never does."""
    entries = _dictionary().lookup(word)
    return {entry.reading_form() for entry in entries if entry.part_of_speech()[2] == "人名"}


def synonym_groups(word: str) -> frozenset[int]:
    """The dictionary's sets of synonyms that have this spelling: 見本 and サンプル share one."""
    entries = _dictionary().lookup(word)
    return frozenset(group for entry in entries for group in entry.synonym_group_ids())


@cache
def parts_of_speech() -> frozenset[str]:
    """Every name at any level of `Token.pos`, up to its hyphen: 連用形 for 連用形-一般."""
    tags = _dictionary().pos_matcher([()])
    return frozenset(level.partition("-")[0] for pos in tags for level in pos)


def tokenize(text: str) -> list[Token]:
    """Split a text into words. The empty ones that Sudachi makes of `…` are left out."""
    return list(_remembered(text)) if len(text) <= SHORT_TEXT else _split(text)


def _split(text: str) -> list[Token]:
    return [
        Token(
            surface,
            word.normalized_form(),
            word.dictionary_form(),
            word.part_of_speech(),
            offset + word.begin(),
            offset + word.end(),
        )
        for offset in range(0, len(text), CHUNK_CHARACTERS)
        for word in _tokenizer().tokenize(text[offset : offset + CHUNK_CHARACTERS])
        if (surface := word.surface())
    ]


_remembered = lru_cache(REMEMBERED_TEXTS)(_split)
