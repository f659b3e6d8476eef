"""The values of a case's `how`. Each gives the corrected wording, or none if all is well."""

from collections.abc import Callable
from functools import partial

from jasocial.findings.keigo import address, appraisal, misspelt, occasion, opposite
from jasocial.findings.keigo.fix import Fix, as_verb, as_words
from jasocial.layers.acts.act import Act

MENDERS: dict[str, Callable[[Act, str], Fix | None]] = {
    "words": as_words,
    "verb": lambda act, verb: as_verb(act, verb) if verb else None,
    "own_verb": opposite.as_own_verb,
    "with_ending": lambda act, text: Fix(act.first, act.end, text),
    "raised": opposite.raised,
    "lowered": opposite.lowered,
    "extra_sa": misspelt.extra_sa,
    "no_ra": misspelt.no_ra,
    "extra_re": misspelt.extra_re,
    "one_title": address.one_title,
    "readers_title": address.readers_title,
    "guests_title": address.guests_title,
    "you": address.you,
    "signed": address.signed,
    "untitled": address.untitled,
    "in_condolence": occasion.in_condolence,
    "at_wedding": occasion.at_wedding,
    "to_private_person": occasion.to_private_person,
    "verdict": appraisal.verdict,
    "verdict_on_anyone": partial(appraisal.verdict, of_anyone=True),
    "rating": partial(appraisal.verdict, judging=True),
    "of_performance": appraisal.of_performance,
    "of_ability": appraisal.of_ability,
    "before_praise": partial(appraisal.qualified, praise=appraisal.PRAISE),
    "before_progress": partial(appraisal.qualified, praise=appraisal.IMPROVED),
    "before_ability": partial(appraisal.qualified, praise=appraisal.ABLE),
}
