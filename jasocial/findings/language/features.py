"""What the grammar network is told of each word: what it is, and what it is joined to."""

from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

from jasocial.findings.lexicon import REMEMBERED_WORDS
from jasocial.morphology import Token

VERBS = Path(__file__).with_name("verbs.txt")
# Whatever their spelling, these behave alike in a sentence.
ALIKE = frozenset(("固有名詞", "数詞"))
FUNCTION_WORDS = frozenset(("助詞", "助動詞", "接頭辞", "読点", "句点"))
PREDICATES = frozenset(("動詞", "形容詞"))
CASES = frozenset(("が", "を", "に", "で", "へ", "と", "から", "まで", "は", "も"))
# What makes a verb of the noun before it.
LIGHT_VERBS = frozenset(("為る", "致す", "出来る", "下さる", "頂く", "為さる", "申す", "願う"))
# The endings that change who does what to whom.
VOICES = frozenset(
    (
        "れる", "られる", "せる", "させる", "出来る", "たい", "下さる", "頂く", "致す", "有る",
        "呉れる", "貰う", "上げる", "欲しい",
    )
)  # fmt: skip
FEATURES = 11


class Word(NamedTuple):
    """A word apart from its place."""

    spelling: str
    lemma: str
    pos: str
    form: str
    frame: str
    """The particles that it takes as a verb."""
    shape: str
    """A function word itself, and the class of any other."""
    bound: bool
    """Whether it can go on with the predicate before it."""


class Predicate(NamedTuple):
    lemma: str = ""
    frame: str = ""
    voice: str = ""


EDGE = Word("", "", "", "", "", "^", False)


def features_of(tokens: Sequence[Token]) -> list[tuple[str, ...]]:
    """`FEATURES` for each word. A combination that correct text never shows is the best sign."""
    words = [_word(token.surface, token.lemma, token.base, token.pos) for token in tokens]
    return [
        (word.spelling, word.lemma, word.pos, word.form, word.frame, *joints, *cases)
        for word, joints, cases in zip(words, _joints(words), _cases(tokens, words), strict=True)
    ]


def _joints(words: Sequence[Word]) -> Iterator[tuple[str, str, str]]:
    for earlier, last, word in zip([EDGE, EDGE, *words], [EDGE, *words], words, strict=False):
        yield (
            f"{last.form} {word.shape}",
            f"{earlier.shape} {last.shape} {word.shape}",
            f"{last.lemma} {word.shape}",
        )


def _cases(tokens: Sequence[Token], words: Sequence[Word]) -> list[tuple[str, str, str]]:
    """Set each particle beside the next predicate, and each predicate beside its particles."""
    features = [("", "", "")] * len(words)
    waiting: list[int] = []
    for index, predicate in _predicates(tokens, words):
        if predicate is None:
            waiting.append(index)
            continue
        use = f"{predicate.frame} {predicate.voice}"
        for place in waiting:
            case, noun = tokens[place].surface, words[place - 1].shape
            features[place] = (f"{case} {use}", f"{case} {predicate.lemma}", f"{noun} {case} {use}")
        cases = " ".join(sorted(c for place in waiting if (c := tokens[place].surface) in "がをに"))
        features[index] = (f"{cases}: {use}", f"{predicate.lemma}: {predicate.voice}", f": {use}")
        waiting = []
    return features


def _predicates(
    tokens: Sequence[Token], words: Sequence[Word]
) -> Iterator[tuple[int, Predicate | None]]:
    """Each predicate, and as None each particle that hangs on one."""
    index = 0
    while index < len(tokens):
        token, stop = tokens[index], index + 1
        light = stop < len(tokens) and tokens[stop].lemma in LIGHT_VERBS and token.pos[0] == "名詞"
        if light or token.pos[0] in PREDICATES or token.lemma == "です":
            while stop < len(tokens) and words[stop].bound:
                stop += 1
            voice = " ".join(t.lemma for t in tokens[index + 1 : stop] if t.lemma in VOICES)
            yield index, Predicate(token.lemma, words[index].frame or token.pos[0], voice)
        elif token.pos[0] == "助詞" and token.surface in CASES:
            yield index, None
        index = stop


@lru_cache(REMEMBERED_WORDS)
def _word(surface: str, lemma: str, base: str, pos: tuple[str, ...]) -> Word:
    alike = pos[1] in ALIKE
    helper = pos[1] == "非自立可能" or lemma in LIGHT_VERBS
    closed = helper or not FUNCTION_WORDS.isdisjoint(pos[:2])
    return Word(
        spelling="" if alike else surface,
        lemma="" if alike else lemma,
        pos="-".join(pos[:3]),
        form=f"{pos[0]}-{pos[4]}-{pos[5]}",
        frame=verb_frames().get(base) or verb_frames().get(lemma, ""),
        shape=f"{surface}/{pos[1]}" if closed else f"{pos[0]}-{pos[2]}-{pos[5]}",
        bound=helper or pos[0] == "助動詞" or (lemma, pos[1]) == ("て", "接続助詞"),
    )


@cache
def verb_frames() -> dict[str, str]:
    rows = (line.split() for line in VERBS.read_text(encoding="utf-8").splitlines())
    return {verb: row[0] for row in rows if row and row[0] != "#" for verb in row[1:]}
