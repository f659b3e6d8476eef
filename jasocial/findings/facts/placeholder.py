"""`placeholder`: 〇〇 or [名前] where the situation gave the value."""

import re
from collections.abc import Iterator

from jasocial.findings.facts.fault import Check, Fault
from jasocial.findings.facts.letter import Letter, Line, Part
from jasocial.findings.facts.wrong_word import given_spots, is_in
from jasocial.situation.compounds import compounds
from jasocial.situation.names import TITLE, mentions
from jasocial.situation.passage import Passage
from jasocial.situation.reading import Situation
from jasocial.situation.value import Unit
from jasocial.situation.values import find_values

_MARK = "〇○◯●△▲□■×✕◇◆"
FIELD = (
    "名前|氏名|名$|宛[名先]|署名|差出人|送信者|担当者|[上相][司手]|所属|部署|会社|役職|日[付時程にち]|期[日限]|締め?切|納期|曜日|時[刻間]"
    "|金額|料金|価格|費用?$|[数額]$|数量|場所|会場|住所|番号|連絡先|アドレス|URL|[記入挿][入力]|name|date|time|amount"
)
BLANK = re.compile(
    rf"(?<![\d一二三四五六七八九十])(?:[{_MARK}]{{2,}}(?:,[{_MARK}]+)*|[〇○◯●△□×](?=[月日時分円名人個曜階万%様年]|さん))"
    r"|(?<![A-Za-z])(?:[Xx]{2,}(?:,[Xx]+)*(?![A-Za-z])|X(?=[月日時円]))|_{2,}(?![a-z_])(?<![a-z]__)|\*\*+(?=[月日時円様])"
    r"|\[[^\[\]\d]{1,20}\]|\{\{?[^{}\d]{1,20}\}\}?|[(<【〔][^()<>【】〔〕\d]{1,16}[)>】〕]"
)
IS_FIELD = re.compile(FIELD, re.IGNORECASE)
# What a label in brackets stands for.
UNITS = {
    "曜日": (Unit.WEEKDAY,),
    "日[付時程にち]|期[日限]|締め?切|納期|日$|date": (
        Unit.DATE,
        Unit.WEEKDAY,
        Unit.MONTH,
        Unit.DAYS_AHEAD,
        Unit.TIME,
    ),
    "時[刻間]|time": (Unit.TIME, Unit.MINUTES),
    "額|料金|価格?|費|amount": (Unit.SUM,),
    "電話|連絡先|アドレス|URL": (Unit.CONTACT,),
    "数|番号": (Unit.COUNT, Unit.NUMBER, Unit.CODE),
}
OWN_NAME = re.compile("あなた|自分|差出人|送信者|署名|your", re.IGNORECASE)
PERSON = re.compile("名前|氏名|宛[名先]|担当者|上司|相手|[者人生員授客様]の?名|name", re.IGNORECASE)
FIRM = re.compile("(?:株式|有限)?会社|社名|企業|大学名")
WHERE = re.compile("場所|会場|place|venue", re.IGNORECASE)
INTRODUCES = re.compile(" ?(?:です|でございます|と申します|だよ|より$|$)")


def placeholders(letter: Letter, situation: Situation) -> Iterator[Fault]:
    for line in letter.lines:
        for blank in BLANK.finditer(line.plain):
            if _is_blank(blank, line) and (value := _given(blank, line, letter, situation)):
                yield Fault(Check.BLANK, value, line, *blank.span())


def _is_blank(blank: re.Match[str], line: Line) -> bool:
    """Brackets also hold headings and remarks."""
    if blank[0][0] not in "[{(<【〔":
        return True
    label, rest = blank[0][1:-1], line.plain[blank.end() :]
    if re.fullmatch(f"[{_MARK}]+", label):
        return False
    heading = blank.start() == 0 and not re.match("[ぁ-ん、]", rest) and not TITLE.match(rest)
    if heading and line.part in (Part.BODY, Part.SUBJECT):
        return False
    return blank[0][0] in "[{" or bool(IS_FIELD.search(label))


