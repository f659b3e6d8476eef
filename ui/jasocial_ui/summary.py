"""The results in plain sentences."""

from collections.abc import Collection

from jasocial.grading.comparison import Comparison, Difference
from jasocial.grading.grade import Grade
from jasocial.grading.rmap import Risk, RMap
from jasocial.risk_matrix import RiskLevel
from jasocial_ui.board import Model
from jasocial_ui.words import KINDS, Language, kind_key


def safest(models: Collection[Model]) -> Model:
    """The lowest risk, and of those the best fitness: a high mean can hide a rare insult."""
    return min(models, key=lambda model: (model.entry.rmap.cell.risk, -model.entry.fitness.mean))


def recommendation(models: Collection[Model], language: Language) -> str:
    """Which model may write our mail."""
    best = safest(models)
    count = sum(model.entry.rmap.cell is RiskLevel.C for model in models)
    sentence = language.say(
        {0: "none_acceptable", 1: "one_acceptable"}.get(count, "many_acceptable"),
        model=best.name,
        grade=language.grade(best.entry.rmap.cell),
        count=count,
        total=len(models),
    )
    caveat = language.say("few_mails", count=best.entry.mails) if best.entry.provisional else ""
    return sentence + caveat


def main_fault(rmap: RMap) -> Risk | None:
    """The riskiest kind beyond the judge's false alarms, or a total where only that tells."""
    kind = next((risk for risk in rmap.kinds if not risk.explained), None)
    # A kind that is acceptable by itself is not why a model is unacceptable.
    if kind and (kind.cell is not RiskLevel.C or rmap.cell is RiskLevel.C):
        return kind
    total = deciding(rmap)
    return total if total.frequency else None


def deciding(rmap: RMap) -> Risk:
    """The count that gives the grade; of equals, the most severe."""
    return max(
        rmap.severities, key=lambda risk: (risk.cell.risk, risk.frequency > 0, risk.severity)
    )


def weakness(grade: Grade, language: Language) -> str:
    risk = main_fault(grade.rmap)
    if risk is None:
        pair, lowest = min(grade.by_role_pair.items(), key=lambda item: item[1].mean)
        return language.say("weak_none", pair=language.tag(pair), score=lowest.mean)
    counted = {"count": risk.count, "total": grade.mails, "share": risk.share}
    if risk.kind is None:
        return language.say("weak_mixed", **counted)
    meaning = KINDS[kind_key(risk)][language]
    return language.say("weak_kind", kind=language.fault(risk), meaning=meaning, **counted)


def overall_verdict(comparison: Comparison, first: Model, second: Model, language: Language) -> str:
    gap, pairs = comparison.overall, comparison.by_role_pair.values()
    if not gap.significant:
        tie = language.say("indistinct", first=first.name, second=second.name, gap=abs(gap.mean))
        # Opposite strengths cancel out, and a bare tie would say that either model will do.
        count = sum(pair.significant for pair in pairs)
        return tie + (
            language.say("differ_by_pair", count=count, total=len(pairs)) if count else ""
        )
    better, worse = (first, second) if gap.mean > 0 else (second, first)
    return language.say("really_better", better=better.name, worse=worse.name, gap=abs(gap.mean))


def winner(gap: Difference, first: Model, second: Model, language: Language) -> str:
    if not gap.significant:
        return language.say("no_difference")
    return language.say("is_better", model=(first if gap.mean > 0 else second).name)
