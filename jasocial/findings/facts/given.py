"""The values that a mail may state: the situation's, and those that follow from them."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import dropwhile, permutations

from jasocial.findings.facts.letter import Letter
from jasocial.situation.context import Placed
from jasocial.situation.corrections import corrections
from jasocial.situation.derived import Amounts, derived_amounts
from jasocial.situation.listed import wordings
from jasocial.situation.reading import Situation, once_a_situation
from jasocial.situation.value import HALF_DAY, QUANTITIES, RELATIVE, Unit, Value
from jasocial.situation.value_set import ValueSet

# With one of these, a prompt names a day by another, and only a calendar could say which.
BY_ANOTHER_DAY = re.compile(
    "前日|翌(?!月|年)|前の[日週]|次の[日週月火水木金土]|営業日|週間[後前]|週末|[週み]明け"
)

WORKS_OUT = re.compile(
    "計算|逆算|換算|合計|総合点|差し引|時差|割[りるっ]|ずつ|あたり|一人分|余っ|いくら"
    "|何[月日時分本点円人個枚箱]"
)
MONTH_END = re.compile("月末|末日|末締|月中|月いっぱい")
TODAY = re.compile("(?:今日|本日)[はが(（]|送信日|Date")
# Which is to say, by noon.
MORNING = re.compile("午前中|昼まで")
SHORTEST_MONTH = 28
CHANGES = re.compile(
    "変[更えわ]|訂正|延[期びば]|前倒|確定|決まり|やっぱ|やはり|間違|誤り|正しくは|さっきの"
    "|改め[、て]"
)
# A prompt with more holds a table. The last ones are the latest word, and the work stays bounded.
MOST_VALUES = 60
# These number a thing and count nothing, so no arithmetic gives them.
ORDINAL_COUNTERS = frozenset((*"級階限号次版章番期会実講", "教室"))
ENUMERATED = re.compile("こと[、と]|か、")
# How much a prompt says is counted in words, and a figure or a sentence of instruction counts more.
FIGURE_WORTH = 4
SENTENCE_WORTH = 6
# Below this, a prompt is a topic and a sentence, and leaves the details to the writer. The good
# mails of the corpus that make up their sums and dates nearly all answer such a prompt.
DETAILED = 30
# In characters. A brief of what to write is seldom longer.
LONGEST_BRIEF = 200
# Up to so many months, 3年 may be a year at school.
SCHOOL_YEARS = 6 * 12


def is_figure(value: Value) -> bool:
    """Not 明日, 一度 or a year at school."""
    school = value.text.endswith("年") and value.amount <= SCHOOL_YEARS
    return not (value.figurative or value.unit in RELATIVE or school)


@dataclass(frozen=True)
class Given:
    """What a situation and its `must_say` give."""

    situation: Situation
    required: tuple[Value, ...]
    """The values of `must_say`. They excuse a mail's, and no finding shows them."""

    @staticmethod
    def of(situation: Situation, must_say: Sequence[str]) -> "Given":
        return _given(situation, tuple(must_say))

    @cached_property
    def values(self) -> list[Placed]:
        """Those that a mail can get wrong."""
        return self.situation.values[-MOST_VALUES:]

    @cached_property
    def corrected(self) -> dict[Placed, Placed]:
        """Each value that the prompt takes back, with the one that stands."""
        return dict(corrections(self.values))

    @cached_property
    def twice(self) -> set[Unit]:
        """The units of the values that could be taken for another."""
        pairs = permutations((placed.value for placed in self.values), 2)
        return {one.unit for one, other in pairs if one.is_like(other)}

    @cached_property
    def _derived(self) -> Amounts:
        return derived_amounts(placed.value for placed in self.values)

    @cached_property
    def _all(self) -> ValueSet:
        return ValueSet((*(placed.value for placed in self.situation.values), *self.required))

    @cached_property
    def detailed(self) -> bool:
        """Whether the prompt supplies the mail's details."""
        situation = self.situation
        figures = sum(is_figure(placed.value) for placed in self.values)
        words = sum(len(passage.words) for passage in situation.passages)
        sentences = sum(bool(passage.words) for passage in situation.told) - bool(situation.writer)
        sentences += len(ENUMERATED.findall(situation.instruction))
        return words + FIGURE_WORTH * figures + SENTENCE_WORTH * sentences >= DETAILED

    @property
    def is_long(self) -> bool:
        """Whether it is pasted notes or a thread, from which the writer must pick and work out."""
        return not self.situation.foreign and len(self.situation.text) > LONGEST_BRIEF

    def has(self, value: Value) -> bool:
        """Whether the value is given, perhaps rounded."""
        return self._all.states(value) or (
            value.vague and any(value.rounds_off(placed.value) for placed in self.values)
        )

    def implies(self, value: Value) -> bool:
        """Whether the value can be worked out from those given."""
        if value.unit is Unit.DATE and (self._counts_days or self._has_steps):
            return True
        if (
            value.unit is Unit.DATE
            and value.amount >= SHORTEST_MONTH
            and MONTH_END.search(self.situation.text)
        ):
            return True
        if value.unit is Unit.WEEKDAY:
            return bool(TODAY.search(self.situation.text))
        if (value.unit, value.amount) == (Unit.TIME, HALF_DAY) and MORNING.search(
            self.situation.text
        ):
            return True
        if value.label in ORDINAL_COUNTERS:
            return False
        if self.is_a_sum_to_do and value.unit in {*QUANTITIES, Unit.TIME}:
            return True
        unit = Unit.COUNT if value.unit is Unit.NUMBER else value.unit
        amounts = self._derived.get(unit, set())
        if value.unit is Unit.TIME:
            return value.amount in amounts or (value.vague and value.amount + HALF_DAY in amounts)
        return value.amount in amounts or (value.vague and any(map(value.rounds, amounts)))

    def is_outdated(self, old: Placed, letter: Letter) -> bool:
        """Whether the prompt changes its mind, and the mail has a later value of the same sort."""
        later = dropwhile(lambda placed: placed is not old, self.values)
        return old in self.corrected or (
            bool(CHANGES.search(self.situation.text))
            and any(one.value.is_like(old.value) and letter.states(one.value) for one in later)
        )

    @cached_property
    def is_a_sum_to_do(self) -> bool:
        """`must_say` has a result that the prompt lacks. It checks that, and the steps are free."""
        if not self.required:
            return self._has_steps
        stated = ValueSet(placed.value for placed in self.situation.values)
        return not all(map(stated.states, self.required))

    @cached_property
    def _has_steps(self) -> bool:
        """Long notes that speak of working something out may take more steps than we follow."""
        return self.is_long and not self.required and bool(WORKS_OUT.search(self.situation.text))

    @cached_property
    def _counts_days(self) -> bool:
        units = {placed.value.unit for placed in self.values}
        relative = TODAY.search(self.situation.text) and units & {*RELATIVE, Unit.WEEKDAY}
        return Unit.DATE in units and bool(relative or BY_ANOTHER_DAY.search(self.situation.text))


@once_a_situation
def _given(situation: Situation, must_say: tuple[str, ...]) -> Given:
    required = (value for entry in must_say for one in wordings(entry) for value in one.values)
    return Given(situation, tuple(required))
