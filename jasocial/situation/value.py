"""A date, time, sum, count or address, apart from how it is written."""

from enum import Enum, auto
from typing import NamedTuple

HALF_DAY = 12 * 60
# 約60人 and 2時間ほど are fair for anything this near.
ROUNDING = 0.15
# Other counters stand for one another: 300点 of stock are 300個.
SOLE_COUNTERS = frozenset("人階限歳級次版章")
# Each measure in the smallest of its kind.
METRIC = {
    name: (kind, size)
    for kind, sizes in {
        "mm": {1: "mm ミリ", 10: "cm センチ", 1000: "m メートル", 10**6: "km キロメートル"},
        "g": {1: "g グラム", 1000: "kg キロ キログラム", 10**6: "t トン"},
        "ml": {1: "ml mL cc ミリリットル", 1000: "L リットル"},
    }.items()
    for size, names in sizes.items()
    for name in names.split()
}


class Unit(Enum):
    """What a value measures."""

    # Enum hashes in Python, and units are looked up in sets all the time.
    __hash__ = object.__hash__

    DATE = auto()
    """The amount is the day of the month."""
    MONTH = auto()
    YEAR = auto()
    WEEKDAY = auto()
    """Monday is 0."""
    TIME = auto()
    """Minutes since midnight."""
    DAYS_AHEAD = auto()
    """明日 is 1 and 昨日 is -1."""
    WEEKS_AHEAD = auto()
    MONTHS_AHEAD = auto()
    MINUTES = auto()
    DAYS = auto()
    MONTHS = auto()
    SUM = auto()
    PERCENT = auto()
    COUNT = auto()
    """The label is its counter: 人, 冊, 階."""
    NUMBER = auto()
    """A number with no counter."""
    CODE = auto()
    """The label is the code: A-1203."""
    CONTACT = auto()
    """The label is the telephone number, mail address or URL."""


RELATIVE = frozenset((Unit.DAYS_AHEAD, Unit.WEEKS_AHEAD, Unit.MONTHS_AHEAD))
CALENDAR = RELATIVE | {Unit.DATE, Unit.MONTH, Unit.YEAR, Unit.WEEKDAY, Unit.TIME}
LENGTHS = frozenset((Unit.MINUTES, Unit.DAYS, Unit.MONTHS))
QUANTITIES = LENGTHS | {Unit.SUM, Unit.PERCENT, Unit.COUNT, Unit.NUMBER}


class Value(NamedTuple):
    """One value, where it stands in its sentence."""

    unit: Unit
    amount: float
    text: str
    start: int
    end: int
    label: str = ""
    month: int | None = None
    year: int | None = None
    vague: bool = False
    """A time with neither 午前 nor 午後, or a quantity with 約 or ほど."""
    figurative: bool = False
    """一度, 一点 and 一日も早く need count nothing."""

    @property
    def key(self) -> str:
        """A name that is the same however the value is written."""
        return f"{self.unit.name}{self.amount}"

    @property
    def metric(self) -> tuple[str, float] | None:
        """The same for 1.2m and 120cm."""
        if self.unit is not Unit.COUNT or self.label not in METRIC:
            return None
        kind, size = METRIC[self.label]
        return kind, round(self.amount * size, 4)

    def agrees(self, other: "Value") -> bool:
        """Whether both can be the same value: 15時 and 3時, 6月10日 and 10日, 2名 and 二人."""
        if self.unit is not other.unit:
            return self._agrees_across_units(other) or other._agrees_across_units(self)
        if self.unit is Unit.TIME:
            # 25時 is 午前1時.
            cycle = HALF_DAY if self.vague or other.vague else 2 * HALF_DAY
            return self.amount % cycle == other.amount % cycle
        if self.metric and self.metric == other.metric:
            return True
        if self.unit in (Unit.CODE, Unit.CONTACT):
            # A prefix may be left off, but A-102 is not A-1023.
            short, long = sorted((self.label, other.label), key=len)
            head, found, tail = long.partition(short)
            return bool(found) and (self.unit is Unit.CONTACT or not (tail or head[-1:].isdigit()))
        if self.label != other.label and SOLE_COUNTERS & {self.label, other.label}:
            return False
        return (
            self.amount == other.amount
            and _either_lacks_or_equal(self.month, other.month)
            and _either_lacks_or_equal(self.year, other.year)
        )

    def states(self, other: "Value") -> bool:
        """Whether this tells a reader the other. 6月 agrees with 6月10日, but does not state it."""
        coarser = self.unit in (Unit.MONTH, Unit.YEAR) and self.unit is not other.unit
        return not coarser and self.agrees(other)

    def rounds(self, amount: float) -> bool:
        """Whether this is that amount, or says that it is only about right and is near it."""
        slack = ROUNDING * amount if self.vague and self.unit in QUANTITIES else 0
        return abs(self.amount - amount) <= slack

    def rounds_off(self, other: "Value") -> bool:
        return self.is_like(other) and self.unit in QUANTITIES and self.rounds(other.amount)

    def is_like(self, other: "Value") -> bool:
        """Whether one could be written in the other's place."""
        if self.unit is other.unit:
            return self.unit is not Unit.COUNT or self.label == other.label
        units = {self.unit, other.unit}
        return units <= RELATIVE or units <= LENGTHS - {Unit.MINUTES}

    def _agrees_across_units(self, other: "Value") -> bool:
        match self.unit, other.unit:
            case Unit.MONTH, Unit.DATE:
                return self.amount == other.month
            case Unit.YEAR, Unit.DATE | Unit.MONTH:
                return self.amount == other.year
            # 3日 alone is the third, or three days.
            case Unit.DATE, Unit.DAYS:
                return self.month is None and self.amount == other.amount
            case Unit.NUMBER | Unit.COUNT, Unit.CODE:
                return other.label.endswith(f"{self.amount:.0f}") and self.amount == other.amount
            case Unit.NUMBER, _:
                return other.unit not in CALENDAR - {Unit.DATE, Unit.YEAR} and (
                    self.amount == other.amount
                )
            case _:
                return False


def _either_lacks_or_equal(one: int | None, other: int | None) -> bool:
    return one is None or other is None or one == other
