"""Places that may be broken, but that no rule could condemn: ellipsis explains most of them.

The grammar network alone suspects one good sentence in sixty. It is believed where it agrees with
one of these doubts, which come from the verbs' frames and owe nothing to it.
"""

from collections.abc import Iterator, Sequence

from jasocial.findings.language.cases import (
    CAUSATIVE,
    FAVOURS,
    GREETINGS,
    PASSIVE,
    SETTINGS,
    STATIVE,
    TRANSITIVE,
    is_beside,
)
from jasocial.findings.language.clauses import Clause
from jasocial.findings.language.kinds import Words, is_adverbial, is_common, is_thing
from jasocial.morphology import Token

OBJECTLESS = frozenset(("ga", "ga_ni", "ga_to"))
# A thing does nobody a favour, and is never humble.
DONE_BY_PEOPLE = FAVOURS | {"致す", "申す"}
# With one of these before it, a place is the writer's firm: 当ホテル.
OUR = frozenset(("当", "弊", "本"))
# With を it is another verb, to ask around: 心当たりを当たる.
ASKS_AROUND = "当たる"


def doubts(tokens: Sequence[Token], clauses: Sequence[Clause], words: Words) -> Iterator[int]:
    """The index of each doubtful word."""
    for clause in clauses:
        if not clause.particles:
            continue
        cases = {tokens[place].surface: place for place in clause.particles}
        if _odd_voice(tokens, clause, cases, words):
            yield from (*clause.particles, *range(clause.head, clause.stop))
        elif "を" in cases:
            if _odd_object(tokens, clause, cases["を"]):
                yield from (cases["を"], clause.head)
        else:
            for case, place in cases.items():
                is_odd = _odd_subject if case == "が" else _odd_goal
                if case in "がにへ" and is_odd(tokens, clause, place, words):
                    yield place


def _odd_voice(
    tokens: Sequence[Token], clause: Clause, cases: dict[str, int], words: Words
) -> bool:
    """A causative with nobody who is made to act, or a passive of what has no object."""
    things = {case for case, place in cases.items() if is_common(tokens[place - 1], words)}
    if not clause.endings.isdisjoint(CAUSATIVE):
        # 出させて and 出させていただく ask for leave.
        if tokens[clause.stop - 1].lemma == "て" or not clause.endings.isdisjoint(FAVOURS):
            return False
        if clause.frame in (*TRANSITIVE, "quote"):
            has_causee = "に" in cases and "に" not in things
            return not (has_causee or clause.verb == "知る" or things.isdisjoint("がをに"))
        return "が" in things or ("を" in things and clause.verb in words.aimed)
    if clause.endings.isdisjoint(PASSIVE):
        return False
    if "が" in cases and "を" in cases and tokens[cases["が"] - 1].lemma == "私":
        return True
    # 無理をされず is respectful, and 迎えられる is as likely a potential.
    objectless = clause.frame in (*OBJECTLESS, "both") and tokens[clause.head].lemma != "為る"
    return objectless and "を" in things and "れる" in clause.endings


def _odd_object(tokens: Sequence[Token], clause: Clause, place: int) -> bool:
    if clause.frame not in OBJECTLESS or not clause.endings.isdisjoint(CAUSATIVE):
        return False
    # The を may reach over 安心して to a later verb, or have one of its own: 荷物を取りに行く.
    aside = not clause.closed and (
        tokens[clause.stop - 1].pos[1] == "接続助詞" or tokens[clause.stop].surface == "よう"
    )
    between = {token.surface for token in tokens[place : clause.head]}
    no_object = tokens[place - 1].lemma in SETTINGS or clause.verb in (*GREETINGS, ASKS_AROUND)
    return not (aside or no_object) and between.isdisjoint(("に", "と", "、", "はじめ", "申し訳"))


def _odd_subject(tokens: Sequence[Token], clause: Clause, place: int, words: Words) -> bool:
    noun = tokens[place - 1]
    is_place = noun.pos[2] == "地名" or (
        noun.surface.endswith(words.places) and is_common(noun, words)
    )
    if place != clause.particles[-1] or any(t.lemma == "、" for t in tokens[place : clause.head]):
        return False
    if not (is_place or is_thing(tokens, place, words)) or tokens[place - 2].surface in OUR:
        return False
    # A potential marks its object with が: 駐車場がご利用いただけます.
    if clause.frame in TRANSITIVE and "出来る" in clause.endings:
        return False
    if not clause.endings.isdisjoint(DONE_BY_PEOPLE):
        return True
    needs_a_person = (
        clause.frame in (*TRANSITIVE, "ga_ni") and clause.verb not in words.said_of_things
    )
    humble = tokens[clause.head - 1].lemma == "御"
    return needs_a_person and (humble or clause.endings.isdisjoint(STATIVE))


def _odd_goal(tokens: Sequence[Token], clause: Clause, place: int, words: Words) -> bool:
    noun = tokens[place - 1]
    if not is_beside(tokens, place, clause) or is_adverbial(noun, words):
        return False
    if clause.frame in ("o", "quote"):
        return clause.verb not in words.may_lack_object and is_common(noun, words)
    return clause.frame == "o_ni" and is_thing(tokens, place, words) and noun.pos[2] == "サ変可能"
