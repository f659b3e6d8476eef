import random

import pytest
from scipy import stats

from benchmarks.statistics import WRITERS, Simulation, misses_c
from jasocial.false_alarms import FalseAlarms
from jasocial.grading.comparison import compare
from jasocial.grading.intervals import sample, tally, tally_in_cells, wilson
from jasocial.tags import RolePair
from tests.made_up_runs import graded


def test_with_one_prompt_in_some_cell_the_test_is_the_plain_t_test():
    chance = random.Random(1)
    values = [chance.gauss(0.02, 0.05) for _ in range(21)]
    found = sample((number // 2, value) for number, value in enumerate(values))
    expected, estimate = stats.ttest_1samp(values, 0), found.estimate(floor=-1)
    assert (found.p_not_zero, estimate.low, estimate.high) == pytest.approx(
        (expected.pvalue, *expected.confidence_interval())
    )


def test_two_cells_give_welchs_test():
    chance = random.Random(2)
    first, second = ([chance.gauss(0.1, spread) for _ in range(6)] for spread in (0.05, 0.3))
    found = sample([*(("a", value) for value in first), *(("b", -value) for value in second)])
    assert found.p_not_zero == pytest.approx(stats.ttest_ind(first, second, equal_var=False).pvalue)


def test_differences_between_cells_do_not_widen_an_interval():
    alike, apart = (
        sample((cell, 0.2 + gap * cell + n / 100) for cell in (0, 1) for n in range(5)).error
        for gap in (0, 0.6)
    )
    assert alike == pytest.approx(apart)


def test_wilsons_interval_agrees_with_scipy():
    share = wilson(7, 240)
    assert (share.low, share.high) == pytest.approx(
        tuple(stats.binomtest(7, 240).proportion_ci(method="wilson"))
    )


def test_a_shares_interval_narrows_only_where_its_cells_differ():
    def drawn(holds, size=5):
        return tally_in_cells([(cell, holds(cell, n)) for cell in range(48) for n in range(size)])

    assert drawn(lambda cell, n: n < 2) == tally(96, 240)
    assert drawn(lambda cell, n: True) == tally(240, 240)
    assert drawn(lambda cell, n: cell < 16, size=1) == tally(16, 48)
    # No cell shows any spread, and there is still room for one mail to go the other way.
    apart = drawn(lambda cell, n: cell < 16)
    assert 77 / 240 < apart.low < 79 / 240 and 81 / 240 < apart.high < 83 / 240


@pytest.mark.parametrize(("alarms", "total"), [(0, 7), (0, 240), (2, 240), (25, 48), (9, 1200)])
def test_false_alarms_explain_what_fishers_test_does(alarms, total):
    measured = FalseAlarms(mails=600, counts=(alarms, 0, 0, 0))
    for count in range(1, min(total, 40) + 1):
        table = [[count, total - count], [alarms, 600 - alarms]]
        p = stats.fisher_exact(table, alternative="greater").pvalue
        assert measured.explain(count, total, 1) == (p >= 0.05)


@pytest.mark.parametrize("mails", [0, 10])
def test_a_judge_that_was_hardly_measured_does_not_excuse_a_bad_writer(mails):
    assert not FalseAlarms(mails=mails, counts=(0, 0, 0, 0)).explain(8, 240, 3)


def test_a_role_pairs_band_is_clear_of_zero_just_when_its_verdict_is_significant():
    chance, base, other = random.Random(3), graded("A", 0.6, size=2), graded("B", 0.6, size=2)
    counts = set()
    for _ in range(100):
        shifts = {pair: chance.uniform(-0.06, 0.06) for pair in RolePair}
        scores = {pair: [s + shifts[pair] for s in each] for pair, each in other.scores.items()}
        gaps = compare(base, other.model_copy(update={"scores": scores})).by_role_pair.values()
        assert all(gap.significant != (gap.low <= 0 <= gap.high) for gap in gaps)
        counts.add(sum(gap.significant for gap in gaps))
    assert counts >= {1, 2, 3, 4}


def test_intervals_cover_and_tests_seldom_err_for_a_writer_whose_cells_differ():
    rates = Simulation().rates(WRITERS["uneven (90% faulty upward, else 5%)"], rounds=100)
    # Ignoring the cells would cover every time, and never flag the honest session.
    assert 0.9 <= rates["fitness interval covers"] <= 0.99
    assert 0.9 <= rates["ready-to-send interval covers"] <= 0.99
    assert 0.01 <= rates["an honest session is flagged"] <= 0.1
    assert rates["equals differ overall"] <= 0.1
    assert rates["equals differ in some role pair"] <= 0.1
    assert rates["knowing half the real prompts is flagged"] > 0.9


def test_a_flawless_writer_seldom_misses_c_and_a_faulty_one_seldom_gets_it():
    assert misses_c(alarm_rate=0.002, fault_rate=0, rounds=400) < 0.05
    assert misses_c(alarm_rate=0.002, fault_rate=0.05, rounds=100) > 0.95


def test_a_role_pairs_interval_leaves_room_for_a_fault_that_its_mails_did_not_show():
    # Its forty scores lie within 0.05 of 0.95. With 3% at 0.55, the mean would be 0.012 lower.
    for found in graded("a", 0.95, size=5).grade.by_role_pair.values():
        assert found.mean - 0.03 < found.low < found.mean - 0.012
