"""Finds a stock phrase with one kana dropped or two swapped, which Sudachi reads as other words."""

import re
from collections.abc import Iterable, Iterator

KANA = re.compile("[ぁ-ん]+")


def _slips(phrase: str) -> Iterator[str]:
    """The first and last letters stay, since they show that this phrase was meant."""
    for place in range(1, len(phrase) - 1):
        before, pair, after = phrase[:place], phrase[place : place + 2], phrase[place + 2 :]
        if KANA.match(pair):
            yield before + pair[1] + after
        if after and KANA.fullmatch(pair) and pair[0] != pair[1]:
            yield before + pair[::-1] + after


def slips_of(phrases: Iterable[str], allowed: Iterable[str]) -> re.Pattern[str]:
    slips = {slip for phrase in phrases for slip in _slips(phrase)}
    return re.compile("|".join(sorted(slips.difference(allowed))))
