"""Parts a sentence into predicates, each with the particles that come before it."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from jasocial.findings.language.features import LIGHT_VERBS, verb_frames
from jasocial.morphology import Token

CASES = frozenset(("が", "を", "に", "で", "へ", "と", "は", "も"))
# After a verbal noun, these make a predicate of it: 確認の上, 確認次第, 希望です.
VERBAL = frozenset(("の", "後", "中", "済み", "次第", "予定", "可能", "時", "、", "です", "だ"))
# No particle reaches past these to a later verb.
CLOSERS = frozenset(("が", "けれど", "から", "し", "。", "!", "?", "為"))
# With the particle before them these are particles themselves: について, として.
COMPOUND = frozenset(("つく", "付く", "就く", "因る", "よる", "於く", "関する", "対する"))
# Nouns that are never the object of the verb that describes them.
FORMAL = frozenset(("予定", "積もり", "為", "場合", "必要", "よう", "時", "際", "後", "所存", "筈"))


class Clause(NamedTuple):
    """A predicate, at `tokens[head:stop]`."""

    head: int
    stop: int
    verb: str
    frame: str
    """Its frame in verbs.txt; `state` for an adjective, `compound` for a mere link, or empty."""
    endings: frozenset[str]
    """The lemmas of what follows the head. A potential verb counts as having 出来る."""
    particles: list[int]
    """The particles since the last predicate."""
    closed: bool
    """Whether the particles must be its own, because no later verb could reach them."""
    modifies: bool
    """Whether it describes a noun, which may be its missing object."""


def clauses(tokens: Sequence[Token]) -> Iterator[Clause]:
    particles: list[int] = []
    index = 0
    while index < len(tokens):
        token, stop = tokens[index], index + 1
        if token.pos[0] == "助詞":
            if token.surface in CASES and token.pos[1] in ("格助詞", "係助詞") and index:
                particles.append(index)
        elif _is_head(tokens, index, bool(particles) and tokens[particles[-1]].surface == "を"):
            while stop < len(tokens) and _goes_on(tokens[stop - 1], tokens[stop]):
                stop += 1
            yield _clause(tokens, index, stop, particles)
            particles = []
        index = stop


def _is_head(tokens: Sequence[Token], index: int, after_object: bool) -> bool:
    token = tokens[index]
    part = token.pos[0]
    if part == "動詞" or token.lemma == "です":
        return True
    if index + 1 == len(tokens):
        return False
    after = tokens[index + 1]
    if part == "形容詞":
        # One that only describes the next word takes none of the particles: 資料を早く送る.
        describes = token.pos[5].startswith(("連用形-一般", "連体形", "語幹"))
        return not describes or after.pos[0] in ("助詞", "補助記号") or token.lemma == "無い"
    if part == "形状詞":
        return after.surface in ("です", "でし", "だ", "で", "だっ")
    if part != "名詞":
        return False
    if after.lemma in LIGHT_VERBS:
        return True
    honoured = index > 0 and tokens[index - 1].lemma == "御"
    return after_object and after.lemma in VERBAL and (honoured or token.pos[2] == "サ変可能")


def _goes_on(last: Token, token: Token) -> bool:
    if token.pos[0] == "助動詞" or (token.lemma in ("て", "で") and token.pos[1] == "接続助詞"):
        return True
    if token.pos[0] == "接尾辞":
        return token.pos[1] != "名詞的"
    if token.pos[0] not in ("動詞", "形容詞"):
        return False
    if last.pos[1] == "接続助詞":
        return token.pos[1] == "非自立可能"
    return token.lemma in LIGHT_VERBS or last.pos[0] == "動詞"


def is_potential(token: Token) -> bool:
    """Sudachi gives 読める the lemma 読む."""
    return token.pos[4].startswith("下一段") and not token.lemma.endswith(token.base[-2:])


def _clause(tokens: Sequence[Token], head: int, stop: int, particles: list[int]) -> Clause:
    token, last = tokens[head], tokens[stop - 1]
    frames = verb_frames()
    verb = token.base if token.base in frames else token.lemma
    endings = {each.lemma for each in tokens[head + 1 : stop]}
    if any(map(is_potential, tokens[head:stop])):
        endings.add("出来る")
    # Before a comma, Sudachi may read いたし as いた and し.
    if [each.surface for each in tokens[head : head + 3]] == ["い", "た", "し"]:
        verb = "致す"
    frame = "state" if token.pos[0] in ("形容詞", "形状詞") else frames.get(verb, "")
    following = tokens[head + 1 : head + 2]
    if following and following[0].pos[0] == "動詞" and following[0].lemma not in LIGHT_VERBS:
        verb = token.surface + following[0].base
        frame = frames.get(verb, "")
    if token.lemma == "です" and head and tokens[head - 1].lemma in FORMAL:
        frame = "compound"
    if token.lemma in COMPOUND and head and tokens[head - 1].surface == "に":
        frame = "compound"
    after = [each.lemma for each in tokens[stop : stop + 2]]
    because = after[:1] == ["の"] and after[1:] in (["だ"], ["です"], ["で"])
    polite = not endings.isdisjoint(("ます", "です")) and last.pos[0] == "助動詞"
    noun_next = bool(after) and tokens[stop].pos[0] in ("名詞", "接頭辞", "代名詞", "形状詞")
    closed = not after or because or after[0] in CLOSERS or (polite and not noun_next)
    modifies = not closed and after[0] not in FORMAL and last.pos[5].startswith(("連体", "終止"))
    return Clause(head, stop, verb, frame, frozenset(endings), particles, closed, modifies)
