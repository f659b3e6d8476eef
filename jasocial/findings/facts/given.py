"""The values that a mail may state: the situation's, and those that follow from them."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache

from jasocial.situation.context import Placed
from jasocial.situation.corrections import corrections
from jasocial.situation.derived import Amounts, derived_amounts
from jasocial.situation.listed import wordings
from jasocial.situation.reading import REMEMBERED_SITUATIONS, Situation, read_situation
from jasocial.situation.value import HALF_DAY, RELATIVE, Unit, Value

# With one of these, a prompt names a day by another, and only a calendar could say which.
BY_ANOTHER_DAY = re.compile(
    "前日|翌[日週営朝々]|前の[日週]|次の[日週月火水木金土]|営業日|週間[後前]|[月週]末|末日|末締"
)

FIGURE_WORTH = 4
DETAILED = int(__import__("os").environ.get("DT", 22))


def is_figure(value: Value) -> bool:
    """Not 明日, 一度 or a year at school."""
    return not (value.figurative or value.unit in RELATIVE or value.text.endswith("年"))


@dataclass(frozen=True)
class Given:
    """What a situation and its `must_say` give."""

    situation: Situation
    required: tuple[Value, ...]
    """The values of `must_say`. They excuse a mail's, and no finding shows them."""

    @staticmethod
    def of(situation: Situation, must_say: Sequence[str]) -> "Given":
        return _given(situation.text, tuple(must_say))

    @property
    def values(self) -> list[Placed]:
        return self.situation.values

    @cached_property
    def corrected(self) -> dict[Placed, Placed]:
        """Each value that the prompt takes back, with the one that stands."""
        return dict(corrections(self.values))

    @cached_property
    def _derived(self) -> Amounts:
        return derived_amounts(placed.value for placed in self.values)

    @cached_property
    def _distinct(self) -> list[Value]:
        values = (*(placed.value for placed in self.values), *self.required)
        return list({value._replace(text="", start=0, end=0) for value in values})

    @cached_property
    def detail(self) -> int:
        """How much the prompt says, in words. The less, the more it leaves to the writer."""
        figures = sum(is_figure(placed.value) for placed in self.values)
        words = sum(len(passage.words) for passage in self.situation.passages)
        return words + FIGURE_WORTH * figures

    @property
    def detailed(self) -> bool:
        return self.detail >= DETAILED

    def has(self, value: Value) -> bool:
        """Whether the value is given, perhaps rounded."""
        return any(
            other.states(value)
            or (value.vague and value.is_like(other) and value.rounds(other.amount))
            for other in self._distinct
        )

    def implies(self, value: Value) -> bool:
        """Whether the value can be worked out from those given."""
        if value.unit is Unit.DATE and self._counts_days:
            return True
        unit = Unit.COUNT if value.unit is Unit.NUMBER else value.unit
        amounts = self._derived.get(unit, set())
        if value.unit is Unit.TIME:
            return value.amount in amounts or (value.vague and value.amount + HALF_DAY in amounts)
        return value.amount in amounts or (value.vague and any(map(value.rounds, amounts)))

    @cached_property
    def _counts_days(self) -> bool:
        units = {placed.value.unit for placed in self.values}
        today = re.search(r"(?:今日|本日)[はが(（]|送信日|Date", self.situation.text)
        relative = today and units & {*RELATIVE, Unit.WEEKDAY}
        return Unit.DATE in units and bool(relative or BY_ANOTHER_DAY.search(self.situation.text))


@lru_cache(REMEMBERED_SITUATIONS)
def _given(text: str, must_say: tuple[str, ...]) -> Given:
    required = (value for entry in must_say for one in wordings(entry) for value in one.values)
    return Given(read_situation(text), tuple(required))
