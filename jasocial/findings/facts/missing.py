"""`fact_missing`: a point or a figure of the instruction that the mail leaves out."""

import re
from collections.abc import Collection, Iterator

from jasocial.findings.facts.calendar import dated_weekdays
from jasocial.findings.facts.fault import Check, Fault
from jasocial.findings.facts.given import MONTH_END, SHORTEST_MONTH, Given, is_figure
from jasocial.findings.facts.letter import MOST_SUSPECTS, Letter
from jasocial.findings.facts.trace import LEAST_WEIGHT, Trace, Traces, trace
from jasocial.findings.lexicon import Lexicon
from jasocial.situation.points import Point, Weight
from jasocial.situation.value import Unit, Value

# The evidence that a point was left out, and not reworded or rightly passed over, is a sum.
# Its terms are the rounded odds (logits) that told such mails apart in benchmarks/dev.
FOR_WEIGHT = {Weight.ASKED: 0.5, Weight.TOLD: 0.0, Weight.PAST: -2.0, Weight.BACKGROUND: -4.5}
FOR_EACH_WORD_ABSENT, FOR_EACH_WORD_GONE, MOST_GONE = 1.4, 1.3, 2.5
FOR_EACH_THING_GONE, MOST_THINGS = 0.7, 2.0
FOR_A_VALUE_GONE = 3.4
FOR_AN_ESSENTIAL_GONE = 5.9
FOR_FAITHFUL_MAIL = 1.8
# A prompt sets the scene first and says last what it wants. Beside a quote, all of it is wanted.
FOR_LAST_POINT, FOR_A_REPLY, AGAINST_FIRST_POINT = 1.3, 1.1, 2.4
AGAINST_SHARE_KEPT = 5.5
AGAINST_A_VALUE_KEPT = 1.9
AGAINST_OWN_WORDS, MOST_OWN = 1.7, 2.0
AGAINST_SPARSE_PROMPT = 4.3
# At this sum, about one good mail in a hundred is accused, and four omissions in five are found.
ENOUGH = 6.0
# Assumed where there is no other point.
USUAL_FAITHFULNESS = 0.7
# A mail that follows its prompt word for word keeps at least this much, and adds at most that.
LITERAL_FAITHFULNESS, LITERAL_OWN = 0.65, 2.0
# A long prompt is mostly background, unless the mail shows by keeping this much that it is not.
LONG_FAITHFULNESS = 0.8
INCIDENTAL = re.compile(r"(?:\([^()]{1,3}\))?の|.*(?:ので|ため)$")
ESSENTIAL = frozenset((Unit.DATE, Unit.TIME, Unit.WEEKDAY, Unit.SUM, Unit.PERCENT, Unit.CONTACT))
# A span is told by its ends or by its length.
SPANS = ({Unit.TIME, Unit.MINUTES}, {Unit.DATE, Unit.DAYS, Unit.MONTHS})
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
        if given.is_long and not _is_wanted_of_notes(one, traces):
            continue
        point = one.point
        if any(text and text in point.text for text in explained):
            continue
        lost = [value for value in _essential(point) if not _is_told(value, letter, given)]
        if not situation.foreign and _evidence(one, bool(lost), traces, letter, given) >= ENOUGH:
            # Of a point that is otherwise made, only the values are missing.
            texts = [value.text for value in lost] if one.kept else []
            yield from (Fault(Check.OMITTED, text) for text in texts or [point.text])
        elif lost and _wants_every_value(one, traces, given):
            yield from (Fault(Check.OMITTED, value.text) for value in lost)


def _is_wanted_of_notes(one: Trace, traces: Traces) -> bool:
    concrete = one.point.weight is Weight.ASKED or any(_essential(one.point))
    return concrete and _faithfulness(one, traces) >= LONG_FAITHFULNESS


def _faithfulness(one: Trace, traces: Traces) -> float:
    """How much of the other points the mail keeps word for word."""
    return (traces.kept - one.kept + USUAL_FAITHFULNESS) / (traces.whole - one.whole + 1)


def _evidence(one: Trace, lost: bool, traces: Traces, letter: Letter, given: Given) -> float:
    point = one.point
    told = [_is_told(value, letter, given) for value in point.values]
    place = one.place / max(len(traces.each) - 1, 1)
    return (
        FOR_WEIGHT[point.weight]
        + FOR_EACH_WORD_ABSENT * min(one.whole - one.kept, MOST_GONE)
        + FOR_EACH_WORD_GONE * min(one.gone, MOST_GONE)
        + FOR_EACH_THING_GONE * min(one.things, MOST_THINGS)
        + FOR_A_VALUE_GONE * (False in told)
        + FOR_AN_ESSENTIAL_GONE * lost
        + FOR_FAITHFUL_MAIL * _faithfulness(one, traces)
        + FOR_LAST_POINT * place
        + (FOR_A_REPLY if given.situation.quote else -AGAINST_FIRST_POINT * (not place))
        - AGAINST_SHARE_KEPT * one.kept / (one.whole + LEAST_WEIGHT)
        - AGAINST_A_VALUE_KEPT * (True in told)
        - AGAINST_OWN_WORDS * min(traces.own, MOST_OWN)
        - AGAINST_SPARSE_PROMPT * (not given.detailed)
    )


def _essential(point: Point) -> Iterator[Value]:
    """A date or a sum has no paraphrase, so it can be missed from a point otherwise made."""
    for value in point.values:
        # In 27日の会議 and 水曜なので, the value only identifies or explains.
        incidental = INCIDENTAL.match(point.text.partition(value.text)[2])
        if not incidental and value.unit in ESSENTIAL and is_figure(value):
            yield value


def _wants_every_value(one: Trace, traces: Traces, given: Given) -> bool:
    """A mail in its own words rightly passes over many, and answers only for those asked for."""
    point = one.point
    if not given.detailed or point.weight in (Weight.PAST, Weight.BACKGROUND):
        return False
    if given.situation.foreign:
        return not FOREIGN_PAST.search(point.text)
    literal = _faithfulness(one, traces) >= LITERAL_FAITHFULNESS and traces.own < LITERAL_OWN
    return literal or point.weight is Weight.ASKED


def _is_told(wanted: Value, letter: Letter, given: Given) -> bool:
    """Whether the mail has the value, or what the reader needs in its place."""
    if letter.states(wanted):
        return True
    if any(old.value == wanted and given.is_outdated(old, letter) for old in given.values):
        return True
    for value in letter.values[:MOST_SUSPECTS]:
        timing = any({value.unit, wanted.unit} <= units for units in SPANS)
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
    if wanted.unit is not Unit.WEEKDAY:
        return False
    dates = [value for value in letter.values if value.unit is Unit.DATE]
    dated = any(weekday == wanted for _, weekday in dated_weekdays(given.situation.passages))
    return any(dated or not given.has(day) for day in dates)
