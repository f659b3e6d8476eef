"""Many values, among which one is found without trying them all."""

from collections import defaultdict
from collections.abc import Iterable

from jasocial.situation.value import HALF_DAY, Unit, Value


class ValueSet:
    def __init__(self, values: Iterable[Value]) -> None:
        self._by_amount: dict[float | None, set[Value]] = defaultdict(set)
        for value in values:
            plain = value._replace(text="", start=0, end=0)
            for amount in (_amount(value), value.month, value.year):
                self._by_amount[amount].add(plain)

    def states(self, wanted: Value) -> bool:
        return any(value.states(wanted) for value in self._by_amount.get(_amount(wanted), ()))


def _amount(value: Value) -> float:
    """Equal for any two values that can agree."""
    return value.amount % HALF_DAY if value.unit is Unit.TIME else value.amount
