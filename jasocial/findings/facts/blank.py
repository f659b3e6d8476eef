"""The blanks in a line, and what each of them stands for."""

import re
from collections.abc import Iterator
from enum import Enum, auto
from typing import NamedTuple

from jasocial.findings.facts.letter import Line, Part
from jasocial.findings.facts.signing import is_writers_name
from jasocial.situation.cast import RANK_FIRST
from jasocial.situation.names import TITLE
from jasocial.situation.value import Unit
from jasocial.situation.values import find_values

_MARK = "[〇○◯●△▲□■×✕◇◆]"
_COUNTER = (
    "(?:[月日時分円万名人個枚冊部台本件点回階号%割年週限箱曜字巻通度軒泊章列歳位節千百]"
    "|番(?!地)|[かヶ]月|ページ|ポイント|パック|ケース|セット|[kcm]?[mg](?![a-z]))"
)
MARKS = re.compile(
    rf"(?<![\d一二三四五六七八九十〇])(?:{_MARK}{{2,12}}(?:,{_MARK}{{3}})*|{_MARK},{_MARK}{{3}}"
    # One mark at the head of a line is a bullet: ●日時.
    rf"|(?<=第){_MARK}|(?<=.)[〇○◯●△□×](?={_COUNTER}|[/:])|[〇○◯●△□×](?=[月/]{_MARK}"
    rf"|{_COUNTER}[ぁ-ん(]|曜|様|さん))"
    rf"|(?<![A-Za-z])(?:[Xx]{{2,12}}(?:,[Xx]{{3}})*(?![A-Za-z])|[XN](?={_COUNTER}))"
    rf"|(?<![A-Za-z])(?:YYYY|yyyy|MM|mm|DD|dd|HH|hh)(?=[年月日時分])|MM(?=/DD)"
    rf"|(?<![a-z_])_{{2,12}}(?![a-z_])|_(?={_COUNTER})|[*?]{{2,6}}(?={_COUNTER}|様|です|と申)"
    # A label that has lost its brackets: ご担当者名様.
    r"|[おご]?[一-鿿]{1,3}[者様先]名(?= ?様)"
)
BRACKETED = re.compile(
    r"\[[^\[\]\d]{1,20}\]|\{\{?[^{}\d]{1,20}\}\}?"
    r"|[(<【〔〈《][^()<>【】〔〕〈〉《》\d]{1,16}[)>】〕〉》]"
)
# Every blank has one of these, and most lines have none.
SIGN = re.compile(rf"{_MARK}|[XxNYyMmDdHh_*?\[{{(<【〔〈《]|名 ?様")
# Round and black brackets mostly hold remarks and headings, so their label must name a field.
FIELD = re.compile(
    "名前|名$|宛先|差出人|送信者|担当者|所属|役職|日[付時程]$|日にち|期[日限]$|締め?切り?$|納期$"
    "|曜日$|時[刻間]$|料金$|価格$|[数額]$"
    "|数量|場所$|会場$|室$|住所$|番号$|連絡先$|アドレス$|URL$|[記挿]入|入力|name|date|time|amount",
    re.IGNORECASE,
)
OWN_NAME = re.compile(
    "(?:あなた|自分|私)の?(?:お?名|氏名)|差出人|送信者|署名|your name", re.IGNORECASE
)
PERSON = re.compile(
    "名前|氏名|苗字|名字|宛[名先]|担当者|上司|相手|[者人生員授客様長]の?名|name", re.IGNORECASE
)
NO_PERSON = re.compile(
    "会社|所属|部署|役職|連絡先|番号|アドレス|学部|大学|商品|製品|[社店校科課部室園院]名|団体|機関|組織|企業|company|university",
    re.IGNORECASE,
)
LABELLED_UNITS = {
    "曜日": (Unit.WEEKDAY,),
    "日[付時程に]|期[日限]|締め?切|納期|日$|date": (
        Unit.DATE,
        Unit.WEEKDAY,
        Unit.MONTH,
        Unit.DAYS_AHEAD,
        Unit.TIME,
    ),
    "月$": (Unit.MONTH,),
    "時[刻間]|time": (Unit.TIME, Unit.MINUTES),
    "期間": (Unit.DAYS, Unit.MONTHS, Unit.DATE),
    "額|料金|価格?|費|amount": (Unit.SUM,),
    "率": (Unit.PERCENT,),
    "電話|連絡先|アドレス|URL": (Unit.CONTACT,),
    "数|番号": (Unit.COUNT, Unit.NUMBER, Unit.CODE),
}
DIALLED = re.compile(rf"^-(?:{_MARK}|[Xx]){{2,4}}-|[\dXx〇○]-$")
GOES_ON = re.compile("[ぁ-ん、~]|付|以[降前内]|頃")
NO_NOUN = re.compile("(?:^|[、はをにがの]|から)$")
PARTICLE = re.compile("[をにでがはのへ]|から|まで|とな")
NUMBERED = re.compile(r"(?:内線|番号|No\.)[ :は]?$")


