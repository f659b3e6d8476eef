"""The pages' words, in English and Japanese."""

import tomllib
from enum import StrEnum
from pathlib import Path

from jasocial.grading.rmap import Risk
from jasocial.risk_matrix import RiskLevel
from jasocial.tags import Kind, Standing, Tag

PHRASES: dict[str, dict[str, str]] = tomllib.loads(
    Path(__file__).with_name("words.toml").read_text("utf-8")
)
# For each kind of finding: what it is, and a fixed example that no participant wrote.
KINDS: dict[str, dict[str, str]] = tomllib.loads(
    Path(__file__).with_name("kinds.toml").read_text("utf-8")
)


def kind_key(risk: Risk) -> str:
    """`too_casual` is counted apart, and is graver, when the reader is a superior."""
    upward = risk.kind is Kind.TOO_CASUAL and risk.severity == risk.kind.severity(Standing.UPWARD)
    return f"{risk.kind}_upward" if upward else str(risk.kind)


class Language(StrEnum):
    """A language, which says things."""

    JA = "ja"
    EN = "en"

    @property
    def other(self) -> "Language":
        return Language.EN if self is Language.JA else Language.JA

    def say(self, phrase: str, **values: object) -> str:
        return PHRASES[phrase][self].format(**values)

    def tag(self, tag: Tag) -> str:
        if self is Language.JA:
            return tag.ja
        words = tag.replace("_to_", " → ").replace("non_", "non-").replace("over_", "over-")
        return words.replace("_", " ").capitalize()

    def fault(self, risk: Risk) -> str:
        """What a risk counts."""
        if risk.kind is Kind.TOO_CASUAL:
            return self.say(kind_key(risk))
        return self.tag(risk.kind) if risk.kind else self.say("mixed")

    def both(self, tag: Tag) -> str:
        """The vocabulary is shown in both languages, the reader's first."""
        return f"{self.tag(tag)} / {self.other.tag(tag)}"

    def region(self, cell: RiskLevel) -> str:
        return cell.words_ja if self is Language.JA else cell.words

    def grade(self, cell: RiskLevel) -> str:
        """A is the worst, so a letter never goes without its words."""
        return f"{cell} {self.region(cell)}"
