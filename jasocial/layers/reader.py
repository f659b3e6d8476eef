"""Runs the three layers over a mail."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple, Self

import numpy as np

from jasocial.card import GRAMS, HEADS, Labels, judge_folder, read_card
from jasocial.layers.encoder import Encoder, Vector, without_names
from jasocial.layers.function import choose
from jasocial.layers.grams import Grams
from jasocial.layers.heads import Columns, Heads
from jasocial.layers.honorific import find_honorifics
from jasocial.layers.honorific.ending import is_punctuated
from jasocial.layers.reading import EncodedReading
from jasocial.layers.relation import mail_features, title_of, with_role_pairs
from jasocial.layers.sentence import Sentence
from jasocial.mail.parts import Mail
from jasocial.morphology import Token, tokenize
from jasocial.tags import Function, Honorific, Move

# Below this logit from the n-grams, the encoder never makes a dev sentence an insult.
HARMLESS = 0.0


class Logits(NamedTuple):
    """Every head's outputs, or targets for them."""

    sentences: Vector
    mail: Vector


class Reader:
    """The learned parts of a judge. It sees the mail and never the situation."""

    def __init__(self, encoder: Encoder, heads: Heads, grams: Grams, labels: Labels) -> None:
        self.labels = labels
        self.columns = Columns(labels)
        self.encoder = encoder
        self.heads = heads
        self.grams = grams

    @classmethod
    def load(cls, folder: Path | None) -> Self:
        path = judge_folder(folder)
        return cls(
            Encoder(path),
            Heads.load(path / HEADS),
            Grams.load(path / GRAMS),
            read_card(path).labels,
        )

    def read(self, mail: Mail) -> EncodedReading:
        """Read a mail of one or more sentences."""
        tokens = [tokenize(text) for text in mail.sentences]
        deep, wide = self.opinions(list(map(without_names, mail.sentences, tokens)), mail.addressee)
        logits = self.columns.by_head(deep.sentences + wide.sentences, deep.mail + wide.mail)
        logits["standing"] = with_role_pairs(
            logits["standing"], logits["role_pair"], self.labels.role_pairs
        )
        tag = partial(_tag, punctuated=is_punctuated(mail.sentences))
        sentences = map(tag, mail.sentences, tokens, logits["functions"], logits["moves"])
        return EncodedReading(mail, list(sentences), tokens, logits, self.labels)

    def opinions(self, texts: Sequence[str], addressee: str) -> tuple[Logits, Logits]:
        """The encoder's and the n-grams', on sentences without names."""
        vectors = self.encoder.encode(texts)
        found = [self.grams.find(text) for text in texts]
        title = title_of(addressee)
        return (
            Logits(
                self.heads.logits("sentence", vectors),
                self.heads.logits("mail", mail_features(vectors, title)),
            ),
            Logits(
                np.stack([self.grams.sentence_logits(rows) for rows in found]),
                self.grams.mail_logits(set().union(*found), title),
            ),
        )

    def may_insult(self, text: str) -> bool:
        """The n-grams' view alone, which spares the encoder most subjects, names and notes."""
        logits = self.grams.sentence_logits(self.grams.find(text))
        return bool(logits[self.columns.sentence["insult"]].item() > HARMLESS)

    def insult_logit(self, text: str, tokens: Sequence[Token]) -> float:
        """For a passage outside the body, read as a sentence."""
        deep, wide = self.opinions([without_names(text, tokens)], "")
        return float((deep.sentences + wide.sentences)[0, self.columns.sentence["insult"]].item())


def _tag(
    text: str, tokens: Sequence[Token], functions: Vector, moves: Vector, *, punctuated: bool
) -> Sentence:
    chosen = choose(Move, moves)
    spans = find_honorifics(text, tokens, punctuated=punctuated)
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
