"""Tries the rules' cases on each sentence."""

from collections.abc import Iterator
from functools import cache
from itertools import groupby
from typing import NamedTuple

from jasocial.findings.keigo.fix import Fix, Objection, filled
from jasocial.findings.keigo.menders import MENDERS
from jasocial.findings.keigo.rule import Case, Rule, rulebook
from jasocial.layers.acts.act import Act, keigo_acts
from jasocial.layers.acts.scene import Line
from jasocial.layers.honorific.pattern import Table
from jasocial.tags import Kind, RolePair


class Check(NamedTuple):
    name: str
    rule: Rule
    case: Case

    def fix(self, act: Act) -> Fix | None:
        """The corrected wording, if the act breaks the rule in this way."""
        _, rule, case = self
        if not (rule.when.holds(act) and case.when.holds(act)):
            return None
        if case.unless.holds(act) or rule.unless.holds(act):
            return None
        return MENDERS[case.how](act, filled(case.say, act))


class Checker:
    """The rules of some kinds, for one role pair."""

    def __init__(self, kinds: frozenset[Kind], pair: RolePair) -> None:
        checks = [
            Check(name, rule, case)
            for name, rule in rulebook().items()
            if rule.kind in kinds and rule.applies_to(pair)
            for case in rule.cases
        ]
        self._pair = pair
        self._by_words = Table((check.case.words, check) for check in checks if check.case.words)
        on_keigo = groupby((c for c in checks if not c.case.words), key=lambda check: check.name)
        self._on_keigo = [(rulebook()[name], list(group)) for name, group in on_keigo]

    def fixes(self, line: Line) -> Iterator[tuple[Check, Fix]]:
        """Every case that the sentence meets, overlapping ones too."""
        for act in keigo_acts(line) if self._on_keigo else ():
            for rule, checks in self._on_keigo:
                if rule.when.holds(act):
                    yield from ((check, fix) for check in checks if (fix := check.fix(act)))
        for check, first, stop in line.matches(self._by_words):
            if fix := check.fix(Act(line, first, stop)):
                yield check, fix

    def objections(self, line: Line) -> Iterator[Objection]:
        """Where two rules object to the same words the graver speaks, and then the earlier."""
        taken: set[int] = set()
        for check, fix in sorted(self.fixes(line), key=self._precedence):
            if taken.isdisjoint(range(fix.first, fix.stop)):
                taken.update(range(fix.first, fix.stop))
                yield Objection.at(check.name, line, fix)

    def _precedence(self, found: tuple[Check, Fix]) -> tuple[int, int]:
        return -found[0].rule.severity(self._pair), found[1].first


checker_for = cache(Checker)
