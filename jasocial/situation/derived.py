"""The values that follow from a prompt's own: totals, differences, discounts and dates."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import product

from jasocial.situation.value import HALF_DAY, Unit, Value

# A prompt with more of one unit lists them, and nobody works with every pair.
MOST_OPERANDS = 8
# Consumption tax, standard and reduced.
TAX_RATES = (10.0, 8.0)
MONTH_LENGTHS = (31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31)
HALF_MONTH = 15
# Notes leave 円 out: 受講料24万.
LEAST_BARE_SUM = 1000

Amounts = dict[Unit, set[float]]


def derived_amounts(values: Iterable[Value]) -> Amounts:
    """By unit, what one step of arithmetic gives; for sums, two steps and the tax."""
    given: Amounts = defaultdict(set)
    dates = []
    for value in values:
        if len(given[value.unit]) < MOST_OPERANDS:
            given[value.unit].add(value.amount)
            dates += [value] * (value.unit is Unit.DATE)
    counts = given[Unit.COUNT] | given[Unit.NUMBER]
    sums = given[Unit.SUM] | {number for number in given[Unit.NUMBER] if number >= LEAST_BARE_SUM}
    times = given[Unit.TIME] | {time + HALF_DAY for time in given[Unit.TIME] if time < HALF_DAY}
    lengths = given[Unit.MINUTES] | _differences(times, times)
    hours = {minutes / 60 for minutes in lengths}
    spans = given[Unit.DAYS]
    factors = counts | given[Unit.DAYS] | given[Unit.MONTHS] | hours | {len(MONTH_LENGTHS)}
    days = {_day_of_year(date, dates) for date in dates}
    gaps = _differences(days, days)
    return {
        Unit.SUM: _sums(sums, factors, given[Unit.PERCENT]),
        Unit.COUNT: _combined(counts, counts | spans) | _shares(counts, given[Unit.PERCENT]),
        Unit.PERCENT: {
            *_differences({100} | given[Unit.PERCENT], given[Unit.PERCENT]),
            *_ratios(given[Unit.SUM]),
            *_ratios(counts),
        },
        Unit.MINUTES: lengths | _combined(lengths, lengths | counts),
        Unit.TIME: _totals(times, given[Unit.MINUTES] | {sum(given[Unit.MINUTES])})
        | _differences(times, given[Unit.MINUTES]),
        Unit.DAYS: gaps
        | _totals(gaps, {1})
        | _combined(spans, spans)
        | {len(days)}
        | {days * months for days, months in product((28, 30), given[Unit.MONTHS])},
        Unit.MONTHS: _differences(given[Unit.MONTH], given[Unit.MONTH])
        | {round(span / HALF_MONTH) / 2 for span in spans},
        Unit.DATE: set(_shifted(dates, spans)),
    }


def _totals(one: set[float], other: set[float]) -> set[float]:
    return {a + b for a, b in product(one, other)}


def _differences(one: set[float], other: set[float]) -> set[float]:
    return {abs(a - b) for a, b in product(one, other) if a != b}


def _scaled(amounts: set[float], factors: set[float]) -> set[float]:
    return {result for a, b in product(amounts, factors - {0}) for result in (a * b, a / b)}


def _combined(one: set[float], other: set[float]) -> set[float]:
    totals = {a + b for a, b in product(one, other) if a != b} | {sum(one)}
    return totals | _differences(one, other) | _scaled(one, other)


def _shares(amounts: set[float], percents: set[float]) -> set[float]:
    return {
        a * p / 100
        for a, rate in product(amounts, percents)
        for p in (rate, 100 - rate, 100 + rate)
    }


def _ratios(amounts: set[float]) -> set[float]:
    pairs = [(a, b) for a, b in product(amounts, amounts) if b and a != b]
    return {round(100 * part / b) for a, b in pairs for part in (a, abs(a - b))}


def _sums(sums: set[float], factors: set[float], percents: set[float]) -> set[float]:
    quantities = factors | _differences(factors, factors)
    once = _scaled(sums, quantities) | _shares(sums, percents) | {sum(sums)}
    once |= {a + b for a, b in product(sums, sums) if a != b} | _differences(sums, sums)
    lines = {a * b for a, b in product(sums, factors)}
    twice = _totals(once, sums) | _differences(once, sums) | _totals(lines, lines)
    twice |= _scaled(once, factors) | _shares(once, percents)
    taxed = {a * (100 + rate) / 100 for a, rate in product(sums | once | twice, TAX_RATES)}
    return {round(amount) for amount in once | twice | taxed}


def _day_of_year(date: Value, dates: list[Value]) -> float:
    month = date.month or next((other.month for other in dates if other.month), 1)
    return sum(MONTH_LENGTHS[: month - 1]) + date.amount


def days_between(one: Value, other: Value) -> float:
    """From the first date to the second, by the shorter way round the year."""
    dates, year = [one, other], sum(MONTH_LENGTHS)
    apart = _day_of_year(other, dates) - _day_of_year(one, dates)
    return (apart + year // 2) % year - year // 2


def _shifted(dates: list[Value], spans: set[float]) -> Iterator[float]:
    """Days of the month so many days off a given one, counted with or without the first."""
    for date, span in product(dates, spans):
        for length in {MONTH_LENGTHS[(date.month - 1) % 12]} if date.month else {30, 31}:
            for shift in (span, span - 1, -span):
                yield (date.amount + shift - 1) % length + 1
