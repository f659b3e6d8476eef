"""Sentences in the right register that a reader would still take amiss."""

from collections.abc import Iterator

from jasocial.findings.finding import Finding
from jasocial.findings.tact.lapses import LAPSES
from jasocial.layers.reading import EncodedReading
from jasocial.tags import Kind, Standing


def find_tactless(reading: EncodedReading, standing: Standing) -> Iterator[Finding]:
    """One head says whether a sentence is tactless to anyone, one whether it is too forward to a
    senior, and a third in what way."""
    upward = standing is Standing.UPWARD
    for index, text in enumerate(reading.mail.sentences):
        to_anyone, forward = (reading.logits[head][index] > 0 for head in ("tactless", "forward"))
        if to_anyone or (forward and upward):
            likeliest = dict(
                zip(reading.labels.lapses, reading.logits["lapse"][index], strict=True)
            )
            name = max(
                (name for name, lapse in LAPSES.items() if upward or not lapse.only_upward),
                key=likeliest.__getitem__,
            )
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
