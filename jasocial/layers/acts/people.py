"""Whom a noun phrase names, seen from the writer (内 and 外)."""

import re
from collections.abc import Sequence
from functools import cached_property

from jasocial.layers.acts.party import (
    AFTER_BARE_NAME,
    ASKS_AFTER,
    COLLEAGUE,
    COMPANION,
    COURTESY,
    EVERYONE,
    FAMILY,
    GUESTS,
    HOME,
    LONGEST_NAME_LINE,
    LONGEST_SIGNATURE,
    MOST_COLLEAGUES,
    NAME,
    NAME_ENDS,
    NOMINAL,
    NOT_PEOPLE,
    OF,
    OTHERS,
    OUR_FIRM,
    PLURAL,
    PREFIX,
    RAISED_FAMILY,
    RANK,
    STAFF,
    THEIR_FIRM,
    TITLE,
    TOPIC,
    VERB,
    WHEN,
    YOU,
    I,
    Party,
    is_called,
    is_someone,
    may_be_person,
    owners_of,
    phrase_start,
    written,
)
from jasocial.layers.acts.relayed import runs_a_shop, spoken_for
from jasocial.layers.reading import Reading
from jasocial.morphology import Token
from jasocial.situation.reading import Situation
from jasocial.tags import RolePair, Side, Standing
from jasocial.titles import ACADEMIC_TITLES, COURTESIES, POSTS, RANKS, READER_TITLES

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
        self._tokens, self._role_pair, self._situation = reading.tokens, role_pair, situation
        self._prompt = situation.text if situation else ""
        self._titles_reader = bool(re.search("様|さま|さん", self._prompt))
        self._outside = role_pair.side is Side.OUTSIDE
        # A student's teachers are raised even to an outsider, so only a firm closes ranks.
        self._for_firm = self._outside and role_pair is not RolePair.STUDENT_TO_RECRUITER

    def signs(self, name: str) -> bool:
        """Whether this is the writer's name, and not the reader's too."""
        return name in self._signature and name not in self.addressee

    def addresses(self, name: str) -> bool:
        """Whether this is the reader's name, and not the writer's too."""
        return name in self.addressee and name not in self._signature

    def name_in(self, phrase: Sequence[Token]) -> str:
        """The personal name in a phrase, or nothing."""
        known = (name for name in self._ours if name in written(phrase))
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
        if not (may_be_person(text) or head in NAME or head in FAMILY or head in YOU):
            return Party.OURS if self._for_firm and self._is_known(text) else Party.THING
        if (raised := RAISED_FAMILY.search(text)) or head in FAMILY:
            if owner and (owner in HOME or is_someone(owner)):
                return Party.OURS if owner in HOME else Party.OTHER
            return Party.OURS if not raised or self._is_our_kin(raised) else Party.THEIRS
        if head in YOU:
            return Party.READER
        if THEIR_FIRM.fullmatch(text[-2:]):
            return Party.THEIRS if self._outside else Party.GUEST
        party = self._named(words[first:stop], text, owned=owner is not None and owner not in WHEN)
        return self._side(words, first, stop, party) or party

    def _is_known(self, text: str) -> bool:
        """A colleague whose name, or whose post as in 岩城棟梁, the lists lack."""
        posts = ((name, text.removeprefix(name)) for name in self._ours if text.startswith(name))
        return any(not post or f"{post}の{name}" in self._prompt for name, post in posts)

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

    def _side(self, words: Sequence[Token], first: int, stop: int, party: Party) -> Party | None:
        """The side that 弊社の, 御社の, the situation or the rest of the mail puts a person on."""
        owners = owners_of(words, first, stop)
        if not (owners or self._outside):
            return None
        phrase, text = words[first:stop], written(words[first:stop])
        bare = COURTESY.sub(lambda title: title[0] if title.start() == 0 else "", text)
        person = party is not Party.THING and any(word in NAME for word in phrase)
        staff = person or bool(STAFF.search(bare.removesuffix("様").removesuffix("さん")))
        if party is Party.WRITER:
            return None
        if text.endswith(ACADEMIC_TITLES):
            # 田中先生 of one's own colleague is disputed, but not 弊社の田中先生 or 院長先生.
            firm = bool(owners) and owners[-1] in OUR_FIRM
            doubled = text.removesuffix("先生").endswith(POSTS) and any(
                n in text for n in self._ours
            )
            return Party.OURS if self._for_firm and (firm or doubled) else None
        if self._outside and party is not Party.READER and self._told_untitled(phrase):
            return Party.OURS
        theirs = party is not Party.THING and THEIR_FIRM.search(written(owners) + text)
        if self._outside and theirs and party is not Party.READER:
            return Party.THEIRS
        if staff and self._claimed(owners, phrase):
            return Party.OURS
        if not self._for_firm or party is Party.READER:
            return None
        if party is not Party.THING and any(name in text for name in self._theirs):
            return Party.THEIRS
        if any(is_called(text, name) for name in self._ours):
            return Party.OURS
        if party is Party.THING or any(w in PREFIX or w.lemma == "様" for w in (*owners, *phrase)):
            return None
        if person:
            return Party.OURS if self._is_colleague(owners, phrase) else None
        shop = self._role_pair is RolePair.EMPLOYEE_TO_CUSTOMER
        post = text.removesuffix("さん") if shop else text
        own = COLLEAGUE.fullmatch(text) or (post in POSTS and self._is_our_post(post))
        return Party.OURS if own and (not owners or text == "者") else None

    def _told_untitled(self, phrase: Sequence[Token]) -> bool:
        """Whether the prompt leaves this name bare, while it gives the reader a title."""
        for word in phrase if self._titles_reader else ():
            name = word.surface
            if word in NAME and name not in self.addressee and is_called(written(phrase), name):
                bare, titled = (re.search(re.escape(name) + end, self._prompt) for end in NAME_ENDS)
                # A given name may be the customer's child or dog, and 様 marks a guest.
                surname = word.pos[3] == "姓" and self._for_firm and phrase[-1].lemma != "様"
                person = surname or TITLE.search(written(phrase))
                if person and bare and not titled and name not in self._theirs:
                    return True
        return False

    def _claimed(self, owners: Sequence[Token], phrase: Sequence[Token]) -> bool:
        """弊社の木村, 私どもの担当者; but 弊社のお取引先の田中様 is a guest."""
        if any(word in PREFIX or GUESTS.search(word.surface) for word in owners):
            return False
        if self._for_firm:
            return any(word in OUR_FIRM or word in I or word in HOME for word in owners)
        we = any(word in I for word in owners)
        junior = phrase[-1].lemma == "部下" or any(word.lemma == "共" for word in owners)
        return (we and junior) or any(word.lemma == "弊社" for word in owners)

    def _is_colleague(self, owners: Sequence[Token], phrase: Sequence[Token]) -> bool:
        name = next(word.surface for word in phrase if word in NAME)
        if name in self.addressee:
            return False
        shop = self._role_pair is RolePair.EMPLOYEE_TO_CUSTOMER and TITLE.search(written(phrase))
        boss = COLLEAGUE.fullmatch(written(owners)) is not None
        runs_it = self._role_pair is RolePair.EMPLOYEE_TO_CUSTOMER and runs_a_shop(written(owners))
        return boss or runs_it or (not owners and bool(shop)) or phrase[-1].pos[2] == "人名"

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

    def _is_our_post(self, post: str) -> bool:
        """A bare 部長 is the writer's, unless the reader's side has one."""
        ours = [f"{name}{post}" for name in self._ours] + [f"{post}の{name}" for name in self._ours]
        ours += [f"{owner}の{post}" for owner in ("自社", "弊社", "当社", "うち", "上司")]
        shop = self._role_pair is RolePair.EMPLOYEE_TO_CUSTOMER
        known = shop or post not in self._prompt or any(phrase in self._prompt for phrase in ours)
        return known and post not in self.addressee and post != "先輩"

    @cached_property
    def _has_no_kin_to_ask_after(self) -> bool:
        """A student speaks of a recruiter's family only to condole or to wish them well."""
        asks_after = any(word in ASKS_AFTER for words in self._tokens for word in words)
        return self._role_pair is RolePair.STUDENT_TO_RECRUITER and not asks_after

    @cached_property
    def _theirs(self) -> frozenset[str]:
        return self._situation.cast.other_side if self._situation else frozenset()

    @cached_property
    def _ours(self) -> list[str]:
        """Colleagues by name: those of the situation, and those whom the mail leaves untitled."""
        names = dict.fromkeys(sorted(self._situation.cast.own_side) if self._situation else ())
        for words in self._tokens:
            names.update(dict.fromkeys(spoken_for(words, self._prompt)))
            for at, word in enumerate(words):
                bare = word.pos[3] == "姓" and AFTER_BARE_NAME.at(words, at + 1)
                if bare and not THEIR_FIRM.search(written(owners_of(words, at, at + 1))):
                    names[word.surface] = None
        others = (name for name in names if name not in self.addressee and name not in self._theirs)
        return [name for name in others if not self.signs(name)][:MOST_COLLEAGUES]
