"""The parties to a mail, and the words that name a person."""

import re
from collections.abc import Sequence
from enum import StrEnum, auto

from jasocial.layers.honorific.notation import shared_lists
from jasocial.layers.honorific.pattern import Slot
from jasocial.morphology import Token
from jasocial.titles import COURTESIES, POSTS, RANKS, any_of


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
RAISED_FAMILY = re.compile(
    "[おご御]?(?P<kin>[祖叔伯]?[父母]|[兄姉弟妹娘奥孫]|じい|ばあ|おじ|おば|息子|主人|旦那|(?<=お)子)(?:様|さま|さん)$|"
    "[ご御](?P<both>両親|家族|主人|子息)様?$"
)
TOPIC = Slot("は&#係助詞|も&#係助詞")
NAME, PREFIX, OF = Slot("#固有名詞"), Slot("御"), Slot("'の")
WHEN = Slot("#副詞可能|#助数詞可能|#助数詞|#数詞|#補助記号|#記号|曜|曜日|当日")
HOME = Slot("うち|家|内|私|僕")
RANK = re.compile(any_of(RANKS))
TITLE = re.compile(f"{RANK.pattern}$")
COURTESY = re.compile(f"{RANK.pattern}?{any_of(COURTESIES)}$")
GUESTS = re.compile(
    "(?:様|さま|先生|教授|博士|先方|取引先|得意先|客先|来客|来賓|御社|貴社|顧客|クライアント|"
    "[A-ZＡ-Ｚ〇○]社|商事|物産|電機|製作所)$"
)
# To an outsider these mean the writer's own, since the reader's would take ご or 様.
COLLEAGUES = "上司|上長|同僚|部下|後任者?|前任者?|担当者?|責任者|スタッフ|係員|係|者"
STAFF = re.compile(
    f"(?:^者|{COLLEAGUES.removesuffix('|者')}|[社店職役]員|従業員|作業員|技術者|エンジニア|営業|代表|"
    f"チーム|メンバー|新人|{any_of(POSTS)})$"
)
# Longer runs of nouns are lists or noise; a name with its title is at their end.
LONGEST_PHRASE = 6


def phrase_start(words: Sequence[Token], stop: int) -> int:
    first = stop
    while stop - first < LONGEST_PHRASE and NOMINAL.at(words, first - 1):
        first -= 1
    return first


def written(phrase: Sequence[Token]) -> str:
    return "".join([word.surface for word in phrase])
