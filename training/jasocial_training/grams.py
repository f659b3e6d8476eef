"""Fits the character n-gram model: tf-idf and one logistic regression for each output."""

import random
from collections.abc import Sequence
from typing import Any

import numpy as np
import scipy.sparse
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression

from jasocial.layers.encoder import Vector
from jasocial.layers.grams import Grams, grams_of
from jasocial_training.examples import Example

REGULARISATION = 10
TOLERANCE = 1e-3
# Beside n-gram features of unit length, a title at full size would decide alone.
TITLE_SCALE = 0.3
# Sure enough, for an output of which the corpus shows only one side.
SURE = 5.0


def fit_grams(examples: Sequence[Example]) -> Grams:
    vectorizer = TfidfVectorizer(
        analyzer=lambda texts: set().union(*map(grams_of, texts)), min_df=2, dtype=np.float32
    )
    sentences = vectorizer.fit_transform([[text] for e in examples for text in e.texts])
    mails = [example for example in examples if example.role_pair]
    chance = random.Random(0)
    titles = np.array([example.titles(chance)[:2] for example in mails]).swapaxes(0, 1)
    bodies = vectorizer.transform([example.texts for example in mails])
    # Each mail twice: with a title and without.
    titled = scipy.sparse.vstack([scipy.sparse.hstack([bodies, TITLE_SCALE * t]) for t in titles])
    mail = _regress(titled.tocsr(), np.vstack([example.targets.mail for example in mails] * 2))
    mail[bodies.shape[1] : -1] *= TITLE_SCALE
    return Grams(
        vectorizer.get_feature_names_out().tolist(),
        vectorizer.idf_.astype(np.float32),
        _regress(sentences, np.vstack([example.targets.sentences for example in examples])),
        mail,
    )


def _regress(features: Any, targets: Vector) -> Vector:
    matrix = np.zeros((features.shape[1] + 1, targets.shape[1]), dtype=np.float32)
    for column, target in enumerate(targets.T):
        known = ~np.isnan(target)
        if len(set(target[known])) < 2:
            matrix[-1, column] = SURE if target[known].any() else -SURE
            continue
        scale = _telling(features[known], target[known] > 0)
        model = LogisticRegression(
            C=REGULARISATION,
            solver="liblinear",
            class_weight="balanced",
            tol=TOLERANCE,
            random_state=0,
        ).fit(features[known] @ scipy.sparse.diags(scale), target[known])
        matrix[:, column] = [*model.coef_[0] * scale, *model.intercept_]
    return matrix


def _telling(features: Any, positive: Any) -> Any:
    """How unevenly each feature falls on the two sides. Scaled by this, an n-gram that is merely
    rare weighs less than one that tells."""
    counts = [np.ravel((features[side] > 0).sum(axis=0)) + 1 for side in (positive, ~positive)]
    one, other = (count / count.sum() for count in counts)
    return np.abs(np.log(one / other))
