"""`wrong_fact` by the calendar: days that do not exist, and weekdays that a date denies."""

import calendar
from collections.abc import Iterable, Iterator
from datetime import date
from itertools import pairwise

from jasocial.findings.facts.fault import Check, Fault
from jasocial.findings.facts.letter import Letter
from jasocial.situation.passage import Passage
from jasocial.situation.reading import Situation
from jasocial.situation.value import Unit, Value
from jasocial.situation.values import WEEKDAYS

LEAP_YEAR = 2024
# Every way in which weekdays can fall on dates comes up in these years.
CYCLE = range(2001, 2029)
# Shops and stations write 25時 for one in the morning.
LAST_HOUR = 29
# A date further than this from a dated one may be of another year.
SAME_SEASON = 150
# Between a date and its weekday there is a bracket, a space or の.
MAX_GAP = 2


def impossible_dates(letter: Letter, situation: Situation | None) -> Iterator[Fault]:
    """What the situation itself gets wrong is not held against the mail."""
    passages = situation.passages if situation else []
    given = [placed.value for placed in situation.values] if situation else []
    known = list(dated_weekdays(passages))
    for line in letter.message:
        for value in line.values:
            if not _exists(value) and not any(map(value.agrees, given)):
                yield Fault(Check.NO_SUCH_DAY, "", line, value.start, value.end)
        for day, weekday in dated_weekdays([line]):
            told = {other.amount for same, other in known if same.agrees(day)}
            right = told or _weekdays(day, given, known)
            if right and weekday.amount not in right:
                expected = WEEKDAYS[int(min(right))] + "曜日"
                yield Fault(Check.WEEKDAY, expected, line, weekday.start, weekday.end)


def dated_weekdays(passages: Iterable[Passage]) -> Iterator[tuple[Value, Value]]:
    """Each date that has its weekday after it."""
    for passage in passages:
        for day, weekday in pairwise(passage.values):
            gap = passage.plain[day.end : weekday.start]
            adjacent = len(gap) <= MAX_GAP and not gap.strip("( の")
            if adjacent and (day.unit, weekday.unit) == (Unit.DATE, Unit.WEEKDAY):
                yield day, weekday


def _exists(value: Value) -> bool:
    if value.unit is Unit.TIME:
        return value.amount // 60 <= LAST_HOUR
    if value.unit is not Unit.DATE or value.month is None:
        return True
    return _on(value, value.year or LEAP_YEAR) is not None


def _on(day: Value, year: int) -> date | None:
    month = day.month or 0
    if not (1 <= month <= 12 and year <= date.max.year):
        return None
    exists = 1 <= day.amount <= calendar.monthrange(year, month)[1]
    return date(year, month, int(day.amount)) if exists else None


def _weekdays(day: Value, given: list[Value], known: list[tuple[Value, Value]]) -> set[float]:
    """The weekdays on which the date can fall; none if nothing pins it down."""
    if day.year:
        return {found.weekday()} if (found := _on(day, day.year)) else set()
    anchors = [found for other in given if other.year and (found := _on(other, other.year))]
    if not anchors:
        anchors = [
            found
            for other, weekday in known[:1]
            for year in CYCLE
            if (found := _on(other, year)) and found.weekday() == weekday.amount
        ]
    return {
        found.weekday()
        for anchor in anchors[: len(CYCLE)]
        for year in (anchor.year - 1, anchor.year, anchor.year + 1)
        if (found := _on(day, year)) and abs((found - anchor).days) <= SAME_SEASON
    }
