"""A sentence cut into the pieces that a page marks."""

from itertools import groupby
from typing import NamedTuple

from jasocial.scoring.verdict import Verdict


class Piece(NamedTuple):
    """A stretch of text that is marked in one way."""

    text: str
    fault: bool
    keigo: bool


def pieces(verdict: Verdict, index: int) -> list[Piece]:
    """Spans may overlap. A finding that has none marks its whole sentence."""
    sentence = verdict.sentences[index]
    places = range(len(sentence.text))
    faults = {i for f in verdict.findings if f.sentence == index for i in places[f.start : f.end]}
    keigo = {i for span in sentence.spans for i in places[span.start : span.end]}
    return [
        Piece("".join(sentence.text[i] for i in stretch), *marks)
        for marks, stretch in groupby(places, key=lambda i: (i in faults, i in keigo))
    ]
