"""The parties to a mail, and the words that name a person."""

import re
from collections.abc import Sequence
from enum import StrEnum, auto
from functools import lru_cache

from jasocial.layers.honorific.notation import shared_lists
from jasocial.layers.honorific.pattern import Pattern, Slot
from jasocial.morphology import Token
from jasocial.titles import COURTESIES, POSTS, RANKS, TITLES, any_of


class Party(StrEnum):
    WRITER = auto()
    """The writer, or their firm."""
    OURS = auto()
    """The writer's family, and before an outsider their boss and colleagues too."""
    READER = auto()
    THEIRS = auto()
    """The reader's family, and an outsider's firm and colleagues."""
    GUEST = auto()
    """A third party whom everyone raises: a client, a teacher."""
    SENIOR = auto()
    """A third party with a title or さん, raised or not according to who is listening."""
    OTHER = auto()
    """Anyone else."""
    THING = auto()


OWN_SIDE = frozenset((Party.WRITER, Party.OURS))
HONOURED = frozenset((Party.THEIRS, Party.GUEST, Party.SENIOR))
THIRD_PARTIES = HONOURED | {Party.OTHER}

NOMINAL = Slot("#名詞|#代名詞|#接頭辞|#名詞的|#記号|#補助記号&#一般|'[|']|'［|'］")
I = Slot(f"{shared_lists()['I']}|一同")  # noqa: E741
OUR_FIRM = Slot("弊社|当社|当店|弊店|小社|当院|当館|当行")
# Sudachi splits some of these, so they are matched as text.
THEIR_FIRM = re.compile("[御貴][社行校院会店]")
FAMILY = Slot(shared_lists()["KIN"])
RAISED_FAMILY = re.compile(
    "[おご御]?(?P<kin>[祖叔伯]?[父母]|[兄姉弟妹娘奥孫]|じい|ばあ|おじ|おば|息子|主人|旦那|(?<=お)子)(?:様|さま|さん)$|"
    "[ご御](?P<both>両親|家族|主人|子息)様?$"
)
TOPIC = Slot("は&#係助詞|も&#係助詞")
YOU = Slot("貴方|君&#代名詞|きみ|御前&#代名詞|貴殿")
PLURAL = Slot("達|共|等|自身|方&#接尾辞")
VERB, NAME, PREFIX, OF = Slot("#動詞"), Slot("#固有名詞"), Slot("御"), Slot("'の")
WHEN = Slot("#副詞可能|#助数詞可能|#助数詞|#数詞|#補助記号|#記号|曜|曜日|当日")
COMPANION = Pattern("御 連れる 様")
ASKS_AFTER = Slot("悔やみ|悔やむ|逝去|冥福|訃報|見舞う|見舞い|回復|快復|加減|容体|誕生|出産")
HOME = Slot("うち|家|内|私|僕")
MODIFIES = Slot("#連体詞|#動詞|#助動詞|#形容詞")
RANK = re.compile(any_of(RANKS))
TITLE = re.compile(f"{RANK.pattern}$")
COURTESY = re.compile(f"{RANK.pattern}?{any_of(COURTESIES)}$")
EVERYONE = ("皆様", "皆さま", "皆さん", "みなさん", "みなさま")
# Words that only end like a name with its courtesy title.
NOT_PEOPLE = re.compile(
    "(?:同|仕|模|多|一|異|疲れ|苦労|陰|かげ|互い|たく|世話|馳走|皆々|愁傷)(?:様|さま|さん)$|[なほ先]どの$"
)
GUESTS = re.compile(
    "(?:様|さま|先生|教授|博士|先方|取引先|得意先|客先|来客|来賓|御社|貴社|顧客|クライアント|"
    "[A-ZＡ-Ｚ〇○]社|商事|物産|電機|製作所)$"
)
OTHERS = re.compile(
    "(?:者|(?<![一両双地見仕夕先ぁ-ん])方|員|人|彼|彼女|誰|どなた|後輩|同僚|部下|上司|上長|学生|院生|"
    "友達|担当|(?<!関)係|新人|若手|スタッフ|メンバー|同期|チーム|子ども|子供|(?<![接集])客|[0-9０-９]年生)$"
)
# To an outsider these mean the writer's own, since the reader's would take ご or 様.
COLLEAGUES = "上司|上長|同僚|部下|後任者?|前任者?|担当者?|責任者|スタッフ|係員|係|者"
COLLEAGUE = re.compile(f"(?:営業|技術)?(?:{COLLEAGUES})")
STAFF = re.compile(
    f"(?:^者|{COLLEAGUES.removesuffix('|者')}|[社店職役]員|従業員|作業員|技術者|エンジニア|営業|代表|"
    f"チーム|メンバー|新人|{any_of(POSTS)})$"
)
# What follows a colleague's bare name: 部長の木村は, 木村という者.
AFTER_BARE_NAME = Slot("は|が|も|から|より|に|まで|と")
# A name that stands bare, and one with a title.
NAME_ENDS = ("(?![一-龥ァ-ー])", f" ?副?{any_of(TITLES)}")
# Longer runs of nouns are lists or noise; a name with its title is at their end.
LONGEST_PHRASE = 6
# 弊社|の|第|二|営業|部|の|担当|者|の
LONGEST_OWNER = 10
# Names are looked up in these, so their length is bounded. Real ones are far shorter.
LONGEST_NAME_LINE, LONGEST_SIGNATURE = 80, 400
# Each is tried against every phrase, so their number is bounded. A mail names two or three.
MOST_COLLEAGUES = 20
REMEMBERED_PHRASES = 8192


def phrase_start(words: Sequence[Token], stop: int) -> int:
    first = stop
    while stop - first < LONGEST_PHRASE and NOMINAL.at(words, first - 1):
        first -= 1
    return first


def written(phrase: Sequence[Token]) -> str:
    return "".join([word.surface for word in phrase])


@lru_cache(REMEMBERED_PHRASES)
def may_be_person(text: str) -> bool:
    """Most phrases are things, and are spared every other test."""
    kinds = (TITLE, COURTESY, GUESTS, OTHERS, STAFF, RAISED_FAMILY, THEIR_FIRM)
    return any(kind.search(text) for kind in kinds)


def is_someone(word: Token) -> bool:
    titled = TITLE.search(word.surface) or COURTESY.search(word.surface)
    return word in NAME or bool(
        titled or OTHERS.search(word.surface) or GUESTS.search(word.surface)
    )


def is_called(text: str, name: str) -> bool:
    """Whether the phrase ends in this name, bare or with any title."""
    _, found, rest = text.rpartition(name)
    return bool(found) and (not rest or bool(TITLE.search(rest) or COURTESY.fullmatch(rest)))


def owners_of(words: Sequence[Token], first: int, stop: int) -> list[Token]:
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
