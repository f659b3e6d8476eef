"""What a rule is, and what it may ask about the words it matched."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from jasocial.findings.finding import Finding
from jasocial.findings.keigo.conjugation import inflect, verb_of
from jasocial.findings.keigo.people import NOMINAL, Cast, Who
from jasocial.findings.keigo.subject import REACH, Subject, find_subject
from jasocial.layers.honorific.pattern import Pattern, Slot
from jasocial.layers.honorific.quotation import own_words
from jasocial.layers.reading import Reading
from jasocial.morphology import Token
from jasocial.tags import Kind, RolePair, Standing

# What may follow a verb and still be its ending: して|おり|まし|た|でしょう|か.
ENDING = Slot("#助動詞|#終助詞|#準体助詞|'て|'で&#接続助詞|居る|おる|'?|'？")
LONGEST_ENDING = 10
# What makes the verb before it something that the reader is asked, or thanked, for.
REQUESTED = Pattern("て 下さる|頂く|貰う|欲しい")
EVER = Pattern("こと が|は 御? 有る|御座る ます|です です? か")
JOINS = Slot("#接続助詞|'で|'たら|#連用形")
HEARSAY = [
    Pattern("そう|筈|らしい"),
    Pattern("か も 知れる"),
    Pattern("と の こと"),
    Pattern("と 伺う|うかがう|聞く"),
    Pattern("と 御 聞く|聞き|伺う"),
    Pattern("か|こと と 思う|存じる"),
]


class Why(NamedTuple):
    """One objection, in both languages."""

    kind: Kind
    ja: str
    en: str


class Fix(NamedTuple):
    """A corrected wording for the words from `first` to before `stop`."""

    first: int
    stop: int
    text: str


class Scene:
    """One mail with the people in it."""

    def __init__(self, reading: Reading, role_pair: RolePair, situation: str | None) -> None:
        self.mail, self.role_pair, self.situation = reading.mail, role_pair, situation or ""
        self.upward = role_pair.standing is Standing.UPWARD
        self.cast = Cast(reading.mail, role_pair)
        self.lines = [Line(self, index, reading) for index in range(len(reading.sentences))]

    @cached_property
    def named(self) -> Counter[Who]:
        return sum((line.named for line in self.lines), Counter())

    @cached_property
    def people(self) -> set[Who]:
        return set(self.named)

    def finding(self, why: Why, text: str, suggestion: str, at: "Place | None" = None) -> Finding:
        return Finding(
            kind=why.kind,
            severity=why.kind.severity(self.role_pair.standing),
            sentence=at.sentence if at else None,
            start=at.start if at else None,
            end=at.start + len(text) if at else None,
            text=text,
            suggestion=suggestion,
            why_ja=why.ja,
            why_en=why.en,
        )


class Place(NamedTuple):
    sentence: int
    start: int


class Line:
    """One sentence, without its quotations."""

    def __init__(self, scene: Scene, index: int, reading: Reading) -> None:
        self.scene, self.index = scene, index
        self.tags = reading.sentences[index]
        self.words = own_words(reading.tokens[index])

    @cached_property
    def named(self) -> Counter[Who]:
        """How often each party is mentioned."""
        words = self.words
        return Counter(
            self.scene.cast.who(words, stop)
            for stop in range(1, len(words) + 1)
            if words[stop - 1] in NOMINAL and not NOMINAL.at(words, stop)
        )

    @cached_property
    def people(self) -> set[Who]:
        return set(self.named)

    @cached_property
    def lemmas(self) -> frozenset[str]:
        return frozenset(word.lemma for word in self.words)

    def mentions(self, lemmas: str) -> bool:
        return not self.lemmas.isdisjoint(lemmas.split("|"))

    def written(self, first: int, stop: int) -> str:
        return self.tags.text[self.words[first].start : self.words[stop - 1].end]


@dataclass
class Site:
    """The words that a rule's pattern matched."""

    line: Line
    first: int
    stop: int

    @property
    def words(self) -> Sequence[Token]:
        return self.line.words

    @property
    def scene(self) -> Scene:
        return self.line.scene

    @cached_property
    def subject(self) -> Subject | None:
        return find_subject(self.words, self.first, self.scene.cast)

    @cached_property
    def ending(self) -> list[str]:
        """The lemmas of the verb's ending."""
        lemmas: list[str] = []
        while len(lemmas) < LONGEST_ENDING and ENDING.at(self.words, self.stop + len(lemmas)):
            lemmas.append(self.words[self.stop + len(lemmas)].lemma)
        return lemmas

    @property
    def asks(self) -> bool:
        """Whether the verb is what a question asks about."""
        if EVER.match(self.words, self.stop + len(self.ending)):
            return True
        return bool(self.ending) and self.ending[-1] in ("か", "?") and not self.modifies

    @property
    def modifies(self) -> bool:
        """Whether the verb describes the noun after it."""
        after = self.stop + len(self.ending)
        return NOMINAL.at(self.words, after) and not JOINS.at(self.words, after - 1)

    @property
    def heard(self) -> bool:
        """Whether the verb is guessed at or reported, as one's own acts are not."""
        after = self.stop + len(self.ending)
        return any(pattern.match(self.words, after) for pattern in HEARSAY)

    def before(self, pattern: Pattern) -> int | None:
        """Where `pattern` ends, if it comes straight after the match."""
        return pattern.match(self.words, self.stop)

    def follows(self, pattern: Pattern) -> bool:
        """Whether `pattern` starts within reach before the match."""
        earlier = range(max(0, self.first - REACH), self.first)
        return any(pattern.match(self.words, index) for index in earlier)

    def stem(self) -> str:
        """The X of a match that is shaped お/ご X に なる or お/ご X する."""
        stop = self.first + 2
        while stop < self.stop and self.words[stop] not in AFTER_STEM:
            stop += 1
        return self.line.written(self.first + 1, stop)

    def plain_verb(self) -> str | None:
        """The native verb behind `stem`; none for a noun such as 確認."""
        return verb_of(self.stem()) if self.words[self.first].surface != "ご" else None

    def as_text(self, text: str) -> Fix:
        return Fix(self.first, self.stop, text)

    def as_verb(self, verb: str, stop: int | None = None) -> Fix:
        """Put `verb` in place of the match, conjugated alike and with the same auxiliaries."""
        text, end = inflect(verb, self.words, stop or self.stop)
        limit = end + LONGEST_ENDING
        while end < limit and AUXILIARY.at(self.words, end):
            text, end = text + self.words[end].surface, end + 1
        return Fix(self.first, end, text)


AUXILIARY = Slot("#助動詞")
AFTER_STEM = Slot("#助詞|#助動詞&'に|です|為る|出来る|致す|為さる|申す|易い|難い")


class Rule(NamedTuple):
    """One row of a table of errors."""

    pattern: str
    """The words, in the notation of `jasocial.layers.honorific.pattern`."""
    why: Why
    correct: Callable[[Site], Fix | None]
    """The corrected wording, or none where the words are right after all."""
    wrong: str
    """A sentence to a superior that breaks the rule."""
    right: str
    """The same sentence as `correct` mends it."""


def verb(replacement: str) -> Callable[[Site], Fix]:
    """Always wrong, and mended by this verb."""
    return lambda site: site.as_verb(replacement)


def words(replacement: str) -> Callable[[Site], Fix]:
    """Always wrong, and mended by these words."""
    return lambda site: site.as_text(replacement)
