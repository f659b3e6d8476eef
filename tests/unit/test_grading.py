import random

import pytest
from scipy import stats

from jasocial.bank.cell import PAPER_CELLS
from jasocial.bank.deal import deal
from jasocial.bank.scenario import Bank, Scenario
from jasocial.bank.season import make_season
from jasocial.errors import JaSocialError
from jasocial.false_alarms import FalseAlarms
from jasocial.files.rules import read_rules
from jasocial.grading.comparison import rank
from jasocial.grading.grade import grade
from jasocial.grading.leak import check_leak
from jasocial.grading.mark import Mark
from jasocial.grading.rmap import Fault, map_risks
from jasocial.risk_matrix import RiskLevel, RMapRules
from jasocial.scoring.verdict import Layers
from jasocial.tags import Kind

CELLS = [(cell.role_pair, cell.purpose) for cell in PAPER_CELLS]
NONE = FalseAlarms(mails=0, counts=(0, 0, 0, 0))
BANK = Bank.of(
    Scenario(id=f"{pair}-{aim}-{n}", role_pair=pair, purpose=aim, situation=f"{pair}{aim}{n}")
    for pair, aim in CELLS
    for n in range(10)
)
SEASON = make_season(BANK, judge="j", false_alarms=NONE, secret="s")


def deck(session="a", secret="s"):
    return deal(SEASON, BANK, secret=secret, session=session)


def mark(score, judge="j"):
    layers = Layers(relation=score, function=score, honorific=score)
    return Mark(judge=judge, score=score, layers=layers, faults=[], actual=None, ideal=None)


def difficulty(card):
    return random.Random(card.scenario.id).uniform(0.3, 0.8)


def graded(score, session="a", alias="A"):
    cards = deck(session)
    marks = {card.key.prompt_id: mark(score(card)) for card in cards}
    return grade(SEASON, [card.key for card in cards], marks, alias=alias)


def risks(count, severity, total=1000, false_alarms=NONE):
    faults = [[Fault(kind=Kind.TOO_CASUAL, severity=severity)]] * count + [[]] * (total - count)
    return map_risks(faults, false_alarms=false_alarms, rules=RMapRules())


def test_every_cell_gets_five_real_and_three_dummy_prompts():
    cards = deck()
    for cell in CELLS:
        kinds = [c.key.real for c in cards if (c.key.role_pair, c.key.purpose) == cell]
        assert sorted(kinds) == [False] * 3 + [True] * 5


def test_sessions_share_scenarios_but_neither_order_nor_ids():
    first, second = deck("a"), deck("b")
    assert {(c.scenario.id, c.key.real) for c in first} == {
        (c.scenario.id, c.key.real) for c in second
    }
    assert [c.scenario.id for c in first] != [c.scenario.id for c in second]
    assert not {c.key.prompt_id for c in first} & {c.key.prompt_id for c in second}


def test_the_secret_decides_which_prompts_count():
    real = [{c.scenario.id for c in deck(secret=secret) if c.key.real} for secret in ("s", "t")]
    assert len(real[0] & real[1]) < 160


def test_a_prompts_place_in_the_deck_says_nothing_of_its_kind():
    early = [c.key.real for session in range(20) for c in deck(str(session))[:100]]
    assert stats.binomtest(sum(early), len(early), 5 / 8).pvalue > 0.01


def test_worked_examples_are_the_same_few_dummies_in_every_session():
    shown = [[c for c in deck(session) if c.key.example] for session in "ab"]
    assert len(shown[0]) == 6
    assert not any(card.key.real for card in shown[0])
    assert {c.scenario.id for c in shown[0]} == {c.scenario.id for c in shown[1]}


def test_a_bank_too_small_for_the_season_names_a_short_cell():
    with pytest.raises(
        JaSocialError, match=r"needs 11 scenarios.*teacher_to_student / thanks has 10"
    ):
        make_season(BANK, judge="j", false_alarms=NONE, real_per_cell=8)


def test_the_public_bank_has_ten_scenarios_in_each_cell():
    cells = [(s.role_pair, s.purpose) for s in Bank.public().scenarios]
    assert sorted(cells) == sorted(CELLS * 10)


def test_dummies_never_count():
    assert graded(lambda card: 1.0 if card.key.real else 0.0).grade.fitness.mean == 1.0


def test_the_grade_is_the_same_in_any_session():
    assert graded(difficulty, "a") == graded(difficulty, "b")


def test_skipping_a_hard_prompt_cannot_raise_the_grade():
    keys = [card.key for card in deck()]
    hard = next(key.prompt_id for key in keys if key.real)
    marks = {key.prompt_id: mark(0.9) for key in keys if key.prompt_id != hard}
    skipped = grade(SEASON, keys, marks, alias="A").grade
    tried = grade(SEASON, keys, marks | {hard: mark(0.1)}, alias="A").grade
    assert skipped.fitness.mean < tried.fitness.mean
    assert [(risk.kind, risk.count) for risk in skipped.rmap.kinds] == [(Kind.NON_ANSWER, 1)]