def _given(blank: re.Match[str], line: Line, letter: Letter, situation: Situation) -> str:
    """What the situation has for the blank, unless the mail has it in that role already."""
    label, rest = blank[0].strip("[]{}()<>【】〔〕"), line.plain[blank.end() :]
    if any(blank[0] + rest[:1] in passage.plain for passage in situation.passages):
        return ""
    marks = not IS_FIELD.search(label) and blank[0] == label
    cast = situation.cast
    if marks and (units := _counted(rest, line.plain[: blank.start()])):
        return _absent_value(units, line, letter, situation)
    if marks or PERSON.search(label) or OWN_NAME.search(label):
        if TITLE.match(rest) or (line.part is Part.ADDRESSEE and rest in ("", "へ")):
            if line.part is Part.ADDRESSEE:
                return _unless_in(cast.reader, letter, Part.ADDRESSEE)
            return _absent_person(letter, situation) or _unless_in(cast.reader, letter, None)
        signs = line.part is Part.SIGNATURE or (
            line.sentence is not None
            and line.sentence < 4
            and not re.search("[はが]", line.plain[: blank.start()].replace("私は", ""))
        )
        if (
            INTRODUCES.match(rest)
            and (signs or OWN_NAME.search(label))
            and (not marks or rest or not _has_name(line))
        ):
            if not re.search("会社|所属|部署|役職|連絡先|番号|アドレス|学部", label):
                return _unless_in(cast.writer, letter, line.part)
    if not marks:
        for words, units in UNITS.items():
            if re.search(words, label, re.IGNORECASE):
                return _absent_value(units, line, letter, situation)
    return _absent_words(blank, line, letter, situation)


def _has_name(line: Line) -> bool:
    return any(mentions(line)) or ":" in line.plain or "-" in line.plain


def _counted(rest: str, before: str) -> tuple[Unit, ...]:
    """The unit of a number that stood in the blank's place."""
    if rest.startswith("曜"):
        return (Unit.WEEKDAY,)
    if not re.match(
        "[月日時分円万名人個枚冊部台本件点回階号%割年週かヶ限箱/:]|ページ", rest
    ) or TITLE.match(rest):
        return (Unit.NUMBER, Unit.CODE) if re.search("(?:内線|番号|No\\.)[ :は]?$", before) else ()
    if rest[0] in "月/":
        return Unit.DATE, Unit.MONTH
    unit = find_values("2" + rest, [])[0].unit
    return (Unit.TIME,) if rest[0] == ":" else (unit,)


def _absent_value(units: tuple[Unit, ...], line: Line, letter: Letter, situation: Situation) -> str:
    if line.part is Part.SIGNATURE and Unit.CONTACT not in units:
        return ""
    stated = [value for other in letter.lines if other.part is line.part for value in other.values]
    for unit in units:
        for passage in situation.told + situation.quoted:
            for value in passage.values:
                if (
                    value.unit is unit
                    and not value.figurative
                    and not any(one.states(value) for one in stated)
                ):
                    return value.text
    return ""


def _unless_in(name: str, letter: Letter, part: Part | None) -> str:
    there = any(name[:2] in line.plain for line in letter.lines if part in (None, line.part))
    return "" if there else name


def _absent_person(letter: Letter, situation: Situation) -> str:
    others = situation.cast.everyone - {situation.cast.writer}
    return next((name for name in sorted(others) if name[:2] not in letter.text), "")


def _absent_words(blank: re.Match[str], line: Line, letter: Letter, situation: Situation) -> str:
    """A place or company that the mail lacks, of the sort that the label or the next word names."""
    label, rest = blank[0], line.plain[blank.end() :].lstrip()
    firm = FIRM.search(label) or FIRM.match(rest) or line.plain[: blank.start()].endswith("会社")
    for spot, _ in given_spots(situation):
        if is_in(spot, letter.text):
            continue
        if (
            rest.startswith(spot.sort)
            or (firm and spot.company)
            or (WHERE.search(label) and not spot.company)
        ):
            return spot.text
    neighbours = _neighbours(line, *blank.span())
    for passage in situation.passages:
        for run in compounds(passage):
            absent = not any(token.surface in letter.text for token in run.tokens)
            if (
                absent
                and len(run.text) > 1
                and neighbours & _neighbours(passage, run.start, run.end)
            ):
                return run.text
    return ""


def _neighbours(passage: Passage, start: int, end: int) -> set[tuple[int, str, str]]:
    """The word on each side, with the particle that joins it."""
    before = [word for word in passage.words if word.end <= start][-1:]
    after = [word for word in passage.words if word.start >= end][:1]
    return {
        *((-1, word.lemma, passage.plain[word.end : start].strip(" :はが「")) for word in before),
        *((1, word.lemma, passage.plain[end : word.start].strip(" 」おご")) for word in after),
    }
