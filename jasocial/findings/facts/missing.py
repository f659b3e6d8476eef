"""`fact_missing`: a point or a figure of the instruction that the mail leaves out."""

import re
from collections.abc import Collection, Iterator

from jasocial.findings.facts.fault import Check, Fault
from jasocial.findings.facts.given import MONTH_END, SHORTEST_MONTH, Given, is_figure
from jasocial.findings.facts.letter import MOST_SUSPECTS, Letter
from jasocial.findings.facts.trace import LEAST_WEIGHT, Trace, Traces, trace
from jasocial.findings.lexicon import Lexicon
from jasocial.situation.points import Point, Weight
from jasocial.situation.value import LENGTHS, Unit, Value

# The evidence that a point was left out, and not reworded or rightly passed over, is a sum.
# Its terms are the rounded odds (logits) that told such mails apart in benchmarks/dev.
FOR_WEIGHT = {Weight.ASKED: 0.8, Weight.TOLD: 0.0, Weight.BACKGROUND: -3.0}
FOR_EACH_WORD_GONE, MOST_GONE = 2.0, 2.5
FOR_A_VALUE_GONE = 2.0
FOR_FAITHFUL_MAIL = 5.0
AGAINST_SHARE_KEPT = 6.0
AGAINST_A_VALUE_KEPT = 1.5
AGAINST_OWN_WORDS, MOST_OWN = 2.5, 1.3
AGAINST_FIRST_POINT = 2.0
AGAINST_SPARSE_PROMPT = 3.0
# At this sum, about one good mail in a hundred is accused, and four omissions in five are found.
ENOUGH = 4.9
# Assumed where there is no other point, and for one asked for outright, however little is kept.
USUAL_FAITHFULNESS = 0.7
# A mail that follows its prompt word for word keeps at least this much, and adds at most that.
LITERAL_FAITHFULNESS, LITERAL_OWN = 0.65, 2.0
INCIDENTAL = re.compile(r"(?:\([^()]{1,3}\))?の|.*(?:ので|ため)$")
ESSENTIAL = frozenset((Unit.DATE, Unit.TIME, Unit.WEEKDAY, Unit.SUM, Unit.PERCENT, Unit.CONTACT))
FOREIGN_PAST = re.compile(r"\b(?:was|were|had|did|ago|sent|said|told|gave|\w{3,}ed)\b|[了过]")


def omissions(
    letter: Letter, given: Given, lexicon: Lexicon, explained: Collection[str]
) -> Iterator[Fault]:
    """What another finding has `explained` as wrong or blank is not missing as well."""
    situation = given.situation
    if not situation.points:
        return
    traces = trace(letter, situation, lexicon)
    for one in traces.each:
        point = one.point
        if any(text and text in point.text for text in explained):
            continue
        faithful = _faithfulness(one, traces)
        if not situation.foreign and _evidence(one, faithful, traces, letter, given) >= ENOUGH:
            yield Fault(Check.OMITTED, point.text)
        elif given.detailed and point.weight is not Weight.BACKGROUND:
            literal = faithful >= LITERAL_FAITHFULNESS and traces.own < LITERAL_OWN
            for value in _essential(point, literal, situation.foreign):
                if not _is_told(value, letter, given):
                    yield Fault(Check.OMITTED, value.text)


def _faithfulness(one: Trace, traces: Traces) -> float:
    """How much of the other points the mail keeps word for word."""
    others = [other for other in traces.each if other is not one]
    kept, whole = sum(other.kept for other in others), sum(other.whole for other in others)
    return (kept + USUAL_FAITHFULNESS) / (whole + 1)


def _evidence(one: Trace, faithful: float, traces: Traces, letter: Letter, given: Given) -> float:
    point = one.point
    if point.weight is Weight.ASKED:
        faithful = max(faithful, USUAL_FAITHFULNESS)
    told = [_is_told(value, letter, given) for value in point.values]
    return (
        FOR_WEIGHT[point.weight]
        + FOR_EACH_WORD_GONE * min(one.gone, MOST_GONE)
        + FOR_A_VALUE_GONE * (False in told)
        + FOR_FAITHFUL_MAIL * faithful
        - AGAINST_SHARE_KEPT * one.kept / (one.whole + LEAST_WEIGHT)
        - AGAINST_A_VALUE_KEPT * (True in told)
        - AGAINST_OWN_WORDS * min(traces.own, MOST_OWN)
        - AGAINST_FIRST_POINT * (one is traces.each[0])
        - AGAINST_SPARSE_PROMPT * (not given.detailed)
    )


def _essential(point: Point, literal: bool, foreign: bool) -> Iterator[Value]:
    """A date or a sum has no paraphrase, so it can be missed from a point that is otherwise made.

    A mail in its own words rightly passes over many, and answers only for those asked for.
    """
    if foreign and FOREIGN_PAST.search(point.text):
        return
    for value in point.values:
        # In 27日の会議 and 水曜なので, the value only identifies or explains.
        incidental = INCIDENTAL.match(point.text.partition(value.text)[2])
        wanted = foreign or literal or point.weight is Weight.ASKED
        if wanted and not incidental and value.unit in ESSENTIAL and is_figure(value):
            yield value


def _is_told(wanted: Value, letter: Letter, given: Given) -> bool:
    """Whether the mail has the value, or what the reader needs in its place."""
    if letter.states(wanted):
        return True
    if any(old.value == wanted and given.is_outdated(old, letter) for old in given.values):
        return True
    for value in letter.values[:MOST_SUSPECTS]:
        timing = {value.unit, wanted.unit} <= {Unit.TIME, Unit.DATE, *LENGTHS}
        if value.rounds_off(wanted):
            return True
        if (timing or value.is_like(wanted)) and not given.has(value) and given.implies(value):
            return True
    if (
        wanted.unit is Unit.DATE
        and wanted.amount >= SHORTEST_MONTH
        and MONTH_END.search(letter.text)
    ):
        return True
    # A date needs no weekday, and a weekday's date says more than it does.
    return wanted.unit is Unit.WEEKDAY and any(value.unit is Unit.DATE for value in letter.values)
