"""Finds a godan verb without its sound change (音便) before て or た."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from jasocial.morphology import Token

PLAIN = frozenset(("て", "た", "たり", "たら", "てる"))
VOICED = frozenset(("で", "だ", "だり", "だら", "でる"))
# The rows whose sound change voices the ending: 泳いで, 死んで, 遊んで, 読んで.
VOICING = frozenset(("五段-ガ行", "五段-ナ行", "五段-バ行", "五段-マ行"))


def missed_euphony(tokens: Sequence[Token]) -> Iterator[int]:
    """The index of each such verb."""
    for index, (verb, ending) in enumerate(pairwise(tokens)):
        if ending.surface not in PLAIN and ending.surface not in VOICED:
            continue
        row, form = verb.pos[4:]
        if verb.pos[0] != "動詞" or not row.startswith("五段") or row == "五段-サ行":
            continue
        if verb.surface in ("いらし", "なさい"):  # いらして, and ごめんなさいでは済まない.
            continue
        if form == "連用形-一般":
            # Before で or だ the stem may be a noun: お休みで.
            wrong = ending.surface in PLAIN
        else:
            wrong = form.endswith("音便") and (ending.surface in VOICED) != (row in VOICING)
        if wrong:
            yield index