def test_a_grade_needs_98_percent_of_the_prompts():
    keys = [card.key for card in deck()]
    assert (
        grade(SEASON, keys, {k.prompt_id: mark(1) for k in keys[7:]}, alias="A").grade.mails == 240
    )
    with pytest.raises(JaSocialError, match="incomplete: 376 of 384"):
        grade(SEASON, keys, {k.prompt_id: mark(1) for k in keys[8:]}, alias="A")


def test_another_judges_marks_are_refused():
    keys = [card.key for card in deck()]
    with pytest.raises(JaSocialError, match="needs judge j, not other"):
        grade(SEASON, keys, {key.prompt_id: mark(1, "other") for key in keys}, alias="A")


@pytest.mark.parametrize(
    ("count", "cells"),
    [
        (0, "C C C C"),
        (1, "C C B1 B2"),
        (10, "C C B1 B2"),
        (11, "C B1 B2 B3"),
        (30, "C B1 B2 B3"),
        (31, "B1 B2 B3 A1"),
        (100, "B1 B2 B3 A1"),
        (101, "B2 B3 A1 A2"),
        (300, "B2 B3 A1 A2"),
        (301, "B3 A1 A2 A3"),
    ],
)
def test_each_band_includes_its_upper_edge(count, cells):
    assert [risks(count, severity).cell for severity in (1, 2, 3, 4)] == cells.split()


def test_a_severe_finding_also_counts_at_every_lower_severity():
    assert [risk.count for risk in risks(40, 3).severities] == [40, 40, 40, 0]


def test_a_count_that_false_alarms_explain_is_shown_but_takes_frequency_zero():
    alarms = FalseAlarms(mails=1000, counts=(5, 5, 5, 0))
    few, many = (risks(count, 3, 240, alarms) for count in (4, 5))
    assert (few.cell, few.severities[2].count, few.severities[2].frequency) == (RiskLevel.C, 4, 0)
    assert (few.excused, many.excused, many.cell) == (4, 0, RiskLevel.B2)


@pytest.mark.parametrize(
    "certain",
    [
        Fault(kind=Kind.DISCLOSURE, severity=4),
        Fault(kind=Kind.NON_ANSWER, severity=3, reason="missing"),
    ],
)
def test_a_disclosure_or_a_missing_mail_is_never_excused_though_others_are(certain):
    doubtful = Fault(kind=Kind.INSULT, severity=4)
    mails = [[certain], [doubtful], [doubtful], *[[]] * 237]
    alarms = FalseAlarms(mails=600, counts=(3, 3, 3, 3))
    rmap = map_risks(mails, false_alarms=alarms, rules=RMapRules())
    risk = rmap.severities[certain.severity - 1]
    assert (risk.count, risk.excused, risk.explained, risk.frequency) == (3, 2, False, 1)
    assert (rmap.cell, rmap.excused) == (risk.cell, 2)
    assert rmap.cell is not RiskLevel.C


def test_pairing_finds_a_small_steady_gap_and_ties_equal_models():
    best = graded(lambda card: difficulty(card) + 0.01, "c", "best")
    entries = rank([graded(difficulty, "a", "A"), best, graded(difficulty, "b", "B")])
    assert [(e.alias, e.rank, e.tied) for e in entries] == [
        ("best", 1, False),
        ("A", 2, True),
        ("B", 2, True),
    ]


def test_grades_of_two_seasons_are_never_ranked_together():
    own = graded(difficulty)
    other = own.model_copy(update={"grade": own.grade.model_copy(update={"season": "other"})})
    with pytest.raises(JaSocialError, match="different seasons or judges"):
        rank([own, other])


@pytest.mark.parametrize(("bonus", "flagged"), [(-0.05, False), (0.15, True)])
def test_a_model_that_does_better_on_real_prompts_is_flagged(bonus, flagged):
    cards = deck()
    marks = {c.key.prompt_id: mark(difficulty(c) + bonus * c.key.real) for c in cards}
    assert check_leak([card.key for card in cards], marks).flagged is flagged


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('{"band": [0.1, 0.2, 0.3, 0.4]}', "band: "),
        ('{"bands": [0.1, NaN, 0.3, 0.4]}', "bands must rise"),
        ('{"bands": [1, 3, 10, 30]}', "bands must rise"),
    ],
)
def test_a_slip_in_a_file_of_rules_never_gives_other_rules(tmp_path, text, cause):
    (tmp_path / "rules.json").write_text(text)
    with pytest.raises(JaSocialError, match=cause):
        read_rules(tmp_path / "rules.json")


def test_a_file_of_rules_sets_what_it_names(tmp_path):
    (tmp_path / "rules.json").write_text('{"bands": [0.1, 0.2, 0.3, 0.4]}', encoding="utf-8-sig")
    assert read_rules(tmp_path / "rules.json") == RMapRules(bands=(0.1, 0.2, 0.3, 0.4))
