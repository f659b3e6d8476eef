"""Layer 1: what the heads that read a whole mail get to see. Never the situation."""

import re
from collections.abc import Sequence

import numpy as np

from jasocial.layers.encoder import Vector
from jasocial.tags import RolePair, Standing
from jasocial.titles import ACADEMIC_TITLES, POSTS, any_of

# How the name line ends. Training swaps these on chatty mails, so that none can rescue one.
TITLE_CLASSES = tuple(
    re.compile(any_of(titles))
    for titles in (
        ACADEMIC_TITLES,
        POSTS,
        ("様", "さま", "殿"),
        ("さん",),
        ("君", "くん"),
        ("ちゃん",),
    )
)


def title_of(addressee: str) -> Vector:
    """The first of `TITLE_CLASSES` that the name line holds, one-hot; all zeros for none."""
    vector = np.zeros(len(TITLE_CLASSES), dtype=np.float32)
    for index, title in enumerate(TITLE_CLASSES):
        if title.search(addressee):
            vector[index] = 1
            break
    return vector


def mail_features(sentences: Vector, title: Vector) -> Vector:
    """The mean shows the mail's register, and the maximum a single telling sentence."""
    return np.concatenate([sentences.mean(axis=0), sentences.max(axis=0), title])


def with_role_pairs(standings: Vector, role_pairs: Vector, known: Sequence[RolePair]) -> Vector:
    """Each standing's logit, averaged with what its role pairs say.

    A mail to a friend and one to a colleague have little in common, so one linear output for both
    is less sure than one for each.
    """
    own = np.array([[pair.standing is standing for pair in known] for standing in Standing])
    either: Vector = np.logaddexp.reduce(np.where(own, role_pairs, -np.inf), axis=1)
    return (standings + either) / 2
