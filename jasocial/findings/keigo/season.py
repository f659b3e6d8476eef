"""A season's greeting (時候の挨拶), against the month that the words state and never the clock."""

import re
import unicodedata
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Annotated, Literal

from pydantic import Field

from jasocial.findings.keigo.fix import Objection
from jasocial.layers.acts.scene import Scene
from jasocial.layers.honorific.notation import Row, read_table

NUMERALS = ["一", "二", "三", "四", "五", "六", "七", "八", "九", "十", "十一", "十二"]
ENGLISH = ["Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec"]
MONTH = (
    r"(?<![\d十./])(?P<month>1[0-2]|0?[1-9]|十[一二]?|[一二三四五六七八九])(?:月(?!曜)|/\d{1,2}(?![\d/]))"
    rf"|\b(?P<english>{'|'.join(ENGLISH)})(?:uary|ruary|ch|il|e|y|ust|tember|ober|ember)?\b"
)
ANY_MONTH = re.compile(MONTH)
YEAR = r"(?:(?:令和)?\d{1,4}[年/])?"
# The words before or after a month that make it the month of writing.
NOW_BEFORE = re.compile(
    rf"(?:(?:今日|本日|きょう|現在|今|いま|時期|季節|日付|[送発][信付送](?:日|時期)|"
    r"(?<!を)(?<!をお)(?:送る|送りする|出す|送信する)の)(?:の日付)?"
    rf"\s?[はも:、(]?\s?(?:もう|まだ)?{YEAR}|"
    r"(?:[Tt]oday is|[Ii]t is|[Ii]t's) (?:now |early |late |mid-)?)$"
)
NOW_AFTER = re.compile(
    r"(?:\d{1,2}日|[上中下初]旬|末|初め|半ば)?(?:現在|時点|吉日|付けで送|に(?:送る|出す|送信する)(?:メール|挨拶|お礼))"
)
DATE_LINE = re.compile(rf"{YEAR}\d{{1,2}}月(?:\d{{1,2}}日|吉日)")
AT = re.compile("に(?!な[りっ]|入|あ[たっ]|当た)|まで|から")
WHEN_AFTER = re.compile(f"{AT.pattern}|を(?!迎)|の[^ご]|は|も(?!押|迫|近)")
WHEN_BEFORE = re.compile("(?:[来昨去]年|次|毎年)の?$")
# A mail tells of dates up to this many months ahead, and this many back.
AHEAD, BACK = 3, 2
GREETING = (
    "(?:の|な|厳しい|厳しき)?(?:候|みぎり|砌|折|季節|時節|頃|ころ)|"
    "(?:が|の|も)(?:厳し|きびし|続|まぶし|眩し|美し|心地)"
)


class Season(Row):
    months: list[Annotated[int, Field(ge=1, le=12)]]
    words: str = ""
    """Words that greet when の候, の折 or the like follows, parted by spaces."""
    phrases: str = ""
    """Phrases that greet by themselves."""
    events: str = ""
    """Words of a situation that tell of these months."""


@cache
def seasons() -> list[Season]:
    path = Path(__file__).with_name("seasons.toml")
    return read_table(path, dict[Literal["season"], list[Season]])["season"]


@cache
def _greetings() -> tuple[re.Pattern[str], dict[str, list[int]]]:
    months = {w: row.months for row in seasons() for w in f"{row.words} {row.phrases}".split()}
    words, phrases = (
        "|".join(re.escape(w) for row in seasons() for w in getattr(row, field).split())
        for field in ("words", "phrases")
    )
    # Looking at the first character before the alternatives is several times faster.
    firsts = re.escape("".join(sorted({word[0] for word in months})))
    return re.compile(f"(?=[{firsts}])(?:({words})(?:{GREETING})|({phrases}))"), months


def seasonal_greetings(text: str) -> Iterator[tuple[re.Match[str], list[int]]]:
    """Each with the months that it suits."""
    pattern, months = _greetings()
    return ((found, months[found[1] or found[2]]) for found in pattern.finditer(text))


def _number(found: re.Match[str]) -> int:
    if found["english"]:
        return ENGLISH.index(found["english"]) + 1
    return int(found["month"]) if found["month"].isdigit() else NUMERALS.index(found["month"]) + 1


def _possible_months(scene: Scene) -> set[int]:
    """The months in which the mail can have been written: none, if nothing says."""
    prompt = unicodedata.normalize("NFKC", scene.prompt)
    lines = [unicodedata.normalize("NFKC", text) for text in scene.mail.sentences]
    stated = {
        _number(found)
        for found in ANY_MONTH.finditer(prompt)
        if NOW_BEFORE.search(prompt[max(0, found.start() - 20) : found.start()])
        or NOW_AFTER.match(prompt, found.end())
    }
    heads = [*scene.people.addressee.splitlines(), lines[0], *scene.mail.signature.splitlines()]
    dated = (ANY_MONTH.search(head) for head in heads if DATE_LINE.fullmatch(head.strip()))
    if stated := stated or {_number(found) for found in dated if found}:
        return stated
    told = {_number(found) for text in (prompt, *lines) for found in ANY_MONTH.finditer(text)}
    for row in seasons():
        told.update(row.months if any(event in prompt for event in row.events.split()) else ())
    return {(month + step - 1) % 12 + 1 for month in told for step in range(-AHEAD, BACK + 1)}


def _is_a_date(found: re.Match[str]) -> bool:
    """桜の季節に and 昨年の紅葉の頃 say when, and greet no one."""
    before = found.string[max(0, found.start() - 4) : found.start()]
    after = (WHEN_AFTER if found[1] else AT).match(found.string, found.end())
    return bool(after or WHEN_BEFORE.search(before))


def out_of_season(scene: Scene) -> Iterator[Objection]:
    greetings = [
        (Objection("wrong-season", found[0], "時下", line.index, found.start()), months)
        for line in scene.lines
        for found, months in seasonal_greetings(line.tags.text)
        if (found[1] or found[2]) not in scene.prompt and not _is_a_date(found)
    ]
    if greetings and (possible := _possible_months(scene)):
        yield from (objection for objection, months in greetings if possible.isdisjoint(months))
