"""Finds the stated subject of a verb, and gives up where a reader could doubt it."""

from collections.abc import Sequence
from typing import NamedTuple

from jasocial.layers.acts.party import NOMINAL, OWN_SIDE, TOPIC, WHEN, I, Party
from jasocial.layers.acts.scene import Line
from jasocial.layers.honorific.notation import shared_lists
from jasocial.layers.honorific.pattern import Pattern, Slot
from jasocial.morphology import Token


class Subject(NamedTuple):
    party: Party
    topic: bool
    """Marked by は or も, so it may belong to a later verb, or be this one's object."""
    has_object: bool
    """A phrase with を stands between it and the verb."""
    direct: bool
    """No modifying clause stands between them."""


PREDICATE = Slot("#動詞|#形容詞|#助動詞")
# These look like predicates but end no clause.
ADVERBIAL = Slot(
    "#形容詞&#連用形|#形容詞&#語幹|だ&'に|つく&'つい|付く&'つい|就く|関する|対する|於く|おく&'おい"
)
# Nouns and particles that close a clause: ご不在の間, お戻り次第.
CLOSES = Slot(
    "為|際|由|旨|場合|間|時&'とき|中&#接尾辞|中&'なか|折|次第|所&'ところ|故|'なら|以降|後&#接尾辞|御陰|事&'こと"
)
# 午前中 and そのとき close no clause.
DAYTIME = Slot("午前|今週|今月|本日|今日|明日|来週|其の|此の|彼の")
REPORTING = Slot("伺う|存じる|承る|承知|拝察|申す|#読点")
AGENT = Slot("'から|'より|'で&#格助詞")
RECEIVES = Slot(shared_lists()["RECEIVES"])
ON_THE_SIDE_OF = Pattern("の 方")
PREFIXED_VERB = Pattern("御 #動詞 頂く")
# The first half of 立ち|会う.
COMPOUND = Slot("#動詞&#連用形")
FOR_MY_PART = [
    Pattern("と 為る|致す ます? て は"),
    Pattern("'なり 'に"),
    Pattern("一人|だけ|独り 'で"),
    Pattern("一 人 'で"),
]
CASE = Slot("が&#格助詞")
# What と quotes when it ends no clause of the sentence itself.
QUOTED = Slot("#括弧閉|宜しく")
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
    elif first > 1 and PREFIXED_VERB.match(words, first - 2):
        index -= 2
    elif COMPOUND.at(words, index - 1) and words[first].pos[0] == "動詞":
        index -= 1
    return index


def find_subject(line: Line, first: int, *, across: bool = False) -> Subject | None:
    """The subject of the verb at `first`. `across` looks past clauses, for reported speech."""
    words = line.words
    start = main_verb(words, first)
    if start > 1 and words[start - 1].surface == "の" and line.who(start - 1) is not Party.THING:
        return Subject(line.who(start - 1), topic=False, has_object=False, direct=True)
    # Past a modifying clause or a comma, が marks some other verb's subject.
    nested = paused = has_object = False
    thing = None
    own_parts = _own_parts(words, start) if line.has(I) else ()
    for index in range(start - 1, max(0, start - REACH), -1):
        word = words[index]
        if index in own_parts or (word.surface == "、" and I.at(words, index - 1) and not nested):
            return Subject(Party.WRITER, topic=True, has_object=has_object, direct=not nested)
        if word in CASE or word in TOPIC:
            party, topic = line.who(index), word in TOPIC
            found = Subject(party, topic, has_object, direct=not nested)
            if party is not Party.THING:
                if topic or across or not (nested or paused):
                    return found
            elif topic and NOMINAL.at(words, index - 1) and words[index - 1] not in WHEN:
                thing = thing or found
            elif not (topic or nested or paused or across):
                return found
        elif word in AGENT and not nested and _acts_from(line, index, first):
            side = _side(words, index)
            # 当店で may be only the place, so it is as weak as a topic.
            weak = not I.at(words, side - 1) and not I.at(words, side - 2)
            return Subject(line.who(side), topic=weak, has_object=has_object, direct=True)
        elif across:
            continue
        elif ends_clause(line, index):
            return thing
        elif word.surface == "を":
            has_object = has_object or not nested
        elif word.pos[1] == "読点":
            paused = paused or not (CASE.at(words, index - 1) or WHEN.at(words, index - 1))
        elif (word in PREDICATE and word not in ADVERBIAL) or index in line.noun_predicates:
            nested = True
    return thing


def _acts_from(line: Line, index: int, first: int) -> bool:
    """私から申します names who acts; 木村から聞きました names only the source."""
    source = line.words[index].surface != "で" and any(
        RECEIVES.at(line.words, at) for at in (first, first + 1)
    )
    return not source and line.who(_side(line.words, index)) in OWN_SIDE


def _own_parts(words: Sequence[Token], start: int) -> set[int]:
    """Where phrases such as 私としては and 私なりに end, which name the writer as a topic does."""
    writers = (i for i in range(max(0, start - REACH), start) if words[i] in I)
    stops = (part.match(words, i + 1) for i in writers for part in FOR_MY_PART)
    return {stop - 1 for stop in stops if stop}


def _side(words: Sequence[Token], index: int) -> int:
    """私の方で is 私で."""
    return index - 2 if index > 2 and ON_THE_SIDE_OF.match(words, index - 2) else index


def ends_clause(line: Line, index: int) -> bool:
    words, word = line.words, line.words[index]
    if word.surface == "と":
        joins_nouns = NOMINAL.at(words, index - 1) and NOMINAL.at(words, index + 1)
        with_someone = words[index - 1].pos[0] == "代名詞" or line.who(index) not in (
            Party.THING,
            Party.OTHER,
        )
        quotes = REPORTING.at(words, index + 1) or not (joins_nouns or with_someone)
        return quotes and not QUOTED.at(words, index - 1)
    if word.surface == "か":
        return words[index - 1].pos[0] != "代名詞"
    if word.lemma == "所" and words[index - 1].surface == "の":
        return line.who(index - 1) is Party.THING
    if word not in PREDICATE or word in ADVERBIAL:
        return word in CLOSES and not DAYTIME.at(words, index - 1)
    if NOMINAL.at(words, index + 1):
        return word.pos[5].startswith("連用形")
    return not PREDICATE.at(words, index + 1 + LINK.at(words, index + 1))
