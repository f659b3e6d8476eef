"""Finds the stated subject of a verb, and gives up where a reader could doubt it."""

from collections.abc import Sequence
from typing import NamedTuple

from jasocial.findings.keigo.people import NOMINAL, WHEN, Cast, Who
from jasocial.layers.honorific.pattern import Pattern, Slot
from jasocial.morphology import Token


class Subject(NamedTuple):
    who: Who
    topic: bool
    """Marked by は or も, so it may belong to a later verb, or be this one's object."""
    has_object: bool
    """A phrase with を stands between it and the verb."""
    direct: bool
    """No modifying clause stands between them."""


PREDICATE = Slot("#動詞|#形容詞|#助動詞")
# These look like predicates but end no clause.
ADVERBIAL = Slot("#形容詞&#連用形|だ&'に|つく&'つい|付く&'つい|就く|関する|対する|於く|おく&'おい")
# Nouns and particles that close a clause: ご不在の間, お戻り次第.
CLOSES = Slot(
    "為|際|由|旨|場合|間|時&'とき|中&#接尾辞|中&'なか|折|折り|次第|所&'ところ|故|なら|以降|後&#接尾辞|御陰|事&'こと"
)
# が before one of these belongs to it: 部長がご担当の案件.
NOUN_PREDICATES = [
    Pattern("御 #名詞|#動詞|#形状詞 #名詞|#接尾辞? 'の|'で"),
    Pattern("担当|不在|留守|主催|専門|出席|希望|監修|執筆|著者|座長|主査|同席|参加|予定|中心 'の|'で"),
]
CASE, TOPIC = Slot("が&#格助詞"), Slot("は&#係助詞|も&#係助詞")
LINK = Slot("て&#接続助詞|で&#接続助詞")
# Beyond this many words a subject is more likely another verb's. It also keeps the search linear.
REACH = 28


def main_verb(words: Sequence[Token], first: int) -> int:
    """Where the predicate starts, when `first` is an auxiliary as in 待っております."""
    index = first
    if LINK.at(words, index - 1):
        index -= 1
        while first - index < REACH and PREDICATE.at(words, index - 1):
            index -= 1
    elif words[first].lemma == "いらっしゃる" and index and words[index - 1].surface == "で":
        index -= 1
    return index


def find_subject(
    words: Sequence[Token], first: int, cast: Cast, *, across: bool = False
) -> Subject | None:
    """The subject of the verb at `first`. `across` looks past clauses, for reported speech."""
    start = main_verb(words, first)
    if start > 1 and words[start - 1].surface == "の":
        who = cast.who(words, start - 1)
        if who is not Who.THING:
            return Subject(who, topic=False, has_object=False, direct=True)
    # Past a modifying clause or a comma, が marks some other verb's subject.
    nested = paused = has_object = False
    thing = None
    for index in range(start - 1, max(0, start - REACH), -1):
        word = words[index]
        if word in CASE or word in TOPIC:
            who, topic = cast.who(words, index), word in TOPIC
            found = Subject(who, topic, has_object, direct=not nested)
            if who is not Who.THING:
                if topic or across or not (nested or paused):
                    return found
            elif topic and NOMINAL.at(words, index - 1) and words[index - 1] not in WHEN:
                thing = thing or found
            elif not (topic or nested or paused or across):
                return found
        elif word.surface == "から" and cast.who(words, index) is Who.WRITER and not nested:
            return Subject(Who.WRITER, topic=False, has_object=has_object, direct=True)
        elif across:
            continue
        elif _ends_clause(words, index, cast):
            return thing
        elif word.surface == "を":
            has_object = has_object or not nested
        elif word.pos[1] == "読点":
            paused = paused or not (CASE.at(words, index - 1) or WHEN.at(words, index - 1))
        elif (word in PREDICATE and word not in ADVERBIAL) or any(
            pattern.match(words, index) for pattern in NOUN_PREDICATES
        ):
            nested = True
    return thing


def _ends_clause(words: Sequence[Token], index: int, cast: Cast) -> bool:
    word = words[index]
    if word.surface == "と":
        joins_nouns = NOMINAL.at(words, index - 1) and NOMINAL.at(words, index + 1)
        return not joins_nouns and cast.who(words, index) is Who.THING
    if word not in PREDICATE or word in ADVERBIAL:
        return word in CLOSES
    if NOMINAL.at(words, index + 1):
        return word.pos[5].startswith("連用形")
    return not PREDICATE.at(words, index + 1 + LINK.at(words, index + 1))
