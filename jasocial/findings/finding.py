"""One objection to a mail."""

from collections import Counter
from collections.abc import Iterable
from typing import Any, Self

from jasocial.record import Record
from jasocial.tags import Kind, Reason, Standing

# More than a mail has sentences, unless it runs on. It bounds the size of a verdict.
MOST_OF_A_KIND = 30


class Finding(Record):
    """Something that a reader would object to."""

    kind: Kind
    """What is wrong."""
    severity: int
    """From 1 (slight) to 4 (critical)."""
    sentence: int | None = None
    """The sentence's index, or null for the whole mail or a part outside its body."""
    text: str = ""
    """The offending words."""
    start: int | None = None
    """Where `text` starts in the sentence."""
    end: int | None = None
    """Where `text` ends in the sentence."""
    suggestion: str = ""
    """A corrected wording for `text`, or what to write instead."""
    reason: Reason | None = None
    """Why a `non_answer` is one."""
    why_en: str
    """The objection, in one line of English."""
    why_ja: str
    """The objection, in one line of Japanese."""
    rule: str | None = None
    """The id of the check that raised it; null in a verdict of release 0.1.0."""
    listed: bool = False
    """Whether it comes from the scenario's `must_say` or `must_not_say`."""

    @classmethod
    def of(cls, kind: Kind, standing: Standing, **fields: Any) -> Self:
        """A finding at its kind's usual severity."""
        return cls(kind=kind, severity=kind.severity(standing), **fields)


def capped(findings: Iterable[Finding]) -> tuple[list[Finding], dict[Kind, int]]:
    """The findings to show, worst first, and how many more there are of each kind."""
    counts: Counter[Kind] = Counter()
    shown = []
    for finding in sorted(findings, key=lambda finding: -finding.severity):
        counts[finding.kind] += 1
        if counts[finding.kind] <= MOST_OF_A_KIND:
            shown.append(finding)
    return shown, {kind: n - MOST_OF_A_KIND for kind, n in counts.items() if n > MOST_OF_A_KIND}
