"""`fact_missing`: a point or a figure of the instruction that the mail leaves out."""

import re
from collections.abc import Collection, Iterator
from itertools import pairwise
from math import log

from jasocial.findings.facts.calendar import dated_weekdays
from jasocial.findings.facts.fault import Check, Fault
from jasocial.findings.facts.given import MONTH_END, MORNING, SHORTEST_MONTH, Given, is_figure
from jasocial.findings.facts.letter import MOST_SUSPECTS, Letter
from jasocial.findings.facts.trace import Trace, Traces
from jasocial.findings.lexicon import Lexicon
from jasocial.situation.points import Point, Weight
from jasocial.situation.value import HALF_DAY, QUANTITIES, Unit, Value

# The evidence that a point was left out, and not reworded or rightly passed over, is a sum.
# Its terms are the rounded logits of a ridge regression on benchmarks/dev. Each was kept only if it
# helped on the mails of a writer whom the fit had not seen.
FOR_WEIGHT = {Weight.ASKED: 0.8, Weight.PAST: -1.2, Weight.BACKGROUND: -1.4}
FOR_EACH_WORD_ABSENT, AGAINST_EACH_WORD_KEPT, MOST_WORDS = 2.1, 1.3, 2.5
FOR_A_VALUE_GONE, FOR_AN_ESSENTIAL_GONE, AGAINST_A_VALUE_KEPT = 3.0, 2.3, 1.1
# A prompt sets the scene first and says last what it wants. Beside a quote, all of it is wanted.
FOR_LAST_POINT, AGAINST_FIRST_POINT = 1.6, 1.3
# What is not so is often left unsaid, or said the other way round.
AGAINST_A_DENIAL = 1.1
# The more a prompt says, the more a good mail picks from it. This is for each factor of e.
AGAINST_MANY_POINTS, MOST_POINTS = 1.7, 8
AGAINST_LONG_PROMPT, AGAINST_SPARSE_PROMPT = 1.3, 1.0
AGAINST_OWN_WORDS, MOST_OWN = 1.0, 2.0
AGAINST_LIKE_WORDS, AGAINST_ITS_SENTENCE, AGAINST_SPARE_WORDS, MOST_SPARE = 1.8, 1.2, 1.0, 2.0
# Chosen for its false alarms on such unseen writers: docs/facts.md has the curve.
ENOUGH = 1.3
# A mail that follows its prompt word for word keeps at least this much, and adds at most that.
LITERAL_FAITHFULNESS, LITERAL_OWN = 0.65, 2.0
# A long prompt is mostly background, unless the mail shows by keeping this much that it is not.
LONG_FAITHFULNESS = 0.8
WANTED = (Weight.ASKED, Weight.LISTED)
INCIDENTAL = re.compile(r"(?:\([^()]{1,3}\))?の(?!\d|午[前後])|.*(?:ので|ため)$")
ESSENTIAL = frozenset((Unit.DATE, Unit.TIME, Unit.WEEKDAY, Unit.SUM, Unit.PERCENT, Unit.CONTACT))
NEXT_TO_A_DAY = {"前日": -1, "翌日": 1}
# A span is told by its ends or by its length.
SPANS = ({Unit.TIME, Unit.MINUTES}, {Unit.DATE, Unit.DAYS, Unit.MONTHS})
# What is past, or only tells why the writer is in a hurry.
FOREIGN_BACKGROUND = re.compile(
    r"\b(?:was|were|had|did|ago|sent|said|told|gave|\w{3,}ed|send (?:this|it)|so I)\b"
    "|[了过]|所以[写快]|本日[是は]| 本日 is"
)


def omissions(
    letter: Letter, given: Given, lexicon: Lexicon, explained: Collection[str]
) -> Iterator[Fault]:
    """What another finding has `explained` as wrong or blank is not missing as well."""
    situation = given.situation
    if not situation.points:
        return
    traces = Traces(letter, given, lexicon)
    for one in traces.each:
        point = one.point
        if given.is_long and not _is_wanted_of_notes(one, traces):
            continue
        if any(text and text in point.text for text in explained):
            continue
        gone = [v for v in point.values if not (v.figurative or _is_told(v, letter, given))]
        lost = [value for value in _essential(point) if value in gone]
        if lost and _wants_every_value(one, traces, given):
            yield from _faults(one, lost, situation.foreign)
        elif not situation.foreign and (one.absent or gone):
            evidence = _evidence(one, gone, traces, given) + FOR_AN_ESSENTIAL_GONE * bool(lost)
            # Rewording only ever excuses, so it is looked for last.
            if evidence >= ENOUGH and evidence - _excuse(one, traces) >= ENOUGH:
                yield from _faults(one, lost, situation.foreign)


