"""The rules of `rules/*.toml`. A file that is not sound fails when it is read."""

import re
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import Annotated, Self

from pydantic import AfterValidator, model_validator

from jasocial.errors import SHOWN_CHARACTERS, JaSocialError
from jasocial.findings.finding import Finding
from jasocial.findings.keigo.fix import Objection, checked_template
from jasocial.findings.keigo.menders import MENDERS
from jasocial.layers.acts.conditions import ALWAYS, NEVER, Condition
from jasocial.layers.honorific.notation import Notation, Row, read_table
from jasocial.tags import SLIGHT, Kind, RolePair, Side, Standing

FOLDER = Path(__file__).with_name("rules")
MARKED = re.compile(r"\{([^{}]*)→([^{}]*)\}")


def _marked(example: str) -> str:
    if not MARKED.search(example):
        raise ValueError(f'"{example}" must mark its error as {{wrong→right}}')
    return example


def _mender(name: str) -> str:
    if name not in MENDERS:
        raise ValueError(f'"{name}" is not one of {", ".join(MENDERS)}')
    return name


Example = Annotated[str, AfterValidator(_marked)]


class Case(Row):
    """One way to break a rule."""

    wrong: Example
    """A sentence that does, with its error marked as {wrong→right}."""
    words: Notation | None = None
    """The words to look for. Without them, it looks at each respectful and humble verb."""
    when: Condition = ALWAYS
    unless: Condition = NEVER
    say: Annotated[str, AfterValidator(checked_template)] = ""
    """What to write instead."""
    how: Annotated[str, AfterValidator(_mender)] = "words"
    """How `say` takes the place of the error: as `words`, as a `verb`, or by another mender."""

    @model_validator(mode="after")
    def _says_only_what_it_matched(self) -> Self:
        slots = [slot for slot in (self.words or "").split() if slot[0] not in "!("]
        for number in re.findall(r"\{(\d+)\}", self.say):
            if int(number) >= sum(slot[-1] != "?" for slot in slots):
                raise ValueError(f"{{{number}}} is past the last word that is sure to be there")
        return self


class Rule(Row):
    """One objection."""

    kind: Kind
    ja: str
    en: str
    source: str = ""
    """Its section of 敬語の指針, where there is one."""
    slight: bool = False
    """Whether it is slight, whatever its kind."""
    readers: list[RolePair | Standing | Side] = []
    """To whom it applies; to everyone if empty. Its examples are mail to `example_to`."""
    example_to: RolePair = RolePair.STUDENT_TO_PROFESSOR
    situation: str = ""
    """The situation of its examples."""
    when: Condition = ALWAYS
    unless: Condition = NEVER
    cases: list[Case] = []
    wrong: list[Example] = []
    """Examples of a rule that code checks, since it looks at more than a sentence."""
    right: list[str]
    """Look-alikes that it must let pass."""

    @model_validator(mode="after")
    def _has_examples(self) -> Self:
        if not (self.examples and self.right):
            raise ValueError("a rule needs a wrong and a right example")
        return self

    @property
    def examples(self) -> list[str]:
        return [case.wrong for case in self.cases] + self.wrong

    def before_and_after(self) -> list[tuple[str, str]]:
        """Each wrong example as written and as mended. Advice on a whole mail mends no words."""
        return [
            (MARKED.sub(r"\1", text), "" if "{→" in text else MARKED.sub(r"\2", text))
            for text in self.examples
        ]

    def severity(self, pair: RolePair) -> int:
        return SLIGHT if self.slight else self.kind.severity(pair.standing)

    def applies_to(self, pair: RolePair) -> bool:
        return not self.readers or any(r in (pair, pair.standing, pair.side) for r in self.readers)


def read_rules(paths: Iterable[Path]) -> dict[str, Rule]:
    rules: dict[str, Rule] = {}
    for path in paths:
        for name, rule in read_table(path, dict[str, Rule]).items():
            if rules.setdefault(name, rule) is not rule:
                raise JaSocialError(f"{path}: another file has a rule named {name}")
    return rules


@cache
def rulebook() -> dict[str, Rule]:
    """Every rule, by id."""
    return read_rules(sorted(FOLDER.glob("*.toml")))


def rule_named(name: str) -> Rule:
    if name not in rulebook():
        shown = name[:SHOWN_CHARACTERS]
        raise JaSocialError(f'there is no rule "{shown}": `jasocial rules` lists them')
    return rulebook()[name]


def finding_of(objection: Objection, pair: RolePair) -> Finding:
    name, text, suggestion, sentence, start = objection
    rule = rulebook()[name]
    return Finding(
        kind=rule.kind,
        severity=rule.severity(pair),
        rule=name,
        sentence=sentence,
        start=start,
        end=None if start is None else start + len(text),
        text=text,
        suggestion=suggestion,
        why_ja=rule.ja,
        why_en=rule.en,
    )
