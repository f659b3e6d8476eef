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
REMEMBERED_WORDS = 8192


@lru_cache(REMEMBERED_WORDS)
def _traits(surface: str, lemma: str, pos: tuple[str, ...]) -> frozenset[str]:
    return frozenset((lemma, f"'{surface}", *(f"#{level.partition('-')[0]}" for level in pos)))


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
        if not self._any.isdisjoint(traits):
            return True
        return bool(self._all) and any(choice <= traits for choice in self._all)

    def at(self, tokens: Sequence[Token], index: int) -> bool:
        """Whether there is a word at `index`, and it fits."""
        return 0 <= index < len(tokens) and tokens[index] in self


class Pattern:
    """A row of slots."""

    def __init__(self, notation: str) -> None:
        self.slots = [Slot(slot) for slot in notation.split()]
        first = self.slots[0]
        self._before = self.slots.pop(0) if first.forbids or first.context else None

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


class Match(NamedTuple, Generic[Entry]):
    """A table's entry, found at `tokens[first:stop]`."""

    entry: Entry
    first: int
    stop: int


def _anchored(notation: str) -> list[str]:
    """A pattern whose first slot may be empty, as one with that word and one without."""
    first, _, rest = notation.partition(" ")
    return [f"{first[:-1]} {rest}", *_anchored(rest)] if first.endswith("?") else [notation]


class Table(Generic[Entry]):
    """Patterns, indexed by their first slot that names words, so most words cost one look-up."""

    def __init__(self, rows: Iterable[tuple[str, Entry]]) -> None:
        self._index: dict[str, list[tuple[int, int, Pattern, Entry]]] = defaultdict(list)
        anchored = ((each, entry) for notation, entry in rows for each in _anchored(notation))
        for row, (notation, entry) in enumerate(anchored):
            pattern = Pattern(notation)
            fixed = takewhile(lambda slot: not slot.optional, pattern.slots)
            slots = [slot for slot in fixed if not slot.forbids]
            # A word is a rarer key than a part of speech.
            anchor = min(slots, key=lambda slot: any(key[0] == "#" for key in slot.keys))
            for key in anchor.keys:
                self._index[key].append((row, slots.index(anchor), pattern, entry))
        self._rows_for = lru_cache(REMEMBERED_WORDS)(self._look_up)

    def _look_up(
        self, surface: str, lemma: str, pos: tuple[str, ...]
    ) -> list[tuple[int, int, Pattern, Entry]]:
        traits = _traits(surface, lemma, pos)
        rows = {row[0]: row for trait in traits for row in self._index.get(trait, ())}
        return [rows[number] for number in sorted(rows)]

    def candidates(self, tokens: Sequence[Token]) -> Iterator[Match[Entry]]:
        """Every match, overlapping ones too, from left to right."""
        for place, token in enumerate(tokens):
            for _, offset, pattern, entry in self._rows_for(token.surface, token.lemma, token.pos):
                if place >= offset and (stop := pattern.match(tokens, place - offset)):
                    yield Match(entry, place - offset, stop)

    def find(self, tokens: Sequence[Token]) -> Iterator[Match[Entry]]:
        """Of the matches that overlap, only the first."""
        done = 0
        for match in self.candidates(tokens):
            if match.first >= done:
                yield match
                done = match.stop
