"""`wrong_fact` for yes in place of no, or no in place of yes."""

import re
from collections import defaultdict
from collections.abc import Iterator

from jasocial.findings.facts.fault import Check, Fault
from jasocial.findings.facts.letter import Letter, Line
from jasocial.situation.claims import DENYING, NO, Claim, Predicate, claim_of, predicates
from jasocial.situation.reading import Situation, once_a_situation

# 返信してください is said to the writer, and 返信は不要です to the reader.
ABOUT_THE_MAIL = frozenset(("返信", "返事", "連絡", "伝える", "書く", "知らせる", "答える"))
REPORTING = re.compile("(?:こと[とをも]?|と|って)$")


def denials(letter: Letter, situation: Situation) -> Iterator[Fault]:
    told = _told(situation)
    said: dict[str, list[tuple[Line, Predicate]]] = defaultdict(list)
    for line in letter.body:
        for word, predicate in predicates(line):
            if word in told:
                said[word].append((line, predicate))
    for word, uses in said.items():
        # Most words are denied by neither side.
        if any(map(_may_deny, (*told[word], *(predicate for _, predicate in uses)))):
            yield from _denials_of(word, uses, told[word])


def _may_deny(predicate: Predicate) -> bool:
    word, text = predicate.passage.tokens[predicate.at], predicate.passage.plain
    return word.lemma in DENYING or "未" in text or bool(NO.search(text[word.end :]))


def _denials_of(
    word: str, uses: list[tuple[Line, Predicate]], told: list[Predicate]
) -> Iterator[Fault]:
    said = [(line, claim_of(predicate)) for line, predicate in uses]
    stances = {claim.holds for _, claim in said}
    sources = [(claim_of(predicate), predicate.passage) for predicate in told]
    sources = [pair for pair in sources if pair[0].done or word not in ABOUT_THE_MAIL]
    for line, claim in said:
        if claim.holds is None or (not claim.holds) in stances:
            continue
        if any(source.holds == claim.holds for source, _ in sources):
            continue
        # Of several, the one about the same things. It may be one that only supposes.
        closest = max((len(source.about & claim.about) for source, _ in sources), default=0)
        for source, passage in sources:
            if (
                source.holds is not None
                and source.done == claim.done
                and len(source.about & claim.about) == closest
                and _same_matter(word, source, claim)
            ):
                text = REPORTING.sub("", passage.text[source.start : source.end])
                yield Fault(Check.DENIAL, text, line, claim.start, claim.end)


def _same_matter(word: str, source: Claim, claim: Claim) -> bool:
    # Anything may be needed, so that only the very thing can be denied.
    if word == "必要" and source.subject not in claim.about | {""}:
        return False
    return not source.about.isdisjoint(claim.about) or not (source.about and claim.about)


@once_a_situation
def _told(situation: Situation) -> dict[str, list[Predicate]]:
    """What a quoted mail claims is its sender's, and the reply may well deny it."""
    told = defaultdict(list)
    for passage in situation.told:
        for word, predicate in predicates(passage):
            told[word].append(predicate)
    return dict(told)
