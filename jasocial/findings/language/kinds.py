"""The kinds of verb and noun that decide which particle fits."""

from collections.abc import Sequence
from typing import Annotated

from pydantic import BeforeValidator

from jasocial.layers.honorific.notation import Row
from jasocial.morphology import Token

Verbs = Annotated[frozenset[str], BeforeValidator(str.split)]
Endings = Annotated[tuple[str, ...], BeforeValidator(str.split)]


class Words(Row):
    """The lists of cases.toml, which explains them."""

    may_take_object: Verbs
    aimed: Verbs
    settled: Verbs
    held: Verbs
    sending: Verbs
    may_lack_object: Verbs
    said_of_things: Verbs
    direct: Verbs
    twinned: Verbs
    moving: Verbs
    changing: Verbs
    stock_phrases: Endings
    not_slips: Endings
    paths: Endings
    agents: Endings
    things: Endings
    places: Endings
    adverbials: Endings
    ones_own: Endings


def is_thing(tokens: Sequence[Token], place: int, words: Words) -> bool:
    """Whether the noun before this particle surely cannot act."""
    noun = tokens[place - 1]
    adorned = place > 1 and tokens[place - 2].lemma == "御"
    known = adorned or noun.pos[2] == "サ変可能" or noun.surface.endswith(words.things)
    return known and is_common(noun, words)


def is_adverbial(noun: Token, words: Words) -> bool:
    """Whether with に it says when, how or why."""
    timely = noun.pos[2] in ("副詞可能", "助数詞", "助数詞可能", "形状詞可能")
    if noun.pos[2] == "サ変可能":  # 案内 only ends like 以内.
        return noun.surface in words.adverbials
    return timely or noun.surface.endswith(words.adverbials)


def is_common(noun: Token, words: Words) -> bool:
    """Whether it is a common noun that is not known to act."""
    return noun.pos[1] in ("普通名詞", "名詞的") and not noun.surface.endswith(words.agents)
