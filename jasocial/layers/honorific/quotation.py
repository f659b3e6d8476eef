"""Quoted words and [placeholders] are not the writer's, so they show nothing of their keigo."""

from collections.abc import Sequence

from jasocial.morphology import Token

OPENING = frozenset("「『“｢[［")
CLOSING = frozenset("」』”｣]］")


def own_words(tokens: Sequence[Token]) -> Sequence[Token]:
    """The words outside quotation marks. The marks stay, so nothing joins across them."""
    if not any(token.surface in OPENING or token.surface == '"' for token in tokens):
        return tokens
    kept: list[Token] = []
    opened: list[int] = []
    for token in tokens:
        straight = token.surface == '"'
        if opened and (token.surface in CLOSING or (straight and kept[opened[-1]].surface == '"')):
            del kept[opened.pop() + 1 :]
        elif token.surface in OPENING or straight:
            opened.append(len(kept))
        kept.append(token)
    return kept
