"""Misused keigo, names and languages."""

from collections import Counter
from collections.abc import Iterator

from jasocial.findings.finding import Finding
from jasocial.findings.keigo import (
    address,
    condescending,
    double,
    lowered,
    malformed,
    marks,
    raised,
    raised_states,
)
from jasocial.findings.keigo.foreign import stray_words
from jasocial.findings.keigo.pile import piled_up
from jasocial.findings.keigo.rule import Line, Place, Scene, Site
from jasocial.layers.honorific.pattern import Table
from jasocial.layers.reading import Reading
from jasocial.tags import Kind, RolePair

RULES = [
    rule
    for kind in (lowered, raised, raised_states, address, condescending, marks, double, malformed)
    for rule in kind.RULES
]
# A grade counts mails, not findings, and a reader has seen the habit by then.
MOST_OF_A_KIND = 8
TABLE = Table((rule.pattern, rule) for rule in RULES)


def _in_line(line: Line) -> Iterator[Finding]:
    """Where two rules object to the same words, the graver one speaks."""
    standing = line.scene.role_pair.standing
    fixes = [
        (rule.why, fix)
        for rule, first, stop in TABLE.candidates(line.words)
        if (fix := rule.correct(Site(line, first, stop)))
    ]
    taken: set[int] = set()
    for why, fix in sorted(
        fixes, key=lambda pair: (-pair[0].kind.severity(standing), pair[1].first)
    ):
        if taken.isdisjoint(range(fix.first, fix.stop)):
            taken.update(range(fix.first, fix.stop))
            place = Place(line.index, line.words[fix.first].start)
            yield line.scene.finding(why, line.written(fix.first, fix.stop), fix.text, place)


def find_misuse(reading: Reading, role_pair: RolePair, situation: str | None) -> list[Finding]:
    """Every misuse in the mail, with its span, its reason and a corrected wording."""
    scene = Scene(reading, role_pair, situation)
    found = (
        *address.in_name_lines(scene),
        *(finding for line in scene.lines for finding in _in_line(line)),
        *stray_words(scene),
        *piled_up(scene),
    )
    counts: Counter[Kind] = Counter()
    kept = []
    for finding in found:
        counts[finding.kind] += 1
        if counts[finding.kind] <= MOST_OF_A_KIND:
            kept.append(finding)
    return kept
