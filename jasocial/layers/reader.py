"""Runs the three layers over a mail."""

from collections.abc import Sequence
from pathlib import Path
from typing import Self

from jasocial.card import HEADS, judge_folder
from jasocial.layers.encoder import Encoder, Vector, without_names
from jasocial.layers.function import choose
from jasocial.layers.heads import MAIL_HEADS, SENTENCE_HEADS, Heads
from jasocial.layers.honorific import find_honorifics
from jasocial.layers.reading import EncodedReading
from jasocial.layers.relation import mail_features
from jasocial.mail.parts import Mail
from jasocial.morphology import Token, tokenize
from jasocial.scoring.verdict import Sentence
from jasocial.tags import Function, Honorific, Move


class Reader:
    """An encoder with its heads. It sees the mail and never the situation."""

    def __init__(self, encoder: Encoder, heads: Heads) -> None:
        self.encoder = encoder
        self.heads = heads

    @classmethod
    def load(cls, folder: Path | None) -> Self:
        path = judge_folder(folder)
        return cls(Encoder(path), Heads.load(path / HEADS))

    def read(self, mail: Mail) -> EncodedReading:
        """Read a mail of one or more sentences."""
        tokens = [tokenize(text) for text in mail.sentences]
        vectors = self.encoder.encode(list(map(without_names, mail.sentences, tokens)))
        features = mail_features(vectors, mail.addressee)
        logits = {head: self.heads.logits(head, vectors) for head in SENTENCE_HEADS}
        logits |= {head: self.heads.logits(head, features) for head in MAIL_HEADS}
        sentences = map(_tag, mail.sentences, tokens, logits["functions"], logits["moves"])
        return EncodedReading(mail, list(sentences), tokens, logits)


def _tag(text: str, tokens: Sequence[Token], functions: Vector, moves: Vector) -> Sentence:
    chosen = choose(Move, moves)
    spans = find_honorifics(text, tokens)
    shown = {span.honorific for span in spans}
    return Sentence(
        text=text,
        functions=choose(Function, functions),
        moves=chosen,
        exchanged=list(dict.fromkeys(move.exchanged for move in chosen)),
        roles=list(dict.fromkeys(move.role for move in chosen)),
        honorifics=[tag for tag in Honorific if tag in shown],
        spans=spans,
    )