class Slot(Enum):
    """What belongs in a blank."""

    READER = auto()
    WRITER = auto()
    PERSON = auto()
    VALUE = auto()
    WORDS = auto()


class Blank(NamedTuple):
    """〇〇, XX or a label in brackets."""

    slot: Slot
    start: int
    end: int
    units: tuple[Unit, ...] = ()
    """Those that a value in its place could have, the likeliest first."""


def blanks(line: Line) -> Iterator[Blank]:
    if not SIGN.search(line.plain):
        return
    for found in MARKS.finditer(line.plain):
        units = _counted(line.plain[: found.start()], line.plain[found.end() :])
        yield Blank(Slot.VALUE, *found.span(), units) if units else _named(line, found, marks=True)
    for found in BRACKETED.finditer(line.plain):
        if _is_field(found, line):
            yield _labelled(line, found)


def _is_field(found: re.Match[str], line: Line) -> bool:
    label, rest = found[0][1:-1], line.plain[found.end() :]
    in_sentence = found.start() or GOES_ON.match(rest) or TITLE.match(rest)
    heading = (
        line.part in (Part.BODY, Part.SUBJECT) and not in_sentence and not OWN_NAME.search(label)
    )
    # In 大学では【専攻】を学び, the sentence has no noun but the label.
    # Round ones are a remark on the noun before them, if there is one.
    opens = found.start() if found[0][0] in "【〔" else NO_NOUN.search(line.plain, 0, found.start())
    stands_in = opens and PARTICLE.match(rest) and not PARTICLE.match(label[-1])
    named = found[0][0] in "[{" or FIELD.search(label)
    return not (heading or MARKS.search(label)) and bool(named or stands_in)


def _labelled(line: Line, found: re.Match[str]) -> Blank:
    label = found[0].strip("[]{}()<>【】〔〕〈〉《》")
    if OWN_NAME.search(label):
        return Blank(Slot.WRITER, *found.span())
    titled = label.endswith("名") and line.part in (Part.ADDRESSEE, Part.SIGNATURE)
    if (titled or PERSON.search(label)) and not NO_PERSON.search(label):
        return _named(line, found, marks=False)
    for words, units in LABELLED_UNITS.items():
        if re.search(words, label, re.IGNORECASE):
            counted = _counted("", line.plain[found.end() :])
            return Blank(Slot.VALUE, *found.span(), counted or units)
    return Blank(Slot.WORDS, *found.span())


def _named(line: Line, found: re.Match[str], marks: bool) -> Blank:
    before, rest = line.plain[: found.start()], line.plain[found.end() :]
    titled = TITLE.match(rest)
    if (
        line.part is Part.ADDRESSEE
        and (titled or rest in ("", "へ"))
        and not before.endswith("会社")
    ):
        return Blank(Slot.READER, *found.span())
    # In a signature, 〇〇 is also the end of a telephone number or an address.
    signs = is_writers_name(line, *found.span()) or (not (marks or rest) and before.endswith(" "))
    if signs and not (marks and re.search("[-:@〒]|会社$", before)):
        return Blank(Slot.WRITER, *found.span())
    person = titled or not marks or RANK_FIRST.search(before)
    return Blank(Slot.PERSON if person else Slot.WORDS, *found.span())


def _counted(before: str, rest: str) -> tuple[Unit, ...]:
    """The unit of a number that stood between the two."""
    if DIALLED.search(before) or DIALLED.match(rest):
        return (Unit.CONTACT,)
    if before.endswith("第"):
        return (Unit.COUNT,)
    if NUMBERED.search(before):
        return Unit.NUMBER, Unit.CODE
    if rest.startswith(":") or re.search(f"{_MARK}:$|X:$", before):
        return (Unit.TIME,)
    if rest.startswith(("月", "/")) or before.endswith("/"):
        return Unit.DATE, Unit.MONTH
    if rest.startswith("曜"):
        return (Unit.WEEKDAY,)
    if not re.match(_COUNTER, rest) or TITLE.match(rest) or re.match("本[社部店]|部の|部$", rest):
        return (Unit.SUM,) if before.endswith("¥") else ()
    unit = find_values("2" + rest, [])[0].unit
    return {Unit.DATE: (Unit.DATE, Unit.DAYS), Unit.MINUTES: (Unit.MINUTES, Unit.TIME)}.get(
        unit, (unit,)
    )
