"""`fact_missing` and `disclosure` by a scenario's `must_say` and `must_not_say`."""

from collections.abc import Iterator, Sequence

from jasocial.findings.facts.fault import Check, Fault
from jasocial.findings.facts.letter import Letter
from jasocial.situation.listed import ALTERNATIVE, is_said, places_of


def unsaid(letter: Letter, must_say: Sequence[str]) -> Iterator[Fault]:
    for entry in dict.fromkeys(must_say):
        if not is_said(entry, letter.lines):
            first = next(filter(None, map(str.strip, ALTERNATIVE.split(entry))))
            yield Fault(Check.UNSAID, first)


def disclosures(letter: Letter, must_not_say: Sequence[str]) -> Iterator[Fault]:
    for line in letter.received if must_not_say else ():
        for start, end in sorted({at for entry in must_not_say for at in places_of(entry, line)}):
            yield Fault(Check.DISCLOSED, "", line, start, end)