def _faults(one: Trace, lost: list[Value], foreign: bool) -> Iterator[Fault]:
    """Of a point that is otherwise made, only the values are missing."""
    texts = [value.text for value in lost] if foreign or one.kept or not one.absent else []
    return (Fault(Check.OMITTED, text) for text in texts or [one.point.text])


def _is_wanted_of_notes(one: Trace, traces: Traces) -> bool:
    concrete = one.point.weight in WANTED or any(_essential(one.point))
    return concrete and traces.faithfulness(one) >= LONG_FAITHFULNESS


def _evidence(one: Trace, gone: list[Value], traces: Traces, given: Given) -> float:
    point, count = one.point, len(traces.each)
    return (
        FOR_WEIGHT.get(point.weight, 0)
        + FOR_EACH_WORD_ABSENT * min(one.whole - one.kept, MOST_WORDS)
        - AGAINST_EACH_WORD_KEPT * min(one.kept, MOST_WORDS)
        + FOR_A_VALUE_GONE * bool(gone)
        - AGAINST_A_VALUE_KEPT * any(not (v.figurative or v in gone) for v in point.values)
        + FOR_LAST_POINT * one.place / max(count - 1, 1)
        - AGAINST_FIRST_POINT * (not (one.place or given.situation.quote))
        - AGAINST_A_DENIAL * point.text.endswith(("ない", "ません", "ず", "なし"))
        - AGAINST_MANY_POINTS * log(min(count, MOST_POINTS))
        - AGAINST_LONG_PROMPT * given.is_long
        - AGAINST_SPARSE_PROMPT * (not given.detailed)
    )


def _excuse(one: Trace, traces: Traces) -> float:
    """The evidence that the mail makes the point in words of its own."""
    rewording = traces.rewording(one)
    return (
        AGAINST_OWN_WORDS * min(traces.own, MOST_OWN)
        + AGAINST_LIKE_WORDS * rewording.likeness
        + AGAINST_ITS_SENTENCE * rewording.has_a_sentence
        + AGAINST_SPARE_WORDS * min(rewording.spare, MOST_SPARE)
    )


def _essential(point: Point) -> Iterator[Value]:
    """A date or a sum has no paraphrase, so it can be missed from a point otherwise made."""
    for value in point.values:
        # In 27日の会議 and 水曜なので, the value only identifies or explains.
        rest = point.text.partition(value.text)[2]
        # A count is essential only if asked for, and not as 二人で or the old one of 30分から.
        counts = (
            point.weight is Weight.ASKED
            and value.unit in QUANTITIES
            and not rest.startswith(("で", "から"))
        )
        if (counts or value.unit in ESSENTIAL) and is_figure(value) and not INCIDENTAL.match(rest):
            yield value


def _wants_every_value(one: Trace, traces: Traces, given: Given) -> bool:
    """A mail in its own words rightly passes over many, and answers only for those asked for."""
    point = one.point
    if not given.detailed or point.weight in (Weight.PAST, Weight.BACKGROUND):
        return False
    if given.situation.foreign:
        return not FOREIGN_BACKGROUND.search(point.text)
    return point.weight in WANTED or _is_literal(one, traces)


def _is_literal(one: Trace, traces: Traces) -> bool:
    return traces.faithfulness(one) >= LITERAL_FAITHFULNESS and traces.own < LITERAL_OWN


def _is_named_otherwise(wanted: Value, letter: Letter, given: Given) -> bool:
    """本日5月16日 is told by 本日, 21日の3日間 by 3日間, and the day before another by 前日."""
    if wanted.unit is not Unit.DATE:
        return False
    for one, other in pairwise(given.values):
        pair = (one.value, other.value)
        beside = one.passage is other.passage and other.value.start - one.value.end <= 1
        if beside and wanted in pair:
            names = (value for value in pair if value.unit in (Unit.DAYS_AHEAD, Unit.DAYS))
            if any(map(letter.states, names)):
                return True
    return any(
        word in letter.text
        and word not in given.situation.text
        and any(
            day.unit is Unit.DATE and day.amount + shift == wanted.amount for day in letter.values
        )
        for word, shift in NEXT_TO_A_DAY.items()
    )


def _is_told(wanted: Value, letter: Letter, given: Given) -> bool:
    """Whether the mail has the value, or what the reader needs in its place."""
    if letter.states(wanted):
        return True
    if _is_named_otherwise(wanted, letter, given):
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
    if (wanted.unit, wanted.amount) == (Unit.TIME, HALF_DAY) and MORNING.search(letter.text):
        return True
    # A date needs no weekday, and a weekday's date says more than it does.
    if wanted.unit is not Unit.WEEKDAY:
        return False
    dates = [value for value in letter.values if value.unit is Unit.DATE]
    dated = any(weekday == wanted for _, weekday in dated_weekdays(given.situation.passages))
    return any(dated or not given.has(day) for day in dates)
