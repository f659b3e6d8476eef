"""Whom a noun phrase names, seen from the writer (内 and 外)."""

import re
from collections.abc import Sequence
from functools import cached_property, lru_cache

from jasocial.layers.acts.party import (
    COURTESY,
    GUESTS,
    HOME,
    NAME,
    NOMINAL,
    OF,
    OUR_FIRM,
    RAISED_FAMILY,
    RANK,
    STAFF,
    THEIR_FIRM,
    TITLE,
    TOPIC,
    WHEN,
    I,
    Party,
    phrase_start,
    written,
)
from jasocial.layers.acts.sides import Sides
from jasocial.layers.honorific.notation import shared_lists
from jasocial.layers.honorific.pattern import Pattern, Slot
from jasocial.layers.reading import Reading
from jasocial.morphology import Token
from jasocial.situation.reading import Situation
from jasocial.tags import RolePair, Side, Standing
from jasocial.titles import ACADEMIC_TITLES, COURTESIES, RANKS, READER_TITLES

VERB = Slot("#動詞")
YOU = Slot("貴方|君&#代名詞|きみ|御前&#代名詞|貴殿")
PLURAL = Slot("達|共|等|自身|方&#接尾辞")
COMPANION = Pattern("御 連れる 様")
ASKS_AFTER = Slot("悔やみ|悔やむ|逝去|冥福|訃報|見舞う|見舞い|回復|快復|加減|容体|誕生|出産")
FAMILY = Slot(shared_lists()["KIN"])
EVERYONE = ("皆様", "皆さま", "皆さん", "みなさん", "みなさま")
# Words that only end like a name with its courtesy title.
NOT_PEOPLE = re.compile(
    "(?:同|仕|模|多|一|異|疲れ|苦労|陰|かげ|互い|たく|世話|馳走|皆々|愁傷)(?:様|さま|さん)$|[なほ先]どの$"
)
OTHERS = re.compile(
    "(?:者|(?<![一両双地見仕夕先ぁ-ん])方|員|人|彼|彼女|誰|どなた|後輩|同僚|部下|上司|上長|学生|院生|"
    "友達|担当|(?<!関)係|新人|若手|スタッフ|メンバー|同期|チーム|子ども|子供|(?<![接集])客|[0-9０-９]年生)$"
)
# Names are looked up in these, so their length is bounded. Real ones are far shorter.
LONGEST_NAME_LINE, LONGEST_SIGNATURE = 80, 400
REMEMBERED_PHRASES = 8192
# With no title on the name line, these more likely mean someone else than the reader.
SELDOM_ONES_BOSS = (
    *ACADEMIC_TITLES, "社長", "会長", "学長", "館長", "校長", "園長", "理事", "先輩", "監督",
    "コーチ", "オーナー", "代表", "頭取", "相談役",
)  # fmt: skip


