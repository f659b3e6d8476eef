"""Finds broken grammar by rule: endings that cannot join, and particles that do not fit."""

import re
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from itertools import accumulate, pairwise
from pathlib import Path
from typing import NamedTuple

from jasocial.findings.language.cases import misfits
from jasocial.findings.language.clauses import clauses
from jasocial.findings.language.doubts import doubts
from jasocial.findings.language.euphony import missed_euphony
from jasocial.findings.language.kinds import Words
from jasocial.findings.language.slips import slips_of
from jasocial.layers.honorific.notation import Notation, Row, read_table
from jasocial.layers.honorific.pattern import REMEMBERED_WORDS, Pattern, Slot, traits_of
from jasocial.layers.honorific.quotation import own_words
from jasocial.morphology import Token

# An `unless` pattern may start this many words before the match that it excuses.
LOOK_BACK = 2


class Rule(Row):
    """One kind of error."""

    id: str
    why_en: str
    why_ja: str
    advice: str
    patterns: tuple[Notation, ...] = ()
    unless: tuple[Notation, ...] = ()
    wrong: tuple[str, ...]
    right: tuple[str, ...]


class _Endings(Row):
    rules: tuple[Rule, ...]


class _Cases(_Endings):
    words: Words


class Fault(NamedTuple):
    """A rule, broken between these offsets of the sentence."""

    rule: Rule
    start: int
    end: int


class Parsed:
    """A sentence without its quotations, which are not the writer's grammar."""

    def __init__(self, tokens: Sequence[Token]) -> None:
        self.words = own_words(tokens)
        self.clauses = list(clauses(self.words))

    def doubts(self) -> list[Token]:
        return [self.words[place] for place in doubts(self.words, self.clauses, _cases().words)]


def broken_rules(sentence: Parsed) -> Iterator[Fault]:
    """Endings come first: where they are broken, the clauses are misread."""
    tokens, rules = sentence.words, all_rules()
    for rule, first, stop in _bad_runs(tokens):
        yield Fault(rule, tokens[first].start, tokens[stop - 1].end)
    for verb in missed_euphony(tokens):
        yield Fault(rules["euphony"], tokens[verb].start, tokens[verb + 1].end)
    if slip := _slips().search("".join(token.surface for token in tokens)):
        ends = list(accumulate(len(token.surface) for token in tokens))
        first, last = bisect_right(ends, slip.start()), bisect_left(ends, slip.end())
        yield Fault(rules["slip"], tokens[first].start, tokens[last].end)
    for name, particle, stop in misfits(tokens, sentence.clauses, _cases().words):
        yield Fault(rules[name], tokens[particle - 1].start, tokens[stop - 1].end)


@cache
def all_rules() -> dict[str, Rule]:
    endings = read_table(Path(__file__).with_name("endings.toml"), _Endings)
    return {rule.id: rule for rule in (*endings.rules, *_cases().rules)}


@cache
def _cases() -> _Cases:
    return read_table(Path(__file__).with_name("cases.toml"), _Cases)


@cache
def _slips() -> re.Pattern[str]:
    words = _cases().words
    return slips_of(words.stock_phrases, words.not_slips)


@cache
def _patterns() -> list[tuple[Pattern, Rule, list[Pattern]]]:
    return [
        (Pattern(notation), rule, [Pattern(excuse) for excuse in rule.unless])
        for rule in all_rules().values()
        for notation in rule.patterns
    ]


@cache
def _slots() -> dict[str, list[tuple[int, int, Slot | None]]]:
    """Each pattern's first two slots, by their keys. One that any word can pass is under ""."""
    index: dict[str, list[tuple[int, int, Slot | None]]] = defaultdict(list)
    for number, (pattern, _, _) in enumerate(_patterns()):
        for place, slot in enumerate(pattern.slots[:2]):
            free = slot.optional or slot.forbids
            for key in ("",) if free else slot.keys:
                index[key].append((number, place, None if free else slot))
    return index


@lru_cache(REMEMBERED_WORDS)
def _places(surface: str, lemma: str, pos: tuple[str, ...]) -> tuple[frozenset[int], ...]:
    """The patterns in which a word may come first, and those in which it may come second."""
    word = Token(surface, lemma, lemma, pos, 0, 0)
    (traits,) = traits_of([word]).each
    rows = (row for trait in ("", *traits) for row in _slots().get(trait, ()))
    fits = [(number, place) for number, place, slot in rows if slot is None or word in slot]
    return tuple(frozenset(number for number, at in fits if at == place) for place in (0, 1))


def _bad_runs(tokens: Sequence[Token]) -> Iterator[tuple[Rule, int, int]]:
    # These patterns are made of the commonest words, so only a pair of words rules them out.
    places = [_places(token.surface, token.lemma, token.pos) for token in tokens]
    for first, (word, following) in enumerate(pairwise(places)):
        for number in sorted(word[0] & following[1]):
            pattern, rule, excuses = _patterns()[number]
            if (stop := pattern.match(tokens, first)) is None:
                continue
            starts = range(max(0, first - LOOK_BACK), stop)
            if not any((e.match(tokens, start) or 0) > first for e in excuses for start in starts):
                yield rule, first, stop
