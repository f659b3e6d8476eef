"""Whose side (内 or 外) a person stands on: the writer's, the reader's, or neither."""

import re
from collections.abc import Callable, Sequence
from functools import cached_property

from jasocial.layers.acts.party import (
    COLLEAGUES,
    COURTESY,
    GUESTS,
    HOME,
    NAME,
    NOMINAL,
    OF,
    OUR_FIRM,
    PREFIX,
    STAFF,
    THEIR_FIRM,
    TITLE,
    I,
    Party,
    written,
)
from jasocial.layers.acts.relayed import runs_a_shop, spoken_for
from jasocial.layers.honorific.pattern import Slot
from jasocial.morphology import Token
from jasocial.situation.reading import Situation
from jasocial.tags import RolePair, Side
from jasocial.titles import ACADEMIC_TITLES, POSTS, TITLES, any_of

MODIFIES = Slot("#連体詞|#動詞|#助動詞|#形容詞")
COLLEAGUE = re.compile(f"(?:営業|技術)?(?:{COLLEAGUES})")
# What follows a colleague's bare name: 部長の木村は, 木村という者.
AFTER_BARE_NAME = Slot("は|が|も|から|より|に|まで|と")
# A name that stands bare, and one with a title.
NAME_ENDS = ("(?![一-龥ァ-ー])", f" ?副?{any_of(TITLES)}")
# 弊社|の|第|二|営業|部|の|担当|者|の
LONGEST_OWNER = 10
# Each is tried against every phrase, so their number is bounded. A mail names two or three.
MOST_COLLEAGUES = 20


class Sides:
    """For one mail, with its name line and a test of whether a name `signs` it."""

    def __init__(
        self,
        tokens: Sequence[Sequence[Token]],
        role_pair: RolePair,
        situation: Situation | None,
        addressee: str,
        signs: Callable[[str], bool],
    ) -> None:
        self._tokens, self._situation = tokens, situation
        self._addressee, self._signs = addressee, signs
        self._prompt = situation.text if situation else ""
        self._titles_reader = bool(re.search("様|さま|さん", self._prompt))
        self._outside = role_pair.side is Side.OUTSIDE
        self._shop = role_pair is RolePair.EMPLOYEE_TO_CUSTOMER
        # A student's teachers are raised even to an outsider, so only a firm closes ranks.
        self._for_firm = self._outside and role_pair is not RolePair.STUDENT_TO_RECRUITER

    def is_known(self, text: str) -> bool:
        """A colleague whose name, or whose post as in 岩城棟梁, the lists lack."""
        if not self._for_firm:
            return False
        posts = ((name, text.removeprefix(name)) for name in self.ours if text.startswith(name))
        return any(not post or f"{post}の{name}" in self._prompt for name, post in posts)

    def side_of(self, words: Sequence[Token], first: int, stop: int, party: Party) -> Party | None:
        """The side that 弊社の, 御社の, the situation or the rest of the mail puts a person on."""
        owners = _owners_of(words, first, stop)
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
                n in text for n in self.ours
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
        if any(_is_called(text, name) for name in self.ours):
            return Party.OURS
        if party is Party.THING or any(w in PREFIX or w.lemma == "様" for w in (*owners, *phrase)):
            return None
        if person:
            return Party.OURS if self._is_colleague(owners, phrase) else None
        post = text.removesuffix("さん") if self._shop else text
        own = COLLEAGUE.fullmatch(text) or (post in POSTS and self._is_our_post(post))
        return Party.OURS if own and (not owners or text == "者") else None

    def _told_untitled(self, phrase: Sequence[Token]) -> bool:
        """Whether the prompt leaves this name bare, while it gives the reader a title."""
        for word in phrase if self._titles_reader else ():
            name = word.surface
            if word in NAME and name not in self._addressee and _is_called(written(phrase), name):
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
        if name in self._addressee:
            return False
        shop = self._shop and TITLE.search(written(phrase))
        boss = COLLEAGUE.fullmatch(written(owners)) is not None
        runs_it = self._shop and runs_a_shop(written(owners))
        return boss or runs_it or (not owners and bool(shop)) or phrase[-1].pos[2] == "人名"

    def _is_our_post(self, post: str) -> bool:
        """A bare 部長 is the writer's, unless the reader's side has one."""
        ours = [f"{name}{post}" for name in self.ours] + [f"{post}の{name}" for name in self.ours]
        ours += [f"{owner}の{post}" for owner in ("自社", "弊社", "当社", "うち", "上司")]
        known = (
            self._shop or post not in self._prompt or any(phrase in self._prompt for phrase in ours)
        )
        return known and post not in self._addressee and post != "先輩"

    @cached_property
    def _theirs(self) -> frozenset[str]:
        return self._situation.cast.other_side if self._situation else frozenset()

    @cached_property
    def ours(self) -> list[str]:
        """Colleagues by name: those of the situation, and those whom the mail leaves untitled."""
        names = dict.fromkeys(sorted(self._situation.cast.own_side) if self._situation else ())
        for words in self._tokens:
            names.update(dict.fromkeys(spoken_for(words, self._prompt)))
            for at, word in enumerate(words):
                bare = word.pos[3] == "姓" and AFTER_BARE_NAME.at(words, at + 1)
                if bare and not THEIR_FIRM.search(written(_owners_of(words, at, at + 1))):
                    names[word.surface] = None
        others = (
            name for name in names if name not in self._addressee and name not in self._theirs
        )
        return [name for name in others if not self._signs(name)][:MOST_COLLEAGUES]


def _is_called(text: str, name: str) -> bool:
    """Whether the phrase ends in this name, bare or with any title."""
    _, found, rest = text.rpartition(name)
    return bool(found) and (not rest or bool(TITLE.search(rest) or COURTESY.fullmatch(rest)))


def _owners_of(words: Sequence[Token], first: int, stop: int) -> list[Token]:
    """The nouns that の ties to the phrase, and a firm that opens it, as in 弊社部長."""
    start = first
    while first - start < LONGEST_OWNER and (
        OF.at(words, start - 1) or NOMINAL.at(words, start - 1)
    ):
        start -= 1
    owners = [word for word in words[start:first] if word not in OF and word.pos[2] != "副詞可能"]
    # うちの松井 is ours, and そのうちの一人 is not.
    if words[start].surface == "うち" and not MODIFIES.at(words, start - 1):
        owners.insert(0, words[start])
    return owners + [word for word in words[first : stop - 1] if word in OUR_FIRM]
