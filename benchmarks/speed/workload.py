"""The mails that every part is timed on."""

import random
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from jasocial.bank.scenario import CELLS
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
        """All different, as the encoder remembers sentences. Each run of 48 covers the cells."""
        corpus = read_corpus(CORPUS)
        seen: Counter[object] = Counter()

        def turn(mail: LabelledMail) -> int:
            seen[mail.role_pair, mail.purpose] += 1
            return seen[mail.role_pair, mail.purpose]

        mails = sorted(random.Random(0).sample(corpus, len(corpus)), key=turn)
        return mails[: QUICK_PER_CELL * len(CELLS)] if self.quick else mails

    @property
    def repeats(self) -> int:
        """Of a timing whose median is reported."""
        return 1 if self.quick else 3
