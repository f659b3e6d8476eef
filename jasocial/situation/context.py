"""What a value is the value of, as told by the words around it."""

from dataclasses import dataclass
from functools import cached_property

from jasocial.situation.passage import Passage
from jasocial.situation.value import Value

# Further words tell nothing more, and a bound keeps a line full of numbers quick.
REACH = 8


@dataclass(frozen=True, eq=False)
class Placed:
    """A value in its sentence."""

    value: Value
    passage: Passage

    @cached_property
    def before(self) -> list[str]:
        """The words and values before it, nearest first."""
        earlier = [name for start, name in self.passage.items if start < self.value.start]
        return earlier[::-1][:REACH]

    @cached_property
    def after(self) -> list[str]:
        return [name for start, name in self.passage.items if start >= self.value.end][:REACH]

    @cached_property
    def near(self) -> dict[str, float]:
        """Each word around it, weighing the more the nearer it is."""
        sides = [pair for side in (self.before, self.after) for pair in enumerate(side, 1)]
        return {name: distance**-0.5 for distance, name in sorted(sides, reverse=True)}

    @property
    def following(self) -> str:
        """The rest of the sentence."""
        return self.passage.plain[self.value.end :]

    @property
    def preceding(self) -> str:
        return self.passage.plain[: self.value.start]

    def affinity(self, other: "Placed") -> float:
        """1 for each word that is next to both, and less for a shared word further off."""
        return sum(min(weight, other.near.get(name, 0)) for name, weight in self.near.items())
