"""Sentences in the right register that a reader would still take amiss."""

from collections.abc import Iterator

from jasocial.findings.finding import Finding
from jasocial.findings.tact.evasion import evasion_in
from jasocial.findings.tact.lapses import LAPSES
from jasocial.layers.acts.scene import Scene
from jasocial.layers.reading import EncodedReading
from jasocial.tags import Kind


def find_tactless(reading: EncodedReading, scene: Scene) -> Iterator[Finding]:
    standing = scene.role_pair.standing
    for index, text in enumerate(reading.mail.sentences):
        if name := evasion_in(scene.lines[index]) or _lapse_in(reading, index, scene.upward):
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


def _lapse_in(reading: EncodedReading, index: int, upward: bool) -> str | None:
    """One head says whether a sentence is tactless to anyone, one whether it is too forward to a
    senior, and a third in what way."""
    to_anyone, forward = (reading.logits[head][index] > 0 for head in ("tactless", "forward"))
    if not (to_anyone or (forward and upward)):
        return None
    logits = dict(zip(reading.labels.lapses, reading.logits["lapse"][index], strict=True))
    possible = (name for name, lapse in LAPSES.items() if upward or not lapse.only_upward)
    return max(possible, key=logits.__getitem__)
