"""`wrong_fact` for a date, time, sum or count that stands where the situation has another."""

import re
from collections.abc import Iterator
from functools import cache, partial
from itertools import filterfalse, pairwise

from jasocial.findings.facts.calendar import dated_weekdays
from jasocial.findings.facts.fault import Check, Fault, unchecked
from jasocial.findings.facts.given import Given, is_figure
from jasocial.findings.facts.letter import MOST_SUSPECTS, Letter
from jasocial.findings.facts.rival import contradicted
from jasocial.situation.context import Placed
from jasocial.situation.value import QUANTITIES, Unit, Value
from jasocial.situation.value_set import ValueSet

TOTAL = re.compile(
    "(?:[合総小]計|総額|差額|残[り額金]|不足分?|合わせて|あわせて|(?<![一-鿿])計)"
    "(?:金?額)?[はのでが:、 (]{0,2}$"
)
UNTIL = re.compile(r"(?:\(.\))? ?(?:[~-]|から) ?")


def wrong_values(letter: Letter, given: Given) -> Iterator[Fault]:
    absent = cache(partial(_absent, letter, given))
    strangers = []
    for line in letter.lines:
        # The calendar has checked these.
        dated = {
            weekday
            for day, weekday in dated_weekdays([line])
            if given.has(day) or given.implies(day)
        }
        for value in filterfalse(dated.__contains__, line.values):
            # Of a name line or a signature, only a student's or an order's number was asked for.
            if line not in letter.message and value.unit is not Unit.CODE:
                continue
            if not given.has(value):
                strangers.append((value, line))
            elif given.corrected and (new := _correction(value, given, absent())):
                yield Fault(Check.CORRECTED, new.value.text, line, value.start, value.end)
    yield from unchecked(strangers if given.values else ())
    for value, line in strangers[:MOST_SUSPECTS]:
        here = Placed(value, line)
        if rival := contradicted(here, given, absent()):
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
