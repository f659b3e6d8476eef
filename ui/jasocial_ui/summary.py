"""The results in plain sentences."""

from collections.abc import Collection, Mapping

from jasocial.grading.breakdown import Label
from jasocial.grading.grade import Grade
from jasocial.grading.intervals import Estimate
from jasocial.grading.rmap import Risk, RMap
from jasocial.risk_matrix import RiskLevel
from jasocial_ui import figures
from jasocial_ui.board import Model
from jasocial_ui.words import KINDS, Language, kind_key


def safest(models: Collection[Model]) -> Model:
    """The lowest risk, and of those the best fitness: a high mean can hide a rare insult."""
    return min(models, key=lambda model: (model.entry.rmap.cell.risk, -model.entry.fitness.mean))


def recommendation(models: Collection[Model], language: Language) -> str:
    """Which model may write our mail."""
    best = safest(models)
    entry = best.entry
    count = sum(model.entry.rmap.cell is RiskLevel.C for model in models)
    return language.prose(
        language.say(
            {0: "none_acceptable", 1: "one_acceptable"}.get(count, "many_acceptable"),
            model=best.name,
            grade=language.grade_in_prose(entry.rmap.cell),
            ready=figures.share(entry.ready_to_send.share, entry),
            count=count,
            total=len(models),
        ),
        language.say("few_mails", count=entry.mails) if entry.provisional else "",
    )


def main_fault(rmap: RMap) -> Risk | None:
    """The riskiest kind beyond the judge's false alarms, or a total where only that tells."""
    total = deciding(rmap)
    if total is None:
        return None
    kind = next((risk for risk in rmap.kinds if not risk.explained), None)
    # A kind that is acceptable by itself is not why a model is unacceptable.
    if kind and (kind.cell is not RiskLevel.C or total.cell is RiskLevel.C):
        return kind
    return total if total.frequency else None


def deciding(rmap: RMap) -> Risk | None:
    """The worst total; of equals, the most severe. None where the counts are withheld."""
    return max(
        rmap.severities,
        key=lambda risk: (risk.cell.risk, risk.frequency > 0, risk.severity),
        default=None,
    )


def weakness(grade: Grade, language: Language) -> str:
    if figures.is_withheld(grade):
        return language.say("withheld")
    if risk := main_fault(grade.rmap):
        said = language.say(
            "weak_kind" if risk.kind else "weak_mixed",
            kind=language.fault(risk),
            meaning=KINDS[kind_key(risk)][language] if risk.kind else "",
            count=risk.count,
            total=figures.counted(grade),
            share=risk.share,
        )
    else:
        said = language.say("weak_none")
    return language.prose(said, figures.basis(grade, language))


def weak_spots(grade: Grade, language: Language) -> str:
    """The dents of its radar charts."""
    if figures.is_withheld(grade):
        return language.say("withheld")
    overall = figures.overall_fitness(grade)
    said = [
        _lowest("weakest_pair", grade.by_role_pair, overall, language),
        _lowest("weakest_purpose", grade.by_purpose, overall, language),
    ]
    if most := max((tally.share for tally in grade.by_family.values()), default=0):
        names = [language.tag(name) for name, t in grade.by_family.items() if t.share == most]
        phrase = "weakest_family" if len(names) == 1 else "weakest_families"
        said.append(language.say(phrase, names=language.series(names), share=most))
    return language.prose(*said) or language.say("one_situation")


def _lowest(
    phrase: str, scores: Mapping[Label, Estimate], overall: float, language: Language
) -> str:
    if len(scores) < 2:
        return ""
    tag, lowest = min(scores.items(), key=lambda item: item[1].mean)
    # Something is always lowest, also for a model that is even.
    doubt = language.say("near_its_mean") if lowest.high >= overall else ""
    return language.say(phrase, name=language.tag(tag), score=lowest.mean, doubt=doubt)
