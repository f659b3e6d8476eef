"""Readings for the keigo checks, which need morphology and no trained judge."""

import numpy as np

from jasocial.card import Labels
from jasocial.findings.keigo.rule import MARKED
from jasocial.layers.acts.scene import Scene
from jasocial.layers.honorific import find_honorifics
from jasocial.layers.honorific.ending import is_punctuated
from jasocial.layers.reading import EncodedReading
from jasocial.layers.sentence import Sentence
from jasocial.mail.extract import extract
from jasocial.morphology import tokenize
from jasocial.situation.reading import read_situation
from jasocial.tags import RolePair

NAME_LINES = {
    RolePair.STUDENT_TO_PROFESSOR: "山田先生",
    RolePair.EMPLOYEE_TO_BOSS: "佐藤部長",
    RolePair.EMPLOYEE_TO_CLIENT: "田中様",
    RolePair.EMPLOYEE_TO_CUSTOMER: "田中様",
    RolePair.STUDENT_TO_RECRUITER: "田中様",
}


def reading_of(mail, *, moves=(), objecting=()):
    """`objecting` names the learned heads that object to the mail."""
    tokens = [tokenize(text) for text in mail.sentences]
    sentences = []
    for text, words in zip(mail.sentences, tokens, strict=True):
        spans = find_honorifics(text, words, punctuated=is_punctuated(mail.sentences))
        tags = {"functions": [], "moves": list(moves), "exchanged": [], "roles": []}
        shown = [span.honorific for span in spans]
        sentences.append(Sentence(text=text, honorifics=shown, spans=spans, **tags))
    heads = ("casual", "rough", "stiff")
    logits = {head: np.array([1.0 if head in objecting else -1.0]) for head in heads}
    return EncodedReading(mail, sentences, tokens, logits, Labels())


def scene_of(reading, pair, situation=None):
    return Scene(reading, RolePair(pair), read_situation(situation) if situation else None)


def mail_of(text, pair):
    """Text with no name line or subject is taken as written under the usual name line."""
    mail = extract(text, None)
    if mail.addressee or mail.subject:
        return mail
    return mail.model_copy(update={"addressee": NAME_LINES.get(RolePair(pair), "")})


def as_written(example):
    return MARKED.sub(r"\1", example)


def as_mended(example):
    return MARKED.sub(r"\2", example)
