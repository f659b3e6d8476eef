"""A sentence or line of a prompt or of a mail, with its words and values."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from jasocial.morphology import Token, tokenize
from jasocial.situation.names import Mention, find_mentions
from jasocial.situation.numerals import narrow
from jasocial.situation.value import Value
from jasocial.situation.values import find_values

# As long as the longest sentence of a mail, which keeps the work on each one bounded.
SENTENCE = re.compile(
    r"(?:[^。！？!?\n.]|(?<=\b[A-Z][a-z])\.|(?<=Mrs|rof)\.|\.(?! )){1,500}[。！？!?.]*"
)
CONTENT = frozenset(("名詞", "動詞", "形容詞", "形状詞"))
# Nouns and verbs that only hold a sentence together.
_EMPTY = (
    "事 こと 物 為 方 件 旨 等 際 所 様 よう 為る 致す 有る 居る おる 成る 御座る 言う 頂く 下さる "
    "貰う 呉れる 来る 行く 仕舞う 置く 見る 欲しい 無い 良い 出来る 申し上げる 申す 願う 存ずる "
    "思う つく 因る 遣る 参る"
)
EMPTY_WORDS = frozenset(_EMPTY.split())


@dataclass(frozen=True, eq=False)
class Passage:
    """Offsets are the same in `text` and in `plain`."""

    text: str
    tokens: Sequence[Token]

    @cached_property
    def plain(self) -> str:
        """The text with full-width letters, digits and signs as ASCII."""
        return narrow(self.text)

    @cached_property
    def values(self) -> list[Value]:
        return find_values(self.text, self.tokens)

    @cached_property
    def mentions(self) -> list[Mention]:
        return find_mentions(self.plain, self.tokens)

    @cached_property
    def words(self) -> list[Token]:
        """The words that mean something and are no part of a value."""
        taken = {at for value in self.values for at in range(value.start, value.end)}
        return [
            token
            for token in self.tokens
            if token.pos[0] in CONTENT
            and token.lemma not in EMPTY_WORDS
            and token.start not in taken
            and token.surface[0].isalpha()
        ]

    @cached_property
    def items(self) -> list[tuple[int, str]]:
        """Where each word and value starts, and a name that is the same however it is written."""
        values = [(value.start, value.key) for value in self.values]
        return sorted(values + [(word.start, word.lemma) for word in self.words])


def passages_of(text: str) -> Iterator[Passage]:
    """Each sentence, and each line that is none."""
    for found in SENTENCE.finditer(text):
        if sentence := found[0].strip():
            yield Passage(sentence, tokenize(sentence))
