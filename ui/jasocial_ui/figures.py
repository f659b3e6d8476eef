"""Figures as text, with no more digits than a blind season gives."""

from jasocial.grading.comparison import Comparison
from jasocial.grading.grade import Grade
from jasocial_common.blind import DECIMALS
from jasocial_ui.words import Language

EXACT_DIGITS = 3


def is_blind(result: Grade | Comparison) -> bool:
    return result.over_all_prompts is not None


def is_withheld(result: Grade | Comparison) -> bool:
    """Whether it has its leading figures and nothing else."""
    return result.over_all_prompts == 0


def counted(grade: Grade) -> int:
    """How many mails its counts and breakdowns are over."""
    return grade.over_all_prompts or grade.mails


def digits(of: Grade | Comparison) -> int:
    return DECIMALS if is_blind(of) else EXACT_DIGITS


def score(value: float, of: Grade | Comparison) -> str:
    """The overall fitness, or the overall difference."""
    return f"{value:.{digits(of)}f}"


def share(value: float, of: Grade) -> str:
    """The share that is ready to send."""
    return f"{value:.{0 if is_blind(of) else 1}%}"


def basis(result: Grade | Comparison, language: Language) -> str:
    """What a breakdown has to say of itself; nothing, where it is over the prompts that count."""
    if is_withheld(result):
        return language.say("withheld")
    return language.say("over_all", count=result.over_all_prompts) if is_blind(result) else ""


def overall_fitness(grade: Grade) -> float:
    """Over the same mails as the breakdowns, which `fitness` is not while a season is blind."""
    return sum(pair.mean * pair.mails for pair in grade.by_role_pair.values()) / counted(grade)
