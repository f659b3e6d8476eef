"""The mails that every part is timed on."""

import random
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from jasocial.bank.cell import PAPER_CELLS
from jasocial.card import Labels
from jasocial_training.corpus import LabelledMail
from jasocial_training.corpus_file import read_corpus

Figures = Iterator[tuple[str, str]]

CORPUS = Path(__file__).parents[2] / "training" / "corpus"
# The fewest that still give each of the three sessions of `sizing` a prompt in each cell.
QUICK_PER_CELL = 3


@dataclass(frozen=True)
class Workload:
    judge: Path | None
    quick: bool

    @cached_property
    def mails(self) -> list[LabelledMail]:
        """Of the paper's cells, which each run of 48 covers. All differ: the encoder remembers."""
        corpus = [
            m for purpose in Labels().purposes for m in read_corpus(CORPUS / f"{purpose}.jsonl")
        ]
        seen: Counter[object] = Counter()

        def turn(mail: LabelledMail) -> int:
            seen[mail.role_pair, mail.purpose] += 1
            return seen[mail.role_pair, mail.purpose]

        mails = sorted(random.Random(0).sample(corpus, len(corpus)), key=turn)
        return mails[: QUICK_PER_CELL * len(PAPER_CELLS)] if self.quick else mails

    @property
    def repeats(self) -> int:
        """Of a timing whose median is reported."""
        return 1 if self.quick else 3
