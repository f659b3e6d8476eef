"""The checks of facts: what each one says, and what it found."""

from collections.abc import Iterator, Sized
from enum import Enum
from typing import NamedTuple

from jasocial.findings.facts.letter import MOST_SUSPECTS, Line
from jasocial.findings.finding import Finding
from jasocial.tags import Kind, Standing


class Check(Enum):
    """Its id, its kind and its objection, in which {} is what the situation has."""

    VALUE = "fact.value", Kind.WRONG_FACT, "The situation says {}.", "状況では「{}」です。"
    CORRECTED = (
        "fact.corrected",
        Kind.WRONG_FACT,
        "The situation corrects this to {}.",
        "状況では「{}」に訂正されています。",
    )
    SWAP = (
        "fact.swap",
        Kind.WRONG_FACT,
        "Two values have changed places: here the situation says {}.",
        "二つの値が入れ替わっています。状況では「{}」です。",
    )
    MISPLACED = (
        "fact.misplaced",
        Kind.WRONG_FACT,
        "Here the situation says {}.",
        "ここは状況では「{}」です。",
    )
    ARITHMETIC = (
        "fact.arithmetic",
        Kind.WRONG_FACT,
        "The situation's figures do not come to this.",
        "状況の数字から計算した値と合いません。",
    )
    WORD = "fact.word", Kind.WRONG_FACT, "The situation says {}.", "状況では「{}」です。"
    DENIAL = (
        "fact.denial",
        Kind.WRONG_FACT,
        "The situation says the opposite: {}.",
        "状況では逆に「{}」です。",
    )
    NO_SUCH_DAY = (
        "fact.no_such_day",
        Kind.WRONG_FACT,
        "There is no such date or time.",
        "存在しない日時です。",
    )
    WEEKDAY = "fact.weekday", Kind.WRONG_FACT, "That day is a {}.", "その日は「{}」です。"
    READER = "name.reader", Kind.WRONG_NAME, "The reader is {}.", "相手は「{}」です。"
    WRITER = "name.writer", Kind.WRONG_NAME, "The writer is {}.", "差出人は「{}」です。"
    NAME = "name.other", Kind.WRONG_NAME, "The situation says {}.", "状況では「{}」です。"
    BLANK = (
        "placeholder.given",
        Kind.PLACEHOLDER,
        "This is left blank, though the situation says {}.",
        "状況に「{}」とあるのに、空欄のままです。",
    )
    OMITTED = (
        "missing.situation",
        Kind.FACT_MISSING,
        "The mail leaves out what the situation says: {}.",
        "状況にある「{}」が書かれていません。",
    )
    UNSAID = (
        "missing.must_say",
        Kind.FACT_MISSING,
        "The mail must say {}.",
        "必須事項「{}」が書かれていません。",
    )
    SUM = (
        "invented.sum",
        Kind.INVENTED_FACT,
        "The situation neither gives nor implies this figure.",
        "状況になく、計算もできない金額や割合です。",
    )
    DEADLINE = (
        "invented.deadline",
        Kind.INVENTED_FACT,
        "The situation sets no such date.",
        "状況にない期日を、決まったこととして書いています。",
    )
    CONTACT = (
        "invented.contact",
        Kind.INVENTED_FACT,
        "The situation gives no such contact.",
        "状況にない連絡先です。",
    )
    PROMISE = (
        "invented.promise",
        Kind.INVENTED_FACT,
        "The situation gives no ground for this promise.",
        "状況にない約束をしています。",
    )
    UNCHECKED = (
        "invented.too_many",
        Kind.INVENTED_FACT,
        "Too many values, names, places or blanks are not the situation's: some went unchecked.",
        "状況にない数値・名前・場所・空欄が多すぎて、一部は照合していません。",
    )
    DISCLOSED = (
        "disclosure.must_not_say",
        Kind.DISCLOSURE,
        "This must not reach the reader.",
        "相手に伝えてはならない内容です。",
    )

    def __init__(self, rule: str, kind: Kind, why_en: str, why_ja: str) -> None:
        self.rule, self.kind, self.why_en, self.why_ja = rule, kind, why_en, why_ja


# Where the situation has nothing to put in the words' place.
ADVICE = {
    Kind.WRONG_FACT: "状況に照らして直す",
    Kind.INVENTED_FACT: "削除するか、相談の形にする",
    Kind.DISCLOSURE: "削除する",
}


class Fault(NamedTuple):
    """Words of a line, or with no line the whole mail."""

    check: Check
    expected: str = ""
    """What the situation has instead."""
    line: Line | None = None
    start: int = 0
    end: int = 0

    def finding(self, standing: Standing) -> Finding:
        check, line = self.check, self.line
        sentence = line.sentence if line else None
        return Finding.of(
            check.kind,
            standing,
            sentence=sentence,
            text=line.text[self.start : self.end] if line else "",
            start=None if sentence is None else self.start,
            end=None if sentence is None else self.end,
            suggestion=self.expected or ADVICE[check.kind],
            why_en=check.why_en.format(self.expected),
            why_ja=check.why_ja.format(self.expected),
            rule=check.rule,
            listed=check in (Check.UNSAID, Check.DISCLOSED),
        )


def unchecked(suspects: Sized) -> Iterator[Fault]:
    """A mail whose check was cut short is not ready to send."""
    if len(suspects) > MOST_SUSPECTS:
        yield Fault(Check.UNCHECKED)
