"""Sentences in the right register that a reader would still take amiss."""

from collections.abc import Iterator

from jasocial.findings.finding import Finding
from jasocial.findings.tact.cues import WEIGHTS, cues_in
from jasocial.findings.tact.lapses import LAPSES
from jasocial.layers.acts.scene import Line, Scene
from jasocial.layers.reading import EncodedReading
from jasocial.tags import Kind, RolePair

# Fewer sentences may be talk, as may a mail to a friend. The heads learnt from business mail, and
# go wrong far more often on talk.
WHOLE_MAIL, OUT_OF_CONTEXT = 3, 1.0
# Good mail stays further from the threshold than this: to a senior or an outsider, and to others.
GUARDED, CIVIL = 1.3, 0.5
# `forward` was taught only against polite requests, so any question or bare statement stirs it:
# by this much in a mail, and by this much in talk.
STIRRED, STIRRED_BY_TALK = 1.7, 4.0


def find_tactless(reading: EncodedReading, scene: Scene) -> Iterator[Finding]:
    standing = scene.role_pair.standing
    for index, text in enumerate(reading.mail.sentences):
        if name := _lapse_in(reading, scene.lines[index]):
            yield Finding.of(
                Kind.TACTLESS,
                standing,
                rule=f"tact.{name}",
                sentence=index,
                text=text,
                start=0,
                end=len(text),
                suggestion=LAPSES[name].suggestion,
                why_en=LAPSES[name].why_en,
                why_ja=LAPSES[name].why_ja,
            )


def _lapse_in(reading: EncodedReading, line: Line) -> str | None:
    """One head says whether a sentence is tactless to anyone, one whether it is too forward to a
    senior, and a third in what way. The cues add to the first two, and overrule the third."""
    upward, cues = line.scene.upward, list(cues_in(line))
    to_anyone, forward = (reading.logits[h][line.index].item() for h in ("tactless", "forward"))
    if len(reading.sentences) < WHOLE_MAIL or line.scene.role_pair is RolePair.STUDENT_TO_FRIEND:
        to_anyone, forward = to_anyone - OUT_OF_CONTEXT, forward - STIRRED_BY_TALK
    else:
        to_anyone, forward = to_anyone + (GUARDED if upward else CIVIL), forward - STIRRED
    logit = max(to_anyone, forward) if upward else to_anyone
    if logit + sum(WEIGHTS[cue.weight] for cue in cues) <= 0:
        return None
    logits = dict(zip(reading.labels.lapses, reading.logits["lapse"][line.index], strict=True))
    cued = [cue.lapse for cue in cues if cue.lapse]
    possible = (name for name, lapse in LAPSES.items() if upward or not lapse.only_upward)
    return max(cued or possible, key=logits.__getitem__)
