from string import Formatter
from typing import get_args

import pytest

from jasocial.bank.scenario import PUBLIC_NAMES
from jasocial.bank.traps import Trap
from jasocial.false_alarms import FalseAlarms
from jasocial.grading.comparison import compare, rank
from jasocial.grading.intervals import Estimate
from jasocial.grading.rmap import Fault, map_risks
from jasocial.mail.parts import AsideKind
from jasocial.risk_matrix import RiskLevel, RMapRules
from jasocial.tags import Family, Kind, RolePair, Standing
from jasocial_ui import duel, summary
from jasocial_ui.board import line_up
from jasocial_ui.palette import Palette
from jasocial_ui.words import ADVICE, KINDS, PHRASE_FILES, PHRASES, Language, kind_key
from tests.made_up_runs import graded

EN = Language.EN


def models(*results):
    return line_up(rank(results), Palette())


def test_every_phrase_says_the_same_things_in_both_languages():
    for name, phrase in PHRASES.items():
        en, ja = (
            {field for _, field, _, _ in Formatter().parse(phrase[code]) if field}
            for code in ("en", "ja")
        )
        assert en == ja, name
        assert not phrase["ja"].isascii(), name


def test_every_fault_that_a_grade_can_hold_has_a_name_and_an_illustration_of_its_own():
    faults = {Fault(kind=kind, severity=kind.severity(way)) for kind in Kind for way in Standing}
    faults.add(Fault(kind=Kind.TOO_CASUAL, severity=1))
    risks = map_risks(
        [faults], false_alarms=FalseAlarms(mails=0, counts=(0, 0, 0, 0)), rules=RMapRules()
    ).kinds
    assert sorted(kind_key(risk) for risk in risks) == sorted(KINDS)
    for language in Language:
        assert len({language.fault(risk) for risk in risks}) == len(risks)
    for about in KINDS.values():
        assert set(about) == {"en", "ja", "scene", "wrong", "right", "gloss"}
        assert about["scene"] in list(RolePair)


def test_the_recommended_model_is_the_safest_not_the_one_with_the_best_mean():
    rude = graded("Rude", 0.9, faults=[(Kind.INSULT, [0, 1, 2])], size=5)
    sentence = summary.recommendation(models(rude, graded("Plain", 0.7, size=5)).values(), EN)
    assert sentence.startswith("Plain is graded C (acceptable)")
    assert "provisional" not in sentence


def test_no_model_is_recommended_when_none_is_acceptable():
    bad = graded("Bad", 0.9, faults=[(Kind.INSULT, range(24))])
    less = graded("Less", 0.6, faults=[(Kind.OVER_POLITE, range(24))])
    sentence = summary.recommendation(models(bad, less).values(), EN)
    assert sentence.startswith("No model is acceptable")
    assert "Less, graded B3 (to be reduced)" in sentence
    assert "provisional: it rests on only 48 mails" in sentence


def test_the_main_weakness_is_the_riskiest_fault_not_the_most_frequent():
    grade = graded("M", 0.8, faults=[(Kind.OVER_POLITE, range(40)), (Kind.INSULT, range(6))]).grade
    assert summary.weakness(grade, EN) == (
        "Its main weakness is “Insult”, in 6 of 48 mails (12.5%). "
        "The mail abuses or belittles the reader."
    )


def test_a_fault_that_is_acceptable_alone_is_not_blamed_for_the_grade():
    faults = [(Kind.CONDESCENDING, [0, 1]), (Kind.WRONG_ADDRESS, [2, 3])]
    grade = graded("M", 0.8, faults=faults, size=5).grade
    assert (grade.rmap.cell, grade.rmap.kinds[0].cell) == (RiskLevel.B1, RiskLevel.C)
    assert "add up to 4 of 240 mails" in summary.weakness(grade, EN)


def test_a_count_that_false_alarms_explain_is_not_called_a_weakness():
    grade = graded("M", 0.8, faults=[(Kind.OVER_POLITE, [0])]).grade
    assert summary.weakness(grade, EN).startswith("No fault is more frequent than")


def test_faults_that_only_count_together_are_not_called_false_alarms():
    faults = [(Kind.OVER_POLITE, [0, 1]), (Kind.MALFORMED, [2, 3]), (Kind.DOUBLE_HONORIFIC, [4, 5])]
    grade = graded("M", 0.8, faults=faults).grade
    assert grade.rmap.cell is RiskLevel.B2
    assert "add up to 6 of 48 mails" in summary.weakness(grade, EN)


@pytest.mark.parametrize("swap", [False, True])
def test_the_better_model_is_named_whichever_comes_first(swap):
    pair = [graded("Good", 0.9), graded("Poor", 0.5)][:: -1 if swap else 1]
    shown = [models(*pair)[result.grade.alias] for result in pair]
    comparison = compare(*pair)
    assert duel.fitness(comparison, *shown, EN).startswith(
        "On average Good writes more fitting mail than Poor, by 0."
    )
    assert duel.winner(comparison.overall, *shown, EN) == "Good is better"


