"""What the rounded figures still tell, and what they don't."""

from datetime import UTC, datetime

from jasocial.bank.deal import deal
from jasocial.bank.season import make_season
from jasocial.grading.intervals import tally
from jasocial.grading.mark import Mark
from jasocial_aggregator.handlers import make_result
from jasocial_aggregator.leaderboard import _orders
from jasocial_common.blind import blind_comparison, blind_grade
from jasocial_common.events import SessionClosed
from tests import made_up_runs as made_up

SEASON = make_season(
    made_up.BANK, judge="made-up", false_alarms=made_up.FALSE_ALARMS, secret="s",
    real_per_cell=4, dummy_per_cell=1,
)  # fmt: skip
KEYS = [card.key for card in deal(SEASON, made_up.BANK, secret="s", session="one")]
REAL, DUMMY = (next(key for key in KEYS if key.real is kind) for kind in (True, False))


def result(alias, changed=None, score=0.0):
    marks = {k.prompt_id: Mark.of(made_up.verdict(score if k is changed else 0.9)) for k in KEYS}
    closing = SessionClosed(
        session=alias, season=SEASON.id, owner="o", model=alias, attempts=1,
        closed=datetime.now(UTC), answered=list(marks),
    )  # fmt: skip
    return make_result(SEASON, closing, KEYS, marks, alias=alias)


def test_a_slight_change_shows_in_no_figure_of_the_real_prompts_nor_in_its_sign():
    honest = result("a")
    seen = [blind_comparison(result("b", key, 0.89), honest).overall for key in (REAL, DUMMY)]

    assert seen[0].model_dump_json() == seen[1].model_dump_json()


def test_one_spoiled_answer_does_show_in_the_interval():
    honest = result("a")
    real, dummy = (blind_comparison(honest, result("b", key)).overall for key in (REAL, DUMMY))

    assert (real.mean, real.p) == (dummy.mean, dummy.p)
    assert real.high > dummy.high == 0


def test_the_order_within_a_rank_does_not_follow_the_exact_fitness():
    documents = [
        each.model_dump(mode="json") | {"_id": each.session}
        for each in (result("a", REAL, 0.89), result("b"))
    ]

    orders = {name: [p["result"][0] for p in order] for name, order in _orders(documents).items()}

    assert orders == {"places": ["b", "a"], "blind_places": ["a", "b"]}


def test_counts_that_round_to_one_share_look_the_same():
    grade = result("a").grade
    shown = {
        blind_grade(grade.model_copy(update={"ready_to_send": tally(n, 240)}), None).ready_to_send
        for n in (179, 180, 181)
    }

    assert [each.share for each in shown] == [0.75]
