"""The pages' words, in English and Japanese."""

import tomllib
from collections.abc import Iterable
from enum import StrEnum
from pathlib import Path

from jasocial.grading.rmap import Risk
from jasocial.risk_matrix import RiskLevel
from jasocial.tags import MODERATE, SERIOUS, SLIGHT, Kind, Tag

HERE = Path(__file__).parent
Table = dict[str, dict[str, str]]


def _read(path: Path) -> Table:
    return tomllib.loads(path.read_text("utf-8"))


PHRASE_FILES = {path.name: _read(path) for path in sorted(HERE.glob("phrases/*.toml"))}
PHRASES = {name: phrase for held in PHRASE_FILES.values() for name, phrase in held.items()}
# For each kind of finding: what it is, and a fixed example that no participant wrote.
KINDS = _read(HERE / "kinds.toml")
ADVICE = _read(HERE / "advice.toml")
CASUAL = {SLIGHT: "too_casual_slip", MODERATE: "too_casual", SERIOUS: "too_casual_upward"}


def kind_key(risk: Risk) -> str:
    """`too_casual` is a fault of its own at each severity."""
    return CASUAL[risk.severity] if risk.kind is Kind.TOO_CASUAL else str(risk.kind)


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
        """The tag's own name, unless a phrase such as `Side_inside` has a plainer one."""
        if (phrase := f"{type(tag).__name__}_{tag}") in PHRASES:
            return self.say(phrase)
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

    def grade_in_prose(self, cell: RiskLevel) -> str:
        """Unbracketed, “graded B1 to be reduced” reads as one clause."""
        return self.grade(cell) if self is Language.JA else f"{cell} ({self.region(cell)})"

    def series(self, names: Iterable[str]) -> str:
        """Names within a sentence."""
        if self is Language.JA:
            return "".join(f"「{name}」" for name in names)
        *others, last = (f"“{name}”" for name in names)
        return f"{', '.join(others)} and {last}" if others else last

    def prose(self, *sentences: str) -> str:
        return ("" if self is Language.JA else " ").join(filter(None, sentences))