class People:
    """The writer, the reader and those on either side, in one mail."""

    def __init__(self, reading: Reading, role_pair: RolePair, situation: Situation | None) -> None:
        self.addressee = reading.mail.addressee.strip()[:LONGEST_NAME_LINE]
        self._signature = reading.mail.signature[:LONGEST_SIGNATURE]
        self._tokens, self._role_pair = reading.tokens, role_pair
        self._prompt = situation.text if situation else ""
        self._outside = role_pair.side is Side.OUTSIDE
        self._sides = Sides(reading.tokens, role_pair, situation, self.addressee, self.signs)

    def signs(self, name: str) -> bool:
        """Whether this is the writer's name, and not the reader's too."""
        return name in self._signature and name not in self.addressee

    def addresses(self, name: str) -> bool:
        """Whether this is the reader's name, and not the writer's too."""
        return name in self.addressee and name not in self._signature

    def name_in(self, phrase: Sequence[Token]) -> str:
        """The personal name in a phrase, or nothing."""
        known = (name for name in self._sides.ours if name in written(phrase))
        return next(known, "") or written([word for word in phrase if word in NAME])

    def who(self, words: Sequence[Token], stop: int) -> Party:
        """Whom the noun phrase that ends before `stop` names."""
        if PLURAL.at(words, stop - 1) and NOMINAL.at(words, stop - 2):
            stop -= 1
        if stop > 2 and COMPANION.match(words, stop - 3):
            return Party.THEIRS
        first = phrase_start(words, stop)
        if first == stop or (words[first].pos[0] == "接尾辞" and VERB.at(words, first - 1)):
            return Party.THING
        head = words[stop - 1]
        owner = words[first - 2] if first > 1 and words[first - 1] in OF else None
        alone = head.lemma == "自分" and stop - first == 1 and TOPIC.at(words, stop)
        if head in I or head in OUR_FIRM or alone:
            return Party.WRITER
        text = written(words[first:stop])
        if not (_may_be_person(text) or head in NAME or head in FAMILY or head in YOU):
            return Party.OURS if self._sides.is_known(text) else Party.THING
        if (raised := RAISED_FAMILY.search(text)) or head in FAMILY:
            if owner and (owner in HOME or _is_someone(owner)):
                return Party.OURS if owner in HOME else Party.OTHER
            return Party.OURS if not raised or self._is_our_kin(raised) else Party.THEIRS
        if head in YOU:
            return Party.READER
        if THEIR_FIRM.fullmatch(text[-2:]):
            return Party.THEIRS if self._outside else Party.GUEST
        party = self._named(words[first:stop], text, owned=owner is not None and owner not in WHEN)
        return self._sides.side_of(words, first, stop, party) or party

    def _named(self, phrase: Sequence[Token], text: str, *, owned: bool) -> Party:
        if text.endswith(EVERYONE):
            return Party.GUEST if owned else Party.READER
        if NOT_PEOPLE.search(text):
            return Party.THING
        if title := TITLE.search(text) or COURTESY.search(text):
            offset = phrase[0].start + title.start()
            name = written([word for word in phrase if word.end <= offset and word not in WHEN])
            if not owned and self._is_reader(name, title[0], phrase):
                return Party.READER
            return Party.GUEST if GUESTS.search(text) else Party.SENIOR
        if GUESTS.search(text):
            return Party.GUEST
        if phrase[-1].pos[2] == "人名":
            return Party.WRITER if self.signs(phrase[-1].surface) else Party.OTHER
        return Party.OTHER if OTHERS.search(text) else Party.THING

    def _is_reader(self, name: str, title: str, phrase: Sequence[Token]) -> bool:
        if name + title in READER_TITLES.get(self._role_pair, ()) and title in COURTESIES:
            return True
        if name and self.addressee:
            return name in self.addressee and name != "お客"
        if name and not any(word in NAME for word in phrase):
            return False
        if self._outside:
            return title in self.addressee or (bool(name) and title in ("様", "さま"))
        if self._role_pair is RolePair.STUDENT_TO_PROFESSOR:
            return title in ("先生", "教授")
        if self._role_pair.standing is not Standing.UPWARD or title not in RANKS:
            return False
        if RANK.search(self.addressee):
            return title in self.addressee
        return title not in SELDOM_ONES_BOSS

    def _is_our_kin(self, raised: re.Match[str]) -> bool:
        """お父様 is the reader's, unless the writer's is the only father in the story."""
        kin = raised["kin"] or raised["both"]
        ours = re.search(f"(?:(?:私|僕|あなた|自分|うち)の|である){kin}", self._prompt)
        # A senior's mother would be お母様, so お母さん to one is the writer's own.
        homely = kin in ("父", "母", "おじ", "おば") and raised[0].endswith("さん")
        customer = self._role_pair is RolePair.EMPLOYEE_TO_CUSTOMER
        if homely and self._role_pair.standing is Standing.UPWARD and not customer:
            return True
        return bool(ours) or self._has_no_kin_to_ask_after

    @cached_property
    def _has_no_kin_to_ask_after(self) -> bool:
        """A student speaks of a recruiter's family only to condole or to wish them well."""
        asks_after = any(word in ASKS_AFTER for words in self._tokens for word in words)
        return self._role_pair is RolePair.STUDENT_TO_RECRUITER and not asks_after


@lru_cache(REMEMBERED_PHRASES)
def _may_be_person(text: str) -> bool:
    """Most phrases are things, and are spared every other test."""
    kinds = (TITLE, COURTESY, GUESTS, OTHERS, STAFF, RAISED_FAMILY, THEIR_FIRM)
    return any(kind.search(text) for kind in kinds)


def _is_someone(word: Token) -> bool:
    titled = TITLE.search(word.surface) or COURTESY.search(word.surface)
    return word in NAME or bool(
        titled or OTHERS.search(word.surface) or GUESTS.search(word.surface)
    )
