"""Two models' comparison in plain sentences."""

from jasocial.grading.comparison import Comparison, Difference
from jasocial.risk_matrix import RiskLevel
from jasocial_ui import figures
from jasocial_ui.board import Model
from jasocial_ui.summary import main_fault, safest
from jasocial_ui.words import Language


def safety(first: Model, second: Model, language: Language) -> str:
    """Which may write our mail. It comes first, since equal means can hide a rare insult."""
    safer = safest([first, second])
    other = second if safer is first else first
    low, high = safer.entry.rmap.cell, other.entry.rmap.cell
    if low is high:
        phrase = "both_safe" if low is RiskLevel.C else "both_unsafe"
    else:
        phrase = "one_safe" if low is RiskLevel.C else "one_safer"
    grades = {"grade": language.grade_in_prose(low), "other_grade": language.grade_in_prose(high)}
    said = [language.say(phrase, model=safer.name, other=other.name, **grades)]
    if safer.entry.provisional:
        said.append(language.say("few_mails", count=safer.entry.mails))
    if low is not high and (fault := main_fault(other.entry.rmap)):
        phrase = "its_fault" if fault.kind else "its_faults"
        cause = language.say(phrase, model=other.name, kind=language.fault(fault))
        said += [cause, figures.basis(other.entry, language)]
    return language.prose(*said)


def fitness(comparison: Comparison, first: Model, second: Model, language: Language) -> str:
    """The mean's verdict, and each role pair that goes against it."""
    gap = comparison.overall
    size = figures.score(abs(gap.mean), comparison)
    better = _ahead(gap, first, second)
    if better:
        worse = second if better is first else first
        overall = language.say("really_better", better=better.name, worse=worse.name, gap=size)
    else:
        phrase = "barely_differ" if gap.significant else "indistinct"
        overall = language.say(phrase, first=first.name, second=second.name, gap=size)
    exceptions: list[str] = []
    for model in (first, second):
        pairs = comparison.by_role_pair.items()
        won = [language.tag(pair) for pair, each in pairs if _ahead(each, first, second) is model]
        if won and model is not better:
            phrase = "and_better_for" if exceptions else "but_better_for"
            exceptions.append(language.say(phrase, model=model.name, pairs=language.series(won)))
    basis = figures.basis(comparison, language) if exceptions else ""
    return language.prose(overall, *exceptions, basis)


def winner(gap: Difference, first: Model, second: Model, language: Language) -> str:
    if model := _ahead(gap, first, second):
        return language.say("is_better", model=model.name)
    return language.say("tiny_difference" if gap.significant else "no_difference")


def _ahead(gap: Difference, first: Model, second: Model) -> Model | None:
    """A blind season may round a real difference to 0, which leaves its direction unknown."""
    if not gap.significant or gap.mean == 0:
        return None
    return first if gap.mean > 0 else second
