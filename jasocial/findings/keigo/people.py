"""Who a noun phrase names, seen from the writer."""

import re
from collections.abc import Sequence
from enum import Enum, auto

from jasocial.layers.honorific.pattern import Pattern, Slot
from jasocial.mail.parts import Mail
from jasocial.morphology import Token
from jasocial.tags import RolePair, Standing


class Who(Enum):
    WRITER = auto()
    """The writer, or their family or firm, whom they must not raise either."""
    READER = auto()
    GUEST = auto()
    """A third party whom everyone raises: a client, a teacher."""
    SENIOR = auto()
    """A third party with a title or さん, raised or not according to who is listening."""
    OTHER = auto()
    """Anyone else."""
    THING = auto()


THIRD_PARTIES = (Who.GUEST, Who.SENIOR, Who.OTHER)
NOMINAL = Slot("#名詞|#代名詞|#接頭辞|#名詞的|#記号|#補助記号&#一般|'[|']|'［|'］")
I = Slot("私|一同|僕|俺|小生|小職|当方|我々|弊社|当社")  # noqa: E741
FAMILY = Slot("父|母|兄|姉|弟|妹|祖父|祖母|両親|妻|夫|息子|娘|家内|叔父|叔母|伯父|伯母|祖父母")
TOPIC = Slot("は&#係助詞|も&#係助詞")
VERB = Slot("#動詞")
YOU = Slot("貴方|君&#代名詞|きみ|御前&#代名詞|貴殿")
PLURAL = Slot("達|共|等|自身|方&#接尾辞")
OUR_FIRM = Pattern("弊社 #名詞 !様")
NAME = Slot("#固有名詞")
WHEN = Slot("#副詞可能|#助数詞可能|#助数詞|#数詞|#補助記号|#記号|曜|曜日|当日")
OWN_SIDE = Slot("うち|家|内|私|僕")
RANK = re.compile(
    "(?:先生|教授|講師|助教|(?:[部課係室所社店局次会学院班]|工場|支配|センター)長|専務|常務|主任|"
    "先輩|マネー?ジャー?|リーダー|チーフ)"
)
TITLE = re.compile(f"{RANK.pattern}$")
COURTESY = re.compile("(?:様|さま|さん|君|くん|ちゃん|殿|氏)$")
# Words that only end like a name with its courtesy title.
NOT_PEOPLE = re.compile(
    "(?:同|仕|模|多|一|異|疲れ|苦労|陰|かげ|互い|たく|世話|馳走|皆々)(?:様|さま|さん)$"
)
GUESTS = re.compile(
    "(?:様|さま|先生|教授|先方|取引先|得意先|客先|来客|来賓|御社|貴社|顧客|クライアント|"
    "[A-ZＡ-Ｚ〇○]社|商事|物産|電機|製作所)$"
)
OTHERS = re.compile(
    "(?:者|(?<![一両双地見仕夕先ぁ-ん])方|員|人|彼|彼女|誰|どなた|後輩|同僚|部下|上司|学生|院生|"
    "友達|担当|(?<!関)係|新人|若手|スタッフ|メンバー|同期|チーム|子ども|子供|(?<![接集])客|[0-9０-９]年生)$"
)
# Longer runs of nouns are lists or noise; a name with its title is at their end.
LONGEST_PHRASE = 6
# Names are looked up in these, so their length is bounded. Real ones are far shorter.
LONGEST_NAME_LINE, LONGEST_SIGNATURE = 80, 400


class Cast:
    """The writer and the reader of one mail."""

    def __init__(self, mail: Mail, role_pair: RolePair) -> None:
        self.addressee = mail.addressee.strip()[:LONGEST_NAME_LINE]
        self._signature = mail.signature[:LONGEST_SIGNATURE]
        self._reader_has_rank = bool(RANK.search(self.addressee))
        self._role_pair = role_pair

    def who(self, words: Sequence[Token], stop: int) -> Who:
        """Whom the noun phrase that ends before `stop` names."""
        if PLURAL.at(words, stop - 1) and NOMINAL.at(words, stop - 2):
            stop -= 1
        first = stop
        while stop - first < LONGEST_PHRASE and NOMINAL.at(words, first - 1):
            first -= 1
        if first == stop or (words[first].pos[0] == "接尾辞" and VERB.at(words, first - 1)):
            return Who.THING
        head = words[stop - 1]
        owner = words[first - 2] if first > 1 and words[first - 1].surface == "の" else None
        collective = owner is not None and owner.lemma == "共" and I.at(words, first - 3)
        if head in I or (head.lemma == "自分" and stop - first == 1 and TOPIC.at(words, stop)):
            return Who.WRITER
        if head in FAMILY:
            ours = (owner is None or owner in OWN_SIDE) and words[stop - 2].lemma != "御"
            return Who.WRITER if ours else Who.OTHER
        if head in YOU:
            return Who.READER
        who = self._named(words[first:stop], owned=owner is not None and owner not in WHEN)
        if (owner and owner in I and head.lemma == "部下") or (collective and who is Who.OTHER):
            return Who.WRITER
        firm = range(first - 4, first - 2) if owner else (first,)
        if who is not Who.THING and any(OUR_FIRM.match(words, index) for index in firm):
            return Who.WRITER
        if owner and owner.lemma in ("弊社", "当社") and who is not Who.THING:
            return Who.WRITER if owner.lemma == "弊社" else Who.OTHER
        return who

    def _named(self, phrase: Sequence[Token], *, owned: bool) -> Who:
        text = "".join(word.surface for word in phrase)
        if text.endswith(("皆様", "皆さま", "皆さん", "みなさん", "みなさま")):
            return Who.GUEST if owned else Who.READER
        title = TITLE.search(text) or COURTESY.search(text)
        if title and not NOT_PEOPLE.search(text):
            offset = phrase[0].start + title.start()
            name = "".join(w.surface for w in phrase if w.end <= offset and w not in WHEN)
            if not owned and self._is_reader(name, title[0], phrase):
                return Who.READER
            return Who.GUEST if GUESTS.search(text) else Who.SENIOR
        if GUESTS.search(text) and not NOT_PEOPLE.search(text):
            return Who.GUEST
        if phrase[-1].pos[2] == "人名":
            return Who.WRITER if self.signs(phrase[-1].surface) else Who.OTHER
        return Who.OTHER if OTHERS.search(text) else Who.THING

    def signs(self, name: str) -> bool:
        """Whether this is the writer's name, and not the reader's too."""
        return name in self._signature and name not in self.addressee

    def addresses(self, name: str) -> bool:
        """Whether this is the reader's name, and not the writer's too."""
        return name in self.addressee and name not in self._signature

    def _is_reader(self, name: str, title: str, phrase: Sequence[Token]) -> bool:
        if name and self.addressee:
            return name in self.addressee and name != "お客"
        if name and not any(word in NAME for word in phrase):
            return False
        teacher = title in ("先生", "教授")
        if self._role_pair is RolePair.STUDENT_TO_PROFESSOR:
            return teacher
        if self._role_pair.standing is not Standing.UPWARD or not TITLE.match(title):
            return False
        if self._reader_has_rank:
            return title in self.addressee
        return not teacher and title not in ("社長", "会長", "先輩")
