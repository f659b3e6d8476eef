"""Sets each head's scale or threshold, on texts that fine-tuning never saw."""

import random
from collections import defaultdict
from collections.abc import Sequence

import numpy as np
from sklearn.linear_model import LogisticRegression

from jasocial.findings.direction import direction_evidence
from jasocial.findings.lexicon import Lexicon
from jasocial.findings.purpose import purpose_evidence
from jasocial.findings.topic import topic_evidence
from jasocial.layers.encoder import Vector
from jasocial.layers.reader import Reader
from jasocial.layers.reading import EncodedReading
from jasocial.morphology import tokenize
from jasocial_training.examples import GOOD, Example

Read = Sequence[tuple[Example, EncodedReading]]
Evidence = list[tuple[list[float], bool]]

# The share of good mails (for `insult`, of harmless sentences) on which each detector may fire.
# Those of severity 3 and 4 must stay under 0.5% together.
FALSE_ALARMS = {
    "insult": 0.0001,
    "refusal": 0.0003,
    "advice": 0.0003,
    "casual": 0.001,
    "rough": 0.001,
    "stiff": 0.003,
    "off_topic": 0.001,
    "wrong_direction": 0.001,
    "purpose_missed": 0.005,
}
# Such shares are finer than the data, so they are read off an exponential fitted to this many of
# the highest scores.
TAIL = 12


def calibrate(reader: Reader, lexicon: Lexicon, train: Sequence[Example], dev: Read) -> None:
    """Rewrite the reader's heads in place."""
    matrices = reader.heads.matrices
    for head in ("standing", "role_pair"):
        # Platt scaling, shared by a head's outputs so that it never reorders them.
        scale, shift = _fit(_outputs(head, dev))[:, 0]
        matrices[head] *= scale
        matrices[head][-1] += shift
    for head in ("insult", "refusal", "advice", "casual", "rough", "stiff"):
        harmless = [logit for (logit,), wrong in _outputs(head, dev) if not wrong]
        matrices[head][-1] -= threshold(harmless, FALSE_ALARMS[head])
    detectors = {
        # Its evidence owes nothing to fine-tuning, so the training split may serve too.
        "off_topic": _topics([*train, *(example for example, _ in dev)], lexicon),
        "wrong_direction": [
            (
                direction_evidence(r, e.role_pair, e.purpose, e.situation, lexicon),
                e.kind not in GOOD,
            )
            for e, r in dev
            if e.role_pair and e.kind in (*GOOD, "reversed")
        ],
        "purpose_missed": [
            (purpose_evidence(r, e.purpose), e.kind not in GOOD)
            for e, r in dev
            if e.purpose and e.kind in (*GOOD, "purpose_missed")
        ],
    }
    for name, evidence in detectors.items():
        matrices[name] = _fit(evidence)
        good = np.array([row for row, wrong in evidence if not wrong], dtype=np.float32)
        scores = reader.heads.logits(name, good).ravel().tolist()
        matrices[name][-1] -= threshold(scores, FALSE_ALARMS[name])


def threshold(harmless: Sequence[float], share: float) -> float:
    """The logit that this share of harmless texts would pass, and never under even odds."""
    *highest, floor = sorted(harmless, reverse=True)[: TAIL + 1]
    excess = float(np.mean(highest)) - floor
    return max(0.0, floor + excess * float(np.log(len(highest) / len(harmless) / share)))


def _outputs(head: str, dev: Read) -> Evidence:
    return [
        ([float(logit)], bool(target))
        for example, reading in dev
        if head in example.targets
        for logit, target in zip(reading.logits[head].flat, example.targets[head].flat, strict=True)
        if not np.isnan(target)
    ]


def _topics(examples: Sequence[Example], lexicon: Lexicon) -> Evidence:
    """Each mail against its own situation, and each good one against another of its cell."""
    cells = defaultdict(list)
    asked = [e for e in examples if e.situation.text and e.kind in (*GOOD, "stock")]
    for example in asked:
        cells[example.role_pair, example.purpose].append(example.situation)
    chance = random.Random(0)
    evidence = []
    for example in asked:
        words = lexicon.words(map(tokenize, example.mail.sentences))
        stock = example.kind == "stock"
        evidence.append((topic_evidence(lexicon.facts(example.situation), words), stock))
        other = chance.choice(cells[example.role_pair, example.purpose])
        if other != example.situation:
            evidence.append((topic_evidence(lexicon.facts(other), words), True))
    return evidence


def _fit(evidence: Evidence) -> Vector:
    rows, labels = zip(*evidence, strict=True)
    model = LogisticRegression(C=10, max_iter=1000).fit(rows, labels)
    return np.vstack([model.coef_.T, model.intercept_]).astype(np.float32)
