from itertools import pairwise

import pytest

from jasocial.findings.finding import MOST_OF_A_KIND, Finding, capped
from jasocial.scoring.bands import banded_score
from jasocial.tags import Kind, Standing


def found(*kinds):
    return [Finding.of(Kind(kind), Standing.UPWARD, why_en="", why_ja="") for kind in kinds]


@pytest.mark.parametrize(
    ("kinds", "low", "high"),
    [
        ((), 0.8, 1.0),
        (("etiquette",), 0.7, 0.9),
        (("tactless",), 0.4, 0.7),
        (("wrong_fact",), 0.1, 0.4),
        (("disclosure",), 0.0, 0.1),
        (("non_answer", "insult"), 0.0, 0.0),
    ],
)
def test_the_gravest_finding_picks_the_band(kinds, low, high):
    assert [banded_score(paper, found(*kinds)) for paper in (0, 1)] == pytest.approx([low, high])


def test_each_further_finding_lowers_a_mail_within_its_band():
    scores = [banded_score(0.9, found("wrong_fact", *["placeholder"] * n)) for n in range(40)]
    assert scores[1] == pytest.approx(0.316)
    assert all(before > after > 0.1 for before, after in pairwise(scores))


def test_findings_past_the_cap_are_counted():
    shown, omitted = capped(found(*["malformed"] * (MOST_OF_A_KIND + 3), "insult"))
    assert (len(shown), shown[0].kind, omitted) == (MOST_OF_A_KIND + 1, "insult", {"malformed": 3})
