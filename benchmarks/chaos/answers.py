"""What the teams answer, and what that earns without the platform."""

import random
from collections.abc import Mapping
from functools import cache

from jasocial import Judge
from jasocial.bank.scenario import Bank
from jasocial.embedded.deck import published_deck, published_season
from jasocial.files.rows import read_records
from jasocial.grading.grade import Grade, grade
from jasocial.grading.mark import Mark
from jasocial.mail.extract import MAX_SENTENCES
from jasocial.record import Record
from jasocial_examples import ANSWER_SETS

# Of sessions: some answers run on, which moves later ones to the queue for long outputs.
RAMBLING_SHARE = 0.03
RAMBLING_ANSWERS = 24
# In a sentence. Such an answer then takes a fast core a few times a judge's allowance for one.
RAMBLING_NOUNS = 30
NOUNS = (
    "資料",
    "会議",
    "予定",
    "倉庫",
    "見積",
    "研修",
    "報告",
    "出張",
    "名簿",
    "図面",
    "試験",
    "納期",
)


class Example(Record):
    prompt: str
    answer: str


@cache
def example_answers() -> dict[str, list[str]]:
    """The example models' answers to each prompt of the demo season."""
    answers: dict[str, list[str]] = {}
    for path in ANSWER_SETS.values():
        for example in read_records(Example, path):
            answers.setdefault(example.prompt, []).append(example.answer)
    return answers


def rambling(seed: str, sentences: int, nouns: int = 6) -> str:
    """Sentences that all differ, so that a judge can remember none of them."""
    rng = random.Random(seed)
    return "".join("の".join(rng.choices(NOUNS, k=nouns)) + "です。" for _ in range(sentences))


def mixed_answers(rng: random.Random) -> dict[str, str]:
    """A mix of its own for each session, so that a verdict in the wrong session shows."""
    answers = {prompt: rng.choice(answers) for prompt, answers in example_answers().items()}
    if rng.random() < RAMBLING_SHARE:
        # Always the same, so that the audit judges them once. A judge can't remember so many.
        for prompt in list(answers)[:RAMBLING_ANSWERS]:
            answers[prompt] = rambling(prompt, MAX_SENTENCES, RAMBLING_NOUNS)
    return answers


class Reference:
    """The demo season, dealt, judged and graded in this process."""

    def __init__(self) -> None:
        bank = Bank.public()
        self._season = published_season(bank, None, real=1, dummy=1)
        self._cards = {c.scenario.situation: c for c in published_deck(self._season, bank)}
        self._judge = Judge()
        self._marks: dict[tuple[str, str], Mark] = {}

    def mark(self, prompt: str, text: str) -> Mark:
        if (prompt, text) not in self._marks:
            verdict = self._judge.judge(text, self._cards[prompt].scenario)
            self._marks[prompt, text] = Mark.of(verdict)
        return self._marks[prompt, text]

    def grade(self, answers: Mapping[str, str], alias: str) -> Grade:
        marks = {self._cards[p].key.prompt_id: self.mark(p, text) for p, text in answers.items()}
        keys = [card.key for card in self._cards.values()]
        return grade(self._season, keys, marks, alias=alias).grade
