"""A mail's lines with their findings in place, cut into the pieces that a page marks."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import groupby
from typing import NamedTuple

from jasocial.findings.finding import Finding
from jasocial.layers.sentence import Sentence
from jasocial.scoring.verdict import Verdict

# These are about the writer's name, which may be the reader's by mistake, and so stand twice.
OF_THE_SIGNATURE = ("name.writer", "own-name-titled")


class Piece(NamedTuple):
    """A stretch of text that is marked in one way."""

    text: str
    fault: bool
    keigo: bool


class Spot(NamedTuple):
    """A finding, and where in its line it is."""

    finding: Finding
    start: int
    end: int


@dataclass
class Line:
    """The subject, the name line, a sentence of the body, or the signature."""

    part: str
    text: str
    sentence: Sentence | None = None
    spots: list[Spot] = field(default_factory=list)

    @property
    def pieces(self) -> list[Piece]:
        """Spans may overlap."""
        spans = self.sentence.spans if self.sentence else []
        faults = {place for spot in self.spots for place in range(spot.start, spot.end)}
        keigo = {place for span in spans for place in range(span.start, span.end)}
        return [
            Piece("".join(self.text[i] for i in stretch), *marks)
            for marks, stretch in groupby(
                range(len(self.text)), key=lambda i: (i in faults, i in keigo)
            )
        ]


class Marked(NamedTuple):
    """A mail in reading order, and the findings that are about no one place in it."""

    lines: list[Line]
    general: list[Finding]


def mark(verdict: Verdict) -> Marked:
    subject, addressee, signature = (
        Line(part, getattr(verdict, part)) for part in ("subject", "addressee", "signature")
    )
    body = [Line("body", sentence.text, sentence) for sentence in verdict.sentences]
    general = []
    for finding in verdict.findings:
        if finding.sentence is not None:
            line = body[finding.sentence]
            line.spots.append(Spot(finding, finding.start or 0, finding.end or len(line.text)))
            continue
        ends = (
            [signature, addressee] if finding.rule in OF_THE_SIGNATURE else [addressee, signature]
        )
        if found := next(_free_spots(finding, [*ends, subject, *body]), None):
            found[0].spots.append(found[1])
        else:
            general.append(finding)
    lines = [line for line in (subject, addressee, *body, signature) if line.text]
    for line in lines:
        line.spots.sort(key=lambda spot: spot.start)
    return Marked(lines, general)


def _free_spots(finding: Finding, lines: Sequence[Line]) -> Iterator[tuple[Line, Spot]]:
    """Outside the body a finding gives its words but no place. Its like takes the next one."""
    if not finding.text:
        return
    for line in lines:
        for words in re.finditer(re.escape(finding.text), line.text):
            if (spot := Spot(finding, *words.span())) not in line.spots:
                yield line, spot
