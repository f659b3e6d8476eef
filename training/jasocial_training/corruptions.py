"""Breaks correct sentences in the ways that weak writers do."""

import random
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise, takewhile
from pathlib import Path
from typing import NamedTuple

from jasocial.findings.language.clauses import is_potential
from jasocial.morphology import Token, tokenize

TWINS = Path(__file__).with_name("twins.txt")
# What each particle may be spoilt into. Swaps that often stay correct, such as に for へ or は for
# が, are left out.
SPOILT = {
    "を": "が が が に に に で で と の へ をを をが",
    "が": "を を を を に に で がが がを はが",
    "に": "を を を が が が で で の にに にを",
    "で": "を を に に が でを でが",
    "へ": "を が で",
    "と": "を が で とを",
    "の": "を が に な のの",
    "は": "はが はを をは がは",
    "から": "を が へ からを からに",
    "まで": "を が までが",
}
STRAY = "が を に の な だ です ます ました た て する し い さ ら れ られ せ".split()  # noqa: SIM905
INFLECTED = ("動詞", "形容詞", "助動詞")
# A corruption is dropped if correct text holds the same letters: this many before it, and in all.
BEFORE, WINDOW = 3, 7


class Edit(NamedTuple):
    """`text` in place of the characters from `start` to `end`."""

    start: int
    end: int
    text: str

    def apply(self, sentence: str) -> str:
        return sentence[: self.start] + self.text + sentence[self.end :]


def edit_between(right: str, wrong: str) -> Edit:
    start = _shared(right, wrong)
    tail = _shared(right[start:][::-1], wrong[start:][::-1])
    return Edit(start, len(right) - tail, wrong[start : len(wrong) - tail])


def _shared(one: str, other: str) -> int:
    return sum(takewhile(bool, map(str.__eq__, one, other)))


class Corrupter:
    """Learns word forms from correct sentences, and further errors from pairs."""

    def __init__(
        self, correct: Iterable[tuple[str, Sequence[Token]]], pairs: Iterable[tuple[str, str]]
    ) -> None:
        self._seen: set[str] = set()
        # By a word's dictionary form, and then by the word that follows.
        self._forms: dict[str, dict[str, str]] = defaultdict(dict)
        for text, tokens in correct:
            self._seen.update(text[start : start + WINDOW] for start in range(len(text)))
            for token, after in pairwise(tokens):
                if token.pos[0] in INFLECTED:
                    self._forms[token.base][after.surface] = token.surface
        rows = [line.split() for line in TWINS.read_text(encoding="utf-8").splitlines()[1:]]
        self._twins = {one: other for row in rows for one, other in (row, row[::-1])}
        self._errors: dict[tuple[str, str], list[tuple[str, str]]] = defaultdict(list)
        for right, wrong in pairs:
            self._learn(right, edit_between(right, wrong))

    def corrupt(self, text: str, tokens: Sequence[Token], chance: random.Random) -> Edit | None:
        ways = (self._particles, self._conjugations, self._voices, self._repeats, self._slips)
        [way] = chance.choices(ways, weights=(6, 3, 4, 6, 3))
        edits = [
            edit
            for index in range(1, len(tokens) - 1)
            for edit in way(text, tokens, index)
            if text[edit.start : edit.end] != edit.text
        ]
        edit = chance.choice(edits) if edits else None
        if edit and edit.apply(text)[max(0, edit.start - BEFORE) :][:WINDOW] in self._seen:
            return None
        return edit

    def _learn(self, right: str, edit: Edit) -> None:
        """Keep an error with the word after it, to be repeated after any word of the same form."""
        tokens = tokenize(right)
        first = max(index for index, token in enumerate(tokens) if token.start <= edit.start)
        end = next((token.end for token in tokens if token.end > edit.end), len(right))
        start = tokens[first].start
        if first:
            wrong = right[start : edit.start] + edit.text + right[edit.end : end]
            self._errors[_place(tokens, first)].append((right[start:end], wrong))

    def _repeats(self, text: str, tokens: Sequence[Token], index: int) -> Iterator[Edit]:
        start = tokens[index].start
        for right, wrong in self._errors.get(_place(tokens, index), ()):
            if text.startswith(right, start):
                edit = edit_between(right, wrong)
                yield Edit(start + edit.start, start + edit.end, edit.text)

    def _particles(self, text: str, tokens: Sequence[Token], index: int) -> Iterator[Edit]:
        token = tokens[index]
        either = token.surface in ("が", "を") and any(
            map(_takes_either, tokens[index : index + 5])
        )
        if token.pos[1] in ("格助詞", "係助詞", "副助詞") and not either:
            for wrong in SPOILT.get(token.surface, "").split():
                yield Edit(token.start, token.end, wrong)

    def _conjugations(self, text: str, tokens: Sequence[Token], index: int) -> Iterator[Edit]:
        token, after = tokens[index : index + 2]
        if token.pos[0] in INFLECTED and after.pos[0] in ("助動詞", "助詞"):
            for form in sorted({token.base, *self._forms[token.base].values()}):
                yield Edit(token.start, token.end, form)

    def _voices(self, text: str, tokens: Sequence[Token], index: int) -> Iterator[Edit]:
        """A verb's transitive or intransitive twin, where a particle shows which is meant."""
        token, after = tokens[index : index + 2]
        twin = self._forms[self._twins.get(token.base, "")].get(after.surface)
        if twin and any(word.surface in ("が", "を") for word in tokens[max(0, index - 3) : index]):
            yield Edit(token.start, token.end, twin)

    def _slips(self, text: str, tokens: Sequence[Token], index: int) -> Iterator[Edit]:
        """A stray ending, a doubled one, or a letter lost from one."""
        token = tokens[index]
        if token.pos[0] in INFLECTED:
            yield from (Edit(token.end, token.end, stray) for stray in STRAY)
            for place in range(token.start, token.end) if len(token.surface) > 1 else ():
                yield from (Edit(place, place + 1, text[place] * times) for times in (0, 0, 2))


def _takes_either(token: Token) -> bool:
    """With a wish or a potential, the object takes が as well as を."""
    return is_potential(token) or token.lemma in ("たい", "出来る", "られる")


def _place(tokens: Sequence[Token], index: int) -> tuple[str, str]:
    before = tokens[index - 1].pos
    return before[0] + before[5], tokens[index].surface
