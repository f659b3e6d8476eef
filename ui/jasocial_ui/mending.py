"""How a finding is mended: by words that take the place of its own, or by following advice."""

import re

from jasocial.findings.finding import Finding
from jasocial.scoring.verdict import Verdict
from jasocial.tags import Family, Kind
from jasocial_ui.marking import Line, Spot
from jasocial_ui.words import ADVICE, Language

# The kinds whose suggestion is a wording. That of the others is advice, in Japanese.
REWORDED = {
    *(kind for kind in Kind if kind.family is Family.KEIGO),
    *(Kind.CONDESCENDING, Kind.FOREIGN_TEXT, Kind.WRONG_FACT, Kind.WRONG_NAME, Kind.PLACEHOLDER),
}
# These know that the words are wrong, but not which would fit the sentence.
NO_WORDING = ("fact.arithmetic", "fact.no_such_day", "fact.denial")
# Release 0.1.0 named no rule, and gave only advice on these.
ONCE_ADVICE = (Kind.TOO_CASUAL, Kind.OVER_POLITE)
# A keigo rule that has no wording says in brackets what to do: （日本語で書く）.
INSTRUCTION = re.compile("（[^（）]+）$")


def replacement(finding: Finding) -> str | None:
    """The words to put in place of the finding's: empty to delete them, None if there are none."""
    instruction = INSTRUCTION.search(finding.suggestion)
    advises = (
        finding.kind not in REWORDED
        or finding.rule in NO_WORDING
        or (finding.rule is None and finding.kind in ONCE_ADVICE)
        or (
            instruction
            and finding.kind.family is not Family.FACTS
            and instruction[0] not in finding.text
        )
    )
    return None if advises or not finding.text else finding.suggestion


def advice(finding: Finding, language: Language) -> str:
    """What to do about a finding that has no replacement."""
    keys = (finding.rule, f"answer.{finding.reason}", finding.kind)
    known = next(ADVICE[key] for key in keys if key in ADVICE)
    return known.get(language, finding.suggestion)


class Draft:
    """The text that was judged. Its lines are found in it again, so that a spot can be mended."""

    def __init__(self, text: str, verdict: Verdict, lines: list[Line]) -> None:
        self._text = searched = text
        # What comes before the mail may hold its sentences too.
        for aside in verdict.set_aside:
            if aside.kind in ("reasoning", "preamble"):
                searched = searched.replace(aside.text, "\0" * len(aside.text), 1)
        self._starts: dict[int, int] = {}
        reached = 0
        for line in lines:
            if (start := searched.find(line.text, reached)) >= 0:
                self._starts[id(line)], reached = start, start + len(line.text)

    def mended(self, line: Line, spot: Spot) -> str | None:
        """The text with one correction made; None without a wording, or a sure place for it."""
        wrong, right = spot.finding.text, replacement(spot.finding)
        if id(line) in self._starts:
            start = self._starts[id(line)] + spot.start
        elif self._text.count(wrong) == 1:
            # Markup or a line break was taken out of the line, but these words stand only once.
            start = self._text.index(wrong)
        else:
            return None
        if right is None or not self._text.startswith(wrong, start):
            return None
        return self._text[:start] + right + self._text[start + len(wrong) :]
