"""`wrong_fact` for yes in place of no, or no in place of yes."""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache

from jasocial.findings.facts.fault import Check, Fault
from jasocial.findings.facts.letter import Letter
from jasocial.situation.claims import Claim, claims
from jasocial.situation.reading import REMEMBERED_SITUATIONS, Situation

# 返信してください is said to the writer, and 返信は不要です to the reader.
ABOUT_THE_MAIL = frozenset(("返信", "返事", "連絡", "伝える", "書く", "知らせる", "答える"))
REPORTING = re.compile("(?:こと[とをも]?|と|って)$")


def denials(letter: Letter, situation: Situation) -> Iterator[Fault]:
    told = _told(situation)
    said = [(line, claim) for line in letter.body for claim in claims(line, told)]
    stances = {(claim.word, claim.holds) for _, claim in said}
    for line, claim in said:
        if claim.holds is None or (claim.word, not claim.holds) in stances:
            continue
        sources = told[claim.word]
        if any(source.holds == claim.holds for source, _ in sources):
            continue
        for source, text in sources:
            if (
                source.holds is not None
                and source.done == claim.done
                and _same_matter(source, claim)
            ):
                yield Fault(Check.DENIAL, text, line, claim.start, claim.end)


def _same_matter(source: Claim, claim: Claim) -> bool:
    return not source.about.isdisjoint(claim.about) or not (source.about and claim.about)


@lru_cache(REMEMBERED_SITUATIONS)
def _told(situation: Situation) -> dict[str, list[tuple[Claim, str]]]:
    """What a quoted mail claims is its sender's, and the reply may well deny it."""
    told = defaultdict(list)
    for passage in situation.told:
        for claim in claims(passage):
            if claim.done or claim.word not in ABOUT_THE_MAIL:
                told[claim.word].append(
                    (claim, REPORTING.sub("", passage.text[claim.start : claim.end]))
                )
    return dict(told)
