"""Many values, among which one is found without trying them all."""

from collections import defaultdict
from collections.abc import Iterable

from jasocial.situation.value import HALF_DAY, Unit, Value


class ValueSet:
    def __init__(self, values: Iterable[Value]) -> None:
        self._by_amount: dict[object, list[Value]] = defaultdict(list)
        # Without their places, so that a value written a thousand times is tried once.
        for value in {one._replace(text="", start=0, end=0) for one in values}:
            for amount in {_amount(value), value.month, value.year, value.metric}:
                self._by_amount[amount].append(value)

    def states(self, wanted: Value) -> bool:
        keys = (_amount(wanted), wanted.metric) if wanted.metric else (_amount(wanted),)
        return any(value.states(wanted) for key in keys for value in self._by_amount.get(key, ()))


def _amount(value: Value) -> float:
    """Equal for any two values that can agree."""
    return value.amount % HALF_DAY if value.unit is Unit.TIME else value.amount
