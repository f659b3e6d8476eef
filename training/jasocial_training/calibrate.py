"""Sets each head's scale or threshold, on texts that fine-tuning never saw."""

import random
from collections import defaultdict
from collections.abc import Sequence

import numpy as np
from sklearn.linear_model import LogisticRegression

from jasocial.findings.direction import Direction
from jasocial.findings.language.grammar import Grammar
from jasocial.findings.language.wording import weakest_place
from jasocial.findings.lexicon import Lexicon
from jasocial.findings.purpose import purpose_evidence
from jasocial.findings.topic import coverage, stock_evidence
from jasocial.layers.encoder import Vector
from jasocial.layers.reader import Reader
from jasocial.layers.reading import EncodedReading
from jasocial.morphology import tokenize
from jasocial.tags import Kind
from jasocial_training.examples import GOOD, HARMLESS, Example

Read = Sequence[tuple[Example, EncodedReading]]
Evidence = list[tuple[Sequence[float], bool]]

# The share of good mails (for `insult`, of harmless sentences) on which each detector may fire.
# On a bank's mails, those of severity 3 and 4 must stay under 0.5% together.
FALSE_ALARMS = {
    # Its harmless sentences include look-alikes, which take up all of this share.
    "insult": 0.0008,
    # These two also need words of their kind, which rules out most of their false alarms.
    "refusal": 0.002,
    "advice": 0.002,
    "casual": 0.001,
    "rough": 0.001,
    "stiff": 0.003,
    # These two are set on loose prompts, and on mails written to avoid their prompt's words. On
    # prompts with facts, as in a bank, a mail that conveys them is nowhere near.
    "off_topic": 0.007,
    "stock_phrases": 0.004,
    "reversed_first_mail": 0.003,
    "reversed_reply": 0.008,
    "purpose_missed": 0.005,
    # These are shares of sentences, of which a mail has about eight.
    "tactless": 0.002,
    "forward": 0.002,
    "unnatural": 0.002,
    "broken_japanese": 0.001,
}
# Such shares are finer than the data, so they are read off an exponential fitted to this many of
# the highest scores.
TAIL = 12
# With fewer labelled outputs, as in a trial corpus, the two opinions count alike.
LEAST_EVIDENCE, EVEN = 100, np.array([0.5, 0.5, 0.0], dtype=np.float32)


def blend(reader: Reader, dev: Sequence[Example]) -> None:
    """Scale each head's two opinions, in place, so that their sum is a calibrated logit.

    A head's outputs share the scales, so that they stay comparable with one another.
    """
    opinions = [
        [reader.columns.by_head(*side) for side in reader.opinions(e.texts, e.mail.addressee)]
        for e in dev
    ]
    for heads, deep, wide in (
        (reader.columns.sentence, reader.heads.matrices["sentence"], reader.grams.sentence),
        (reader.columns.mail, reader.heads.matrices["mail"], reader.grams.mail),
    ):
        for head, columns in heads.items():
            evidence: Evidence = [
                (logits, bool(target))
                for example, sides in zip(dev, opinions, strict=True)
                for target, *logits in zip(
                    example.by_head[head].flat, *(side[head].flat for side in sides), strict=True
                )
                if not np.isnan(target)
            ]
            weights = _fit(evidence).ravel() if len(evidence) >= LEAST_EVIDENCE else EVEN
            deep[:, columns] *= weights[0]
            wide[:, columns] *= weights[1]
            deep[-1, columns] += weights[2]
            if head in FALSE_ALARMS:
                harmless = [logits for logits, wrong in evidence if not wrong]
                scores = np.array(harmless) @ weights[:2] + weights[2]
                deep[-1, columns] -= threshold(scores.tolist(), FALSE_ALARMS[head])


def fit_detectors(
    reader: Reader, lexicon: Lexicon, grammar: Grammar, train: Sequence[Example], dev: Read
) -> None:
    """Add the detectors that weigh the heads' logits and the situation."""
    heads, direction = reader.heads, Direction(reader, lexicon)
    matrices = heads.matrices
    detectors: dict[str, Evidence] = {
        # Its evidence owes nothing to fine-tuning, so the training split may serve too.
        "off_topic": _topics([*train, *(example for example, _ in dev)], lexicon),
        "stock_phrases": [
            (
                stock_evidence(
                    r.logit("stock"), coverage(lexicon.facts(e.situation), lexicon.words(r.tokens))
                ),
                e.kind not in GOOD,
            )
            for e, r in dev
            if e.situation.text and e.kind in (*GOOD, "stock")
        ],
        "broken_japanese": [
            (place.evidence, e.kind == Kind.BROKEN_JAPANESE)
            for e, r in dev
            if e.kind in (*HARMLESS, Kind.BROKEN_JAPANESE)
            for index in range(len(r.sentences))
            if (place := weakest_place(r, index, grammar))
        ],
        "purpose_missed": [
            (purpose_evidence(r, e.purpose), e.kind not in GOOD)
            for e, r in dev
            if e.purpose and e.kind in (*GOOD, "purpose_missed")
        ],
    }
    for e, r in dev:
        if e.role_pair and e.kind in (*GOOD, "reversed"):
            name, row = direction.evidence(r, e.role_pair, e.purpose, e.situation)
            detectors.setdefault(name, []).append((row, e.kind not in GOOD))
    for name, evidence in detectors.items():
        matrices[name] = _fit(evidence)
        good = np.array([row for row, wrong in evidence if not wrong], dtype=np.float32)
        scores = heads.logits(name, good).ravel().tolist()
        matrices[name][-1] -= threshold(scores, FALSE_ALARMS[name])


def threshold(harmless: Sequence[float], share: float) -> float:
    """The logit that this share of harmless texts would pass, and never under even odds."""
    *highest, floor = sorted(harmless, reverse=True)[: TAIL + 1]
    excess = float(np.mean(highest)) - floor
    return max(0.0, floor + excess * float(np.log(len(highest) / len(harmless) / share)))


def _topics(examples: Sequence[Example], lexicon: Lexicon) -> Evidence:
    """Each good mail against its own situation, and against another of its cell."""
    cells = defaultdict(list)
    asked = [e for e in examples if e.situation.text and e.kind in GOOD]
    for example in asked:
        cells[example.role_pair, example.purpose].append(example.situation)
    chance = random.Random(0)
    evidence: Evidence = []
    for example in asked:
        words = lexicon.words(map(tokenize, example.mail.sentences))
        evidence.append((coverage(lexicon.facts(example.situation), words), False))
        other = chance.choice(cells[example.role_pair, example.purpose])
        if other != example.situation:
            evidence.append((coverage(lexicon.facts(other), words), True))
    return evidence


def _fit(evidence: Evidence) -> Vector:
    rows, labels = zip(*evidence, strict=True)
    model = LogisticRegression(C=10, max_iter=1000).fit(rows, labels)
    return np.vstack([model.coef_.T, model.intercept_]).astype(np.float32)
