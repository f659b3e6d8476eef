"""What follows a person's name, stated once for every reader of names."""

import re

from jasocial.tags import RolePair

COURTESIES = ("様", "さま", "さん", "君", "くん", "ちゃん", "殿", "どの", "氏")
ACADEMIC_TITLES = ("先生", "教授", "准教授", "講師", "助教", "博士")
POSTS = (
    *(f"{unit}長" for unit in "部課係室所社店局次会学院班場館校園"),
    "工場長", "支店長", "本部長", "事業部長", "センター長", "編集長", "支配人", "専務", "常務",
    "理事", "取締役", "主任", "主事", "主査", "補佐", "監督", "コーチ", "先輩", "マネージャー",
    "マネージャ", "マネジャー", "リーダー", "チーフ", "塾長", "料理長", "師長", "事務長",
    "オーナー", "代表", "相談役", "頭取", "ディレクター",
)  # fmt: skip
RANKS = ACADEMIC_TITLES + POSTS
TITLES = COURTESIES + RANKS
# The titles that, even without a name, mean the reader of a mail of this role pair.
READER_TITLES = {
    RolePair.STUDENT_TO_PROFESSOR: ACADEMIC_TITLES,
    RolePair.EMPLOYEE_TO_BOSS: POSTS,
    RolePair.EMPLOYEE_TO_CUSTOMER: ("お客様", "お客さま"),
}


def any_of(titles: tuple[str, ...]) -> str:
    """A regular expression for one of the titles, the longest first."""
    return f"(?:{'|'.join(map(re.escape, sorted(titles, key=len, reverse=True)))})"
