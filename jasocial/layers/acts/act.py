"""A predicate with its actor and its target."""

from collections.abc import Iterator
from functools import cached_property

from jasocial.layers.acts.actor import actor_of
from jasocial.layers.acts.party import Party
from jasocial.layers.acts.predicate import Predicate
from jasocial.layers.acts.scene import Line
from jasocial.layers.acts.target import target_of
from jasocial.layers.acts.verbs import PLAIN, Verb, verb_table


class Act(Predicate):
    """Each answer is worked out once, when first asked for. None means that the words don't say."""

    def __init__(self, line: Line, first: int, stop: int, verb: Verb = PLAIN) -> None:
        super().__init__(line, first, stop)
        self.verb: Verb = verb

    @cached_property
    def actor(self) -> Party | None:
        return actor_of(self)

    @cached_property
    def target(self) -> Party | None:
        """Whom the act is aimed at (向かう先)."""
        return target_of(self)


def keigo_acts(line: Line) -> Iterator[Act]:
    """The line's respectful and humble predicates."""
    for verb, first, stop in line.matches(verb_table()):
        act = Act(line, first, stop, verb)
        if not verb.unless.holds(act):
            yield act
