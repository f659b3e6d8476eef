"""Runs of nouns, which name places, companies and things: 国際交流課, 会議室B."""

from collections.abc import Callable, Iterator
from itertools import groupby
from typing import NamedTuple

from jasocial.morphology import Token
from jasocial.situation.passage import Passage


class Compound(NamedTuple):
    """One or more nouns in a row."""

    text: str
    start: int
    end: int
    tokens: list[Token]


def compounds(
    passage: Passage, unless: Callable[[Token], bool] = lambda _: False
) -> Iterator[Compound]:
    """A word for which `unless` holds is left out, and parts a run."""
    taken = {at for value in passage.values for at in range(value.start, value.end)}

    def is_part(token: Token) -> bool:
        noun = token.pos[0] in ("名詞", "接尾辞", "記号") or (
            token.pos[0] == "接頭辞" and token.lemma != "御"
        )
        return (
            noun and token.start not in taken and token.surface[0].isalpha() and not unless(token)
        )

    for nouns, run in groupby(passage.tokens, is_part):
        if nouns:
            tokens = list(run)
            start, end = tokens[0].start, tokens[-1].end
            yield Compound(passage.plain[start:end], start, end, tokens)
