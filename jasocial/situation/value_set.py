"""Many values, among which one is found without trying them all."""

from collections import defaultdict
from collections.abc import Iterable

from jasocial.situation.value import HALF_DAY, Unit, Value


class ValueSet:
    def __init__(self, values: Iterable[Value]) -> None:
        self._by_amount: dict[float | None, list[Value]] = defaultdict(list)
        # Without their places, so that a value written a thousand times is tried once.
        for value in {one._replace(text="", start=0, end=0) for one in values}:
            for amount in {_amount(value), value.month, value.year}:
                self._by_amount[amount].append(value)

    def states(self, wanted: Value) -> bool:
        return any(value.states(wanted) for value in self._by_amount.get(_amount(wanted), ()))


def _amount(value: Value) -> float:
    """Equal for any two values that can agree."""
    return value.amount % HALF_DAY if value.unit is Unit.TIME else value.amount
