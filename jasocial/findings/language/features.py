"""What the grammar network is told of each word."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path

from jasocial.morphology import Token

VERBS = Path(__file__).with_name("verbs.txt")
# Whatever their spelling, these behave alike in a sentence.
ALIKE = frozenset(("固有名詞", "数詞"))


@cache
def _frames() -> dict[str, str]:
    rows = (line.split() for line in VERBS.read_text(encoding="utf-8").splitlines())
    return {verb: row[0] for row in rows if row and row[0] != "#" for verb in row[1:]}


def features_of(token: Token) -> Sequence[str]:
    """Its spelling, lemma, part of speech, conjugation and the particles that it takes."""
    alike = token.pos[1] in ALIKE
    return (
        "" if alike else f"'{token.surface}",
        "" if alike else f"={token.lemma}",
        "#" + "-".join(token.pos[:3]),
        f"~{token.pos[4].partition('-')[0]}-{token.pos[5]}",
        "+" + (_frames().get(token.base) or _frames().get(token.lemma, "")),
    )
