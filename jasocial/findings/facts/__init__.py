"""What a mail says, held against what its situation says."""

from collections.abc import Iterator, Sequence

from jasocial.findings.facts.calendar import impossible_dates
from jasocial.findings.facts.denial import denials
from jasocial.findings.facts.fault import Fault
from jasocial.findings.facts.given import Given
from jasocial.findings.facts.invented import inventions
from jasocial.findings.facts.letter import Letter
from jasocial.findings.facts.listed import disclosures, unsaid
from jasocial.findings.facts.missing import omissions
from jasocial.findings.facts.placeholder import placeholders
from jasocial.findings.facts.swap import exchanges, relabelled, swaps
from jasocial.findings.facts.wrong_name import wrong_names
from jasocial.findings.facts.wrong_value import wrong_values
from jasocial.findings.facts.wrong_word import wrong_words
from jasocial.findings.finding import Finding
from jasocial.findings.lexicon import Lexicon
from jasocial.layers.reading import Reading
from jasocial.situation.reading import Situation
from jasocial.tags import RolePair


def find_fact_faults(
    reading: Reading,
    role_pair: RolePair,
    situation: Situation | None,
    must_say: Sequence[str],
    must_not_say: Sequence[str],
    lexicon: Lexicon,
) -> Iterator[Finding]:
    """Without a situation, only the calendar and the two lists are checked."""
    letter = Letter.of(reading)
    conveying = letter.conveying(situation)
    faults = _apart([*impossible_dates(letter, situation)])
    if situation:
        given = Given.of(situation, must_say)
        faults = _apart(
            [
                *faults,
                *wrong_names(letter, situation),
                *placeholders(letter, situation),
                *wrong_values(letter, given),
                *swaps(letter, given),
                *relabelled(letter, given),
                *exchanges(letter, situation),
                *inventions(letter, given),
                *wrong_words(letter, given),
                *denials(letter, situation),
            ]
        )
        if not must_say:
            faults += omissions(conveying, given, lexicon, {fault.expected for fault in faults})
    for fault in (*faults, *unsaid(conveying, must_say), *disclosures(letter, must_not_say)):
        yield fault.finding(role_pair.standing)


def find_disclosures(
    reading: Reading, role_pair: RolePair, must_not_say: Sequence[str]
) -> Iterator[Finding]:
    for fault in disclosures(Letter.of(reading), must_not_say):
        yield fault.finding(role_pair.standing)


def _apart(faults: list[Fault]) -> list[Fault]:
    """Where two checks mark the same words, the earlier one has said it."""
    marked: set[tuple[object, int]] = set()
    kept = []
    for fault in dict.fromkeys(faults):
        letters = {(fault.line, at) for at in range(fault.start, fault.end)}
        if marked.isdisjoint(letters):
            marked |= letters
            kept.append(fault)
    return kept
