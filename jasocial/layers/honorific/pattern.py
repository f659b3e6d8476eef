"""A small notation for runs of words, in which the keigo tables are written.

A pattern is a row of slots, one for each of Sudachi's words:

    為る          a lemma, in Sudachi's unified spelling
    'ください      a word exactly as written
    #動詞         a part of speech at any level, or a conjugated form such as #命令形
    為る&#未然形   both at once
    です|ます      either
    ます?         a slot that may be empty
    (ます)        a word that must be there, but is no part of the match
    !ます         the word here, if any, is not this; before the first slot, the word before

Patterns have no loops, so matching is linear in the sentence.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import takewhile
from typing import Generic, NamedTuple, TypeVar

from jasocial.morphology import Token

Entry = TypeVar("Entry")
# Mails draw on a small vocabulary; this many words take about 5 MB.
REMEMBERED_WORDS = 4096
EVERYWHERE = frozenset(
    ("御", "の", "を", "が", "は", "に", "'に", "て", "'で", "為る", "です", "ます", "'ます")
)


@lru_cache(REMEMBERED_WORDS)
def _traits(surface: str, lemma: str, pos: tuple[str, ...]) -> frozenset[str]:
    return frozenset((lemma, f"'{surface}", *(f"#{level.partition('-')[0]}" for level in pos)))


class Traits(NamedTuple):
    """All that a slot can ask of a sentence's words: word by word, and taken together."""

    each: list[frozenset[str]]
    every: frozenset[str]


def traits_of(tokens: Sequence[Token]) -> Traits:
    each = [_traits(token.surface, token.lemma, token.pos) for token in tokens]
    return Traits(each, frozenset().union(*each))


class Slot:
    """What one word may be. `token in Slot("です|ます")` tests a word by itself."""

    def __init__(self, notation: str) -> None:
        self.forbids = notation.startswith("!")
        self.optional = notation.endswith("?")
        self.context = notation.startswith("(")
        choices = [choice.split("&") for choice in notation.strip("!?()").split("|")]
        self._any = frozenset(choice[0] for choice in choices if len(choice) == 1)
        self._all = [frozenset(choice) for choice in choices if len(choice) > 1]
        self.keys = {choice[0] for choice in choices}

    def __contains__(self, token: Token) -> bool:
        traits = _traits(token.surface, token.lemma, token.pos)
        if self.keys.isdisjoint(traits):
            return False
        return not self._any.isdisjoint(traits) or any(choice <= traits for choice in self._all)

    def at(self, tokens: Sequence[Token], index: int) -> bool:
        """Whether there is a word at `index`, and it fits."""
        return 0 <= index < len(tokens) and self.__contains__(tokens[index])


def _commonness(keys: set[str]) -> tuple[bool, bool]:
    """A part of speech is commoner than a particle, and a particle than any other word."""
    return any(key[0] == "#" for key in keys), not keys.isdisjoint(EVERYWHERE)


class Pattern:
    """A row of slots."""

    def __init__(self, notation: str) -> None:
        self.slots = [Slot(slot) for slot in notation.split()]
        first = self.slots[0]
        needed = (slot for slot in self.slots if not (slot.forbids or slot.optional))
        self.needs = sorted((slot.keys for slot in needed), key=_commonness)
        self._before = self.slots.pop(0) if first.forbids or first.context else None

    def may_be_in(self, traits: frozenset[str]) -> bool:
        """A quick test that rules most patterns out of a sentence, given its traits."""
        return not any(map(traits.isdisjoint, self.needs))

    def match(self, tokens: Sequence[Token], first: int) -> int | None:
        """The index after the last word of a match that starts at `first`."""
        if self._before and self._before.at(tokens, first - 1) == self._before.forbids:
            return None
        return self._rest(tokens, 0, first, first)

    def _rest(self, tokens: Sequence[Token], done: int, index: int, stop: int) -> int | None:
        for number in range(done, len(self.slots)):
            slot = self.slots[number]
            fits = slot.at(tokens, index)
            if slot.optional:
                if fits and (longer := self._rest(tokens, number + 1, index + 1, index + 1)):
                    return longer
            elif fits == slot.forbids:
                return None
            elif fits:
                index += 1
                stop = stop if slot.context else index
        return stop


class Patterns:
    """Alternatives, any of which may match at a given word."""

    def __init__(self, *notations: str) -> None:
        self._patterns = [Pattern(notation) for notation in notations]
        self._opens = Slot("|".join(notation.split()[0] for notation in notations))

    def match(self, tokens: Sequence[Token], first: int) -> int | None:
        if not self._opens.at(tokens, first):
            return None
        return next(filter(None, (each.match(tokens, first) for each in self._patterns)), None)


class Match(NamedTuple, Generic[Entry]):
    """A table's entry, found at `tokens[first:stop]`."""

    entry: Entry
    first: int
    stop: int


def _anchored(notation: str) -> list[str]:
    """A pattern whose first slot may be empty, as one with that word and one without."""
    first, _, rest = notation.partition(" ")
    return [f"{first[:-1]} {rest}", *_anchored(rest)] if first.endswith("?") else [notation]


class _Row(NamedTuple, Generic[Entry]):
    pattern: Pattern
    entry: Entry
    anchor: set[str]
    """The keys of its first slot that names words."""
    offset: int
    """How many words come before that slot."""


class Table(Generic[Entry]):
    """Patterns, indexed by their rarest slot, so that a sentence meets only a few of them."""

    def __init__(self, rows: Iterable[tuple[str, Entry]]) -> None:
        self._rows: list[_Row[Entry]] = []
        self._index: dict[str, list[int]] = defaultdict(list)
        for notation, entry in rows:
            for pattern in map(Pattern, _anchored(notation)):
                fixed = takewhile(lambda slot: not slot.optional, pattern.slots)
                slots = [slot for slot in fixed if not slot.forbids]
                # A word is a rarer key than a part of speech.
                anchor = min(slots, key=lambda slot: any(key[0] == "#" for key in slot.keys))
                for key in pattern.needs[0]:
                    self._index[key].append(len(self._rows))
                self._rows.append(_Row(pattern, entry, anchor.keys, slots.index(anchor)))
        self._keys = frozenset(self._index)

    def candidates(
        self, tokens: Sequence[Token], traits: Traits | None = None
    ) -> list[Match[Entry]]:
        """Every match, overlapping ones too, from left to right."""
        each, every = traits or traits_of(tokens)
        found = []
        for number in {number for key in every & self._keys for number in self._index[key]}:
            pattern, entry, anchor, offset = self._rows[number]
            if not pattern.may_be_in(every):
                continue
            for place, lacks in enumerate(map(anchor.isdisjoint, each)):
                if (
                    not lacks
                    and place >= offset
                    and (stop := pattern.match(tokens, place - offset))
                ):
                    found.append((place, number, Match(entry, place - offset, stop)))
        return [match for _, _, match in sorted(found)]

    def find(self, tokens: Sequence[Token], traits: Traits | None = None) -> Iterator[Match[Entry]]:
        """Of the matches that overlap, only the first."""
        done = 0
        for match in self.candidates(tokens, traits):
            if match.first >= done:
                yield match
                done = match.stop
