"""`wrong_fact` for a date, time, sum or count that stands where the situation has another."""

import re
from collections.abc import Iterator
from itertools import filterfalse, pairwise
from math import inf

from jasocial.findings.facts.calendar import dated_weekdays
from jasocial.findings.facts.fault import Check, Fault
from jasocial.findings.facts.given import Given, is_figure
from jasocial.findings.facts.letter import MOST_SUSPECTS, Letter, Line, Part
from jasocial.findings.facts.stance import proposes
from jasocial.situation.context import Placed
from jasocial.situation.points import HEARD
from jasocial.situation.value import CALENDAR, QUANTITIES, ROUNDING, SOLE_COUNTERS, Unit, Value
from jasocial.situation.value_set import ValueSet

# Affinities. A word or two in common, anywhere in the two sentences:
RELATED = 0.3
# A word that stands near both:
NEARBY = 0.7
# A word that stands next to both:
SAME_PLACE = 1.0
# Nearly the same phrase:
SAME_PHRASE = 2.0
SPECIFIC = frozenset((Unit.DATE, Unit.TIME, Unit.SUM, Unit.PERCENT, Unit.CODE))
WORKED_OUT = re.compile(
    "[合総小]計|計 ?[\\d¥]|総額|差[額し]|残[りる額高]|不足|税込|合わせ|あわせ|[あ当]たり|ずつ"
    "|後の|[にと]な[りる]|うち|[高安多]く|[上下]回|[増減浮]"
)
TOTAL = re.compile(
    "(?:[合総小]計|総額|差額|残[り額金]|不足分?|合わせて|あわせて|(?<![一-鿿])計)(?:金額"
    "|額)?[はのでが:、 (]{0,2}$"
)
UNTIL = re.compile(r"(?:\(.\))? ?(?:[~-]|から) ?")
# 6万円を切る is true of 5万8千円.
BOUND = re.compile("を?切|未満|足らず|を?下回|もかから")


def wrong_values(letter: Letter, given: Given) -> Iterator[Fault]:
    absent = _absent(letter, given)
    strangers = []
    for line in letter.message:
        # The calendar has checked these.
        dated = {weekday for day, weekday in dated_weekdays([line]) if given.has(day)}
        for value in filterfalse(dated.__contains__, line.values):
            if not given.has(value):
                strangers.append((value, line))
            elif new := _correction(value, given, absent):
                yield Fault(Check.CORRECTED, new.value.text, line, value.start, value.end)
    for value, line in strangers[:MOST_SUSPECTS]:
        here = Placed(value, line)
        if rival := _contradicted(here, line, given, absent):
            yield Fault(Check.VALUE, rival.value.text, line, value.start, value.end)
        elif _is_miscalculated(here, given) or _ends_wrongly(here, given):
            yield Fault(Check.ARITHMETIC, "", line, value.start, value.end)


def _absent(letter: Letter, given: Given) -> set[Placed]:
    """The situation's values that the body lacks. A right subject does not excuse a wrong body."""
    values = [value for line in letter.body for value in line.values]
    stated, vague = ValueSet(values), [value for value in values if value.vague]
    return {
        placed
        for placed in given.values
        if not stated.states(placed.value)
        and not any(value.rounds_off(placed.value) for value in vague[:MOST_SUSPECTS])
    }


def _is_miscalculated(here: Placed, given: Given) -> bool:
    """A total or a remainder, for which the prompt has the figures, that they do not give."""
    value = here.value
    operands = [
        one.value for one in given.values if one.value.unit in QUANTITIES and is_figure(one.value)
    ]
    workable = len(operands) > 1 and value.unit in QUANTITIES and any(map(value.is_like, operands))
    return workable and bool(TOTAL.search(here.preceding)) and not given.implies(value)


def _ends_wrongly(here: Placed, given: Given) -> bool:
    """The end of a span that the prompt gives by its start and its length."""
    value = here.value
    length = {Unit.TIME: Unit.MINUTES, Unit.DATE: Unit.DAYS}.get(value.unit)
    spans = any(
        first.value.unit is value.unit
        and second.value.unit is length
        and first.following.startswith("から")
        and any(
            start.agrees(first.value)
            and UNTIL.fullmatch(here.passage.plain, start.end, value.start)
            for start in here.passage.values
        )
        for first, second in pairwise(given.values)
    )
    return spans and not given.implies(value)


def _correction(value: Value, given: Given, absent: set[Placed]) -> Placed | None:
    """A mail may name the old value, but not without the new."""
    standing = [new for old, new in given.corrected.items() if value.states(old.value)]
    if standing and absent.issuperset(standing) and not any(map(value.agrees, given.required)):
        return standing[-1]
    return None


def _contradicted(here: Placed, line: Line, given: Given, absent: set[Placed]) -> Placed | None:
    """The situation's value in whose place this one stands."""
    value = here.value
    rivals = [
        placed
        for placed in given.values
        if _may_replace(value, placed.value) and placed not in given.corrected
    ]
    found = [
        (rival in absent, affinity, rival)
        for rival in rivals
        if (affinity := here.affinity(rival)) >= _needed(here, line, rival, given, rival in absent)
    ]
    return max(found, key=lambda entry: entry[:2])[2] if found else None


def _may_replace(value: Value, other: Value) -> bool:
    counts = {value.unit, other.unit} <= {Unit.NUMBER, Unit.COUNT}
    days = value.unit is Unit.DATE and value.month is None and other.unit is Unit.DAYS
    return (
        value.is_like(other) or days or (counts and not SOLE_COUNTERS & {value.label, other.label})
    )


def _same_measure(value: Value, other: Value) -> bool:
    return value.unit is other.unit and value.is_like(other)


def _needed(here: Placed, line: Line, rival: Placed, given: Given, absent: bool) -> float:
    """How alike the two contexts must be. The more innocent readings there are, the more."""
    value, other = here.value, rival.value
    figures = is_figure(value) and is_figure(other)
    if not absent:
        return (
            SAME_PHRASE
            if figures and value.is_like(other) and not (proposes(line) or given.implies(value))
            else inf
        )
    if value.unit is Unit.COUNT and other.unit is Unit.COUNT and value.label != other.label:
        return SAME_PHRASE
    if given.implies(value):
        counted = any(one.unit is Unit.COUNT and given.has(one) for one in line.values)
        if (
            WORKED_OUT.search(line.plain)
            or (counted and value.amount % (other.amount or 1) == 0)
            or given.required
        ):
            return inf
        # No words compare with a foreign prompt's, and a slip is likelier than silent arithmetic.
        return (
            0
            if given.situation.foreign
            and _same_measure(value, other)
            and value.unit not in CALENDAR
            else SAME_PLACE
        )
    if BOUND.match(here.following) and abs(value.amount - other.amount) <= ROUNDING * other.amount:
        return inf
    quoted = rival.passage in given.situation.quoted
    if not figures and (quoted or HEARD.search(rival.following)):
        return inf
    if not (given.detailed or (figures and (value.unit is not Unit.WEEKDAY or not quoted))):
        return SAME_PHRASE
    if given.situation.foreign and figures and not proposes(line):
        return 0
    if not figures or value.unit is Unit.NUMBER or not _same_measure(value, other):
        return SAME_PLACE
    # A thread is full of other people's counts.
    if quoted and value.unit is Unit.COUNT:
        return NEARBY
    # A sparse prompt leaves the mail to bring its own weekdays, counts and lengths of time.
    if not given.detailed and value.unit not in SPECIFIC:
        return NEARBY
    if line.part is Part.BODY and (proposes(line) or quoted):
        return RELATED
    return 0
