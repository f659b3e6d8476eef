"""A verb in its sentence: its ending, its mood and its stated subject."""

from enum import StrEnum, auto
from functools import cached_property

from jasocial.layers.acts.party import NOMINAL, OWN_SIDE, PREFIX
from jasocial.layers.acts.scene import Line
from jasocial.layers.acts.subject import LINK, REACH, Subject, find_subject
from jasocial.layers.honorific.pattern import Pattern, Patterns, Slot


class Mood(StrEnum):
    REQUEST = auto()
    """Someone is asked or thanked for it: 見てください, 見ていただき."""
    WILL = auto()
    """The writer's own wish, offer or leave: 見たいです, 見ましょう, 見てもよろしいですか."""
    WISH = auto()
    """Anyone's wish: 見たい方, 見たいとのこと."""
    QUESTION = auto()
    HEARSAY = auto()
    """Guessed at or reported, as one's own acts are not: 見たそうです."""
    STEP = auto()
    """What comes before a request: 見てから、お返事ください."""
    MODIFIER = auto()
    """It describes the noun after it: 見た資料."""
    STATEMENT = auto()


# What may follow a verb and still be its ending: して|おり|まし|た|でしょう|か.
ENDING = Slot("#助動詞|#終助詞|#準体助詞|'て|'で&#接続助詞|居る|おる|'?|'？")
# ご存じ and お持ち are nouns, and take a copula for an ending.
COPULA = Patterns("'で は? 有る|無い|御座る", "は 有る|無い|御座る", "有る|無い|御座る")
LONGEST_ENDING = 10
REQUESTS = Patterns("て 下さる|頂く|貰う", "て 欲しい !と", "て 見る|居る? て? は? 如何|下さる")
ORDERS = Patterns("#命令形 !#助動詞", "下さる|為さる 'ませ !ず", "下さる ます よう")
WILLS = Patterns(
    "たい です !#終助詞", "たい と 思う|存じる|考える !れる", "たい&'たく", "たい の です が",
    "'ましょう", "せる|させる", "て も 宜しい|良い です か", "積もり です !か", "兼ねる", "て 参る",
)  # fmt: skip
HEARSAY = Patterns(
    "そう|筈|らしい", "か も 知れる", "と の こと", "と 伺う|うかがう|聞く", "と 御 聞く|聞き|伺う",
    "か|こと と 思う|存じる",
)  # fmt: skip
THEN = Patterns("て から", "た|の 上|後", "て !居る|おる", "て 居る|おる ます? 'たら|ば")
EVER = Pattern("こと が|は 御? 有る|御座る ます|です です? か")
JOINS = Slot("#接続助詞|'で|'たら|#連用形")
FINITE = Slot("ます|です|たい|下さる")
# In ご連絡させてください the next step is the writer's; in 聞かせてください, the reader's.
LET_ME, ASKED_TO_TELL = Pattern("せる|させる て"), Slot("聞く|知る")
LIGHT_VERB, SURU_NOUN = Slot("致す|為さる|頂く"), Slot("#サ変可能|#サ変形状詞可能")


class Predicate:
    """The words of a line from `first` to before `stop`, read as a verb."""

    def __init__(self, line: Line, first: int, stop: int) -> None:
        self.line, self.first, self.stop = line, first, stop
        self.words, self.scene = line.words, line.scene

    @cached_property
    def end(self) -> int:
        """The index after its ending."""
        end = COPULA.match(self.words, self.stop) or self.stop
        while end - self.stop < LONGEST_ENDING and ENDING.at(self.words, end):
            end += 1
        return end

    @cached_property
    def ending(self) -> list[str]:
        """The lemmas of its ending."""
        return [word.lemma for word in self.words[self.stop : self.end]]

    @cached_property
    def mood(self) -> Mood:
        words, stop = self.words, self.stop
        if REQUESTS.match(words, stop) or ORDERS.match(words, stop - 1):
            return Mood.REQUEST
        if WILLS.match(words, stop):
            return Mood.WILL
        if self.ending[:1] == ["たい"]:
            return Mood.WISH
        if self.asks:
            return Mood.QUESTION
        if HEARSAY.match(words, self.end):
            return Mood.HEARSAY
        if (then := THEN.match(words, stop)) and self._request_after(then):
            return Mood.STEP
        return Mood.MODIFIER if self.modifies else Mood.STATEMENT

    @cached_property
    def subject(self) -> Subject | None:
        """The subject that its own clause states."""
        return find_subject(self.line, self.first)

    @cached_property
    def wider_subject(self) -> Subject | None:
        """The nearest subject before it, in any clause."""
        return find_subject(self.line, self.first, across=True)

    @property
    def stem(self) -> int:
        """The word that names the act: 利用 in both ご利用する and 利用いたす."""
        if self.words[self.first] in PREFIX:
            return self.first + 1
        light = self.words[self.first] in LIGHT_VERB and SURU_NOUN.at(self.words, self.first - 1)
        return self.first - light

    @property
    def asks(self) -> bool:
        if EVER.match(self.words, self.end):
            return True
        return bool(self.ending) and self.ending[-1] in ("か", "?") and not self.modifies

    @property
    def modifies(self) -> bool:
        return NOMINAL.at(self.words, self.end) and not JOINS.at(self.words, self.end - 1)

    @property
    def auxiliary(self) -> bool:
        """Whether it only helps the verb before it: 待って|おります."""
        return LINK.at(self.words, self.first - 1)

    @property
    def potential(self) -> bool:
        """Sudachi gives 伺える the lemma 伺う."""
        base, lemma = self.words[self.stop - 1].base, self.words[self.stop - 1].lemma
        return base.endswith(("える", "ける", "れる", "せる")) and base[-2:] != lemma[-2:]

    def before(self, pattern: Pattern) -> int | None:
        """Where `pattern` ends, if it comes straight after."""
        return pattern.match(self.words, self.stop)

    def after(self, pattern: Pattern) -> bool:
        """Whether `pattern` comes straight before."""
        starts = range(max(0, self.first - len(pattern.slots)), self.first)
        ends = (pattern.match(self.words, start) for start in starts)
        return pattern.may_be_in(self.line.traits.every) and self.first in ends

    def follows(self, pattern: Pattern) -> bool:
        """Whether `pattern` starts within reach before."""
        earlier = range(max(0, self.first - REACH), self.first)
        starts = (pattern.match(self.words, index) for index in earlier)
        return pattern.may_be_in(self.line.traits.every) and any(starts)

    def _request_after(self, stop: int) -> bool:
        words = self.words
        end = next((at for at in range(stop, stop + REACH) if FINITE.at(words, at)), None)
        if end is None or words[end].lemma != "下さる" or self.line.names(OWN_SIDE):
            return False
        return not LET_ME.match(words, end - 2) or ASKED_TO_TELL.at(words, end - 3)
