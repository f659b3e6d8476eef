"""A mail that is too casual, or too polite, for its reader."""

import re
from collections.abc import Callable, Iterator, Sequence

from jasocial.findings.finding import Finding
from jasocial.findings.keigo.register import chatty_wording, rough_wording
from jasocial.layers.reading import EncodedReading
from jasocial.morphology import Token
from jasocial.tags import Honorific, Kind, RolePair, Standing

# One plain sentence among many polite ones may be a heading or an aside.
LEAST_PLAIN = 0.2
# です/ます to a friend is common in good mail. A business letter's keigo throughout is not.
LEAST_KEIGO_TO_FRIEND, LEAST_KEIGO_SENTENCES = 0.6, 3
# The learned heads are unsure of text unlike any mail, so they also need marks of speech to go on.
LEAST_MARKS = 2
SPOKEN = re.compile(
    "[!！?？〜～♪☆★\U0001f300-\U0001faff]|[すたんう][よね]|んです|んで[、。]|けど|ちゃ|じゃ|って|ちょっと"
    "|[てで]ま[すし]|と[きい][まて]|すいません|了解|どうも|っけ|なんか"
)

Place = tuple[int, int, int]


def find_wrong_register(reading: EncodedReading, role_pair: RolePair) -> Iterator[Finding]:
    """At most one finding of each kind, at the first words that show it."""
    standing = role_pair.standing
    # Friends may order each other about; whether it is meant roughly is the head's to say.
    friend = role_pair is RolePair.STUDENT_TO_FRIEND
    rough = _first(reading, rough_wording)
    plain = _places(reading, Honorific.INFORMAL)
    keigo = _places(reading, Honorific.HUMBLE, Honorific.RESPECTFUL)
    spoken = _sounds_spoken(reading, len(plain), len(keigo))
    if (rough and not friend) or (reading.logit("rough") > 0 and (plain or spoken)):
        yield _finding(
            reading,
            Kind.TOO_CASUAL,
            standing,
            rough,
            "命令や突き放した言い方をやめ、「〜してもらえますか」のように書く",
            ("The wording is rough or peremptory.", "言い方が乱暴です。"),
        )
    elif standing is Standing.UPWARD:
        chatty = _first(reading, chatty_wording)
        loose = reading.logit("casual") > 0 and spoken
        if chatty or loose or len(plain) > LEAST_PLAIN * _spoken(reading):
            yield _finding(
                reading,
                Kind.TOO_CASUAL,
                standing,
                chatty or next(iter(plain), None),
                "です・ます調にし、話し言葉を避ける",
                ("It is too casual for a superior.", "目上の相手にはくだけすぎています。"),
            )
    distant = (
        friend
        and len(keigo) >= max(LEAST_KEIGO_SENTENCES, LEAST_KEIGO_TO_FRIEND * _spoken(reading))
        and not plain
    )
    if distant or reading.logit("stiff") > 0:
        yield _finding(
            reading,
            Kind.OVER_POLITE,
            standing,
            next(iter(keigo), None),
            "敬語を減らし、相手との距離に合った言い方にする",
            ("It is stiffer than this reader would expect.", "この相手には敬語が過剰です。"),
        )


def _sounds_spoken(reading: EncodedReading, plain: int, keigo: int) -> bool:
    """Keigo in half of the sentences outweighs any ね or ？."""
    marks = plain + len(SPOKEN.findall("".join(reading.mail.sentences)))
    return marks >= LEAST_MARKS and 2 * keigo < len(reading.sentences)


def _spoken(reading: EncodedReading) -> int:
    return sum(bool(sentence.honorifics) for sentence in reading.sentences)


def _first(
    reading: EncodedReading, wording: Callable[[Sequence[Token]], tuple[int, int] | None]
) -> Place | None:
    spans = enumerate(map(wording, reading.tokens))
    return next(((index, *span) for index, span in spans if span), None)


def _places(reading: EncodedReading, *honorifics: Honorific) -> list[Place]:
    """One for each sentence that has one of the honorifics."""
    return [
        (index, spans[0].start, spans[0].end)
        for index, sentence in enumerate(reading.sentences)
        if (spans := [span for span in sentence.spans if span.honorific in honorifics])
    ]


def _finding(
    reading: EncodedReading,
    kind: Kind,
    standing: Standing,
    place: Place | None,
    suggestion: str,
    why: tuple[str, str],
) -> Finding:
    index, start, end = place or (None, None, None)
    return Finding(
        kind=kind,
        severity=kind.severity(standing),
        sentence=index,
        text="" if index is None else reading.sentences[index].text[start:end],
        start=start,
        end=end,
        suggestion=suggestion,
        why_en=why[0],
        why_ja=why[1],
    )