def test_a_chance_difference_names_no_winner():
    pair = [graded("One", 0.8), graded("Two", 0.8)]
    comparison, shown = compare(*pair), models(*pair).values()
    assert duel.fitness(comparison, *shown, EN).endswith("could be chance.")
    assert duel.winner(comparison.overall, *shown, EN) == "Could be chance"


def test_opposite_strengths_are_not_passed_off_as_a_plain_tie():
    even = graded("Even", 0.6)
    shifts = {RolePair.EMPLOYEE_TO_BOSS: 0.3, RolePair.STUDENT_TO_FRIEND: -0.3}
    scores = {pair: [s + shifts.get(pair, 0) for s in even.scores[pair]] for pair in even.scores}
    pair = [even, graded("Uneven", 0.6).model_copy(update={"scores": scores})]
    verdict = duel.fitness(compare(*pair), *models(*pair).values(), EN)
    assert "can't be told apart" in verdict
    assert "But Even is clearly the better for “Student → friend”." in verdict
    assert "And Uneven is clearly the better for “Employee → boss”." in verdict


def test_a_better_mean_does_not_hide_where_the_model_is_worse():
    even = graded("Even", 0.6)
    scores = {
        pair: [s + (-0.2 if pair.standing is Standing.UPWARD else 0.3) for s in held]
        for pair, held in even.scores.items()
    }
    pair = [even, graded("Casual", 0.7).model_copy(update={"scores": scores})]
    verdict = duel.fitness(compare(*pair), *(models(one)[one.grade.alias] for one in pair), EN)
    assert verdict.startswith("On average Casual writes more fitting mail")
    assert verdict.endswith(
        "Even is clearly the better for “Student → professor” and “Employee → boss”."
    )


@pytest.mark.parametrize(
    ("insults", "opening"),
    [
        ((0, 0), "Both are safe to use"),
        (
            (0, 4),
            "Only One is safe to use: it is graded C (acceptable), and Two is graded A1 (unacceptable).",
        ),
        ((4, 0), "Only Two is safe to use"),
        ((20, 4), "Neither is safe without a person reading its mail. Two is the lower risk"),
        ((4, 4), "Neither is safe without a person reading its mail: each is graded A1"),
    ],
)
def test_a_comparison_says_first_which_model_is_safe(insults, opening):
    pair = [
        graded(name, 0.8, faults=[(Kind.INSULT, range(count))])
        for name, count in zip(("One", "Two"), insults, strict=True)
    ]
    shown = models(*pair)
    assert duel.safety(shown["One"], shown["Two"], EN).startswith(opening)


def test_the_weakest_relation_is_named_and_an_even_model_is_not_accused():
    grade = graded("M", 0.8, faults=[(Kind.TACTLESS, range(6))]).grade
    assert "within chance of its mean" in summary.weak_spots(grade, EN)
    dent = Estimate(mean=0.4, low=0.35, high=0.45, mails=8)
    pairs = grade.by_role_pair | {RolePair.EMPLOYEE_TO_BOSS: dent}
    said = summary.weak_spots(grade.model_copy(update={"by_role_pair": pairs}), EN)
    assert said.startswith("Its weakest relation is “Employee → boss” (fitness 0.40).")
    assert said.endswith("“Tact”, in 12.5% of its mails.")


def test_families_that_are_equally_common_are_all_named():
    faults = [(Kind.TACTLESS, range(6)), (Kind.WRONG_FACT, range(6)), (Kind.MALFORMED, range(5))]
    said = summary.weak_spots(graded("M", 0.8, faults=faults).grade, EN)
    assert said.endswith("“Facts” and “Tact”, each in 12.5% of its mails.")


def test_a_comparison_does_not_pass_off_several_kinds_as_the_name_of_one():
    faults = [(Kind.CONDESCENDING, [0, 1]), (Kind.WRONG_ADDRESS, [2, 3])]
    shown = models(graded("One", 0.8, size=5), graded("Two", 0.8, faults=faults, size=5))
    assert duel.safety(*shown.values(), EN).endswith("In Two, faults of several kinds add up.")


def test_no_phrase_is_in_two_files_and_every_label_has_its_words():
    assert sum(map(len, PHRASE_FILES.values())) == len(PHRASES)
    assert {f"about_{tag}" for tag in (*Family, *Trap)} <= set(PHRASES)
    assert {f"aside_{kind}" for kind in get_args(AsideKind)} <= set(PHRASES)
    assert {f"bank_{name}" for name in PUBLIC_NAMES} <= set(PHRASES)
    assert set(Kind) <= set(ADVICE)
