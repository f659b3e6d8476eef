import pytest

from benchmarks.opinions import WORLDS, share_coverage
from jasocial.opinions.agreement import alpha, kappa, rank_agreement
from jasocial.opinions.inference import corrected_share


def test_the_judges_share_is_corrected_by_the_mean_difference():
    found = corrected_share(192, 240, [-1] * 6 + [1] * 3 + [0] * 21)
    assert found.mean == pytest.approx(0.7)
    assert found.low < 0.7 < found.high


@pytest.mark.parametrize("ready", [0, 120, 240])
def test_full_agreement_narrows_the_interval_but_never_closes_it(ready):
    found = [corrected_share(ready, 240, [0] * rated) for rated in (1, 10, 100, 240)]
    widths = [one.high - one.low for one in found]
    assert widths == sorted(widths, reverse=True)
    assert widths[1] > 0.2
    assert widths[-1] > 0.01


def test_a_correction_past_the_scale_keeps_an_interval():
    found = corrected_share(230, 240, [1, 1, 1, 0, 0])
    assert found.low < 0.7 < found.mean == found.high == 1


@pytest.mark.parametrize("rated", [5, 30])
@pytest.mark.parametrize("world", WORLDS)
def test_the_interval_holds_the_raters_share_on_small_samples(world, rated):
    coverage, width = share_coverage(WORLDS[world], rated, rounds=300)
    assert coverage >= 0.91
    assert width < {5: 0.95, 30: 0.55}[rated]


def test_rank_agreement_gives_ties_their_mean_rank():
    assert rank_agreement([0.1, 0.2, 0.3, 0.9], [1, 1, 5, 5]).mean == pytest.approx(0.8**0.5)
    assert rank_agreement([0.1, 0.2, 0.3, 0.9], [3, 3, 3, 3]) is None
    assert rank_agreement([0.1, 0.2, 0.3], [1, 2, 3]) is None


def test_a_perfect_order_of_few_mails_is_not_certain():
    found = rank_agreement([1, 2, 3, 4, 5], [1, 2, 3, 4, 5])
    assert found.low < 0.5 < found.mean == found.high == 1


def test_kappa_discounts_chance():
    pairs = [(True, True)] * 4 + [(True, False)] + [(False, True)] * 2 + [(False, False)] * 3
    assert kappa(pairs) == pytest.approx(0.4)
    assert kappa([(True, True)] * 3) is None


def test_alpha_is_one_less_the_ratio_of_disagreements():
    # Observed: 2 of 6 ordered pairs within mails differ. Expected: 18 of 30 among all six values.
    assert alpha([[0, 0], [1, 1], [0, 1], [1]]) == pytest.approx(1 - (2 / 6) / (18 / 30))
    assert alpha([[1], [2], [3, 4]]) is None
