import re
from datetime import UTC, datetime

import pytest

from jasocial.grading.comparison import rank
from jasocial.tags import Kind
from jasocial_common.results import Result
from jasocial_ui import duel, tables
from jasocial_ui.board import line_up
from jasocial_ui.listing import Listing, called
from jasocial_ui.palette import Palette
from jasocial_ui.render import render
from jasocial_ui.report import report
from jasocial_ui.stored import StoredResults
from jasocial_ui.words import Language
from tests.made_up_runs import graded, play

EN = Language.EN
SEASON = play("any", 0.5)[0]
OVER_ALL = "over all 96 prompts, dummies included"


def source(*, blind=True, with_dummies=True):
    """Of 48 real prompts 7 have a wrong fact, and of all 96, 30."""

    def result(alias, level):
        real = graded(alias, level, faults=[(Kind.WRONG_FACT, range(7))])
        every = graded(alias, level, faults=[(Kind.WRONG_FACT, range(30))], size=2)
        return Result(
            session=alias, owner="o", model="m", attempts=1, closed=datetime.now(UTC), leak=None,
            grade=real.grade, scores=real.scores, all_prompts=every if with_dummies else None,
        )  # fmt: skip

    listing = Listing(SEASON, "first", "open", 2, blind=blind)
    return StoredResults(listing, [result("One", 0.8), result("Two", 0.6)], reveal=False)


def test_every_breakdown_says_that_it_is_over_all_prompts():
    model = source().board(None).models["One"]
    for section, table in tables.of_a_model(model.entry).items():
        assert OVER_ALL in render(section, EN, model=model, mails_link=None)
        _, *rows = table(model.entry, EN)
        assert {row[-2] for row in rows} == {"All prompts, dummies included"}
    assert OVER_ALL in render("chart_title", EN, chart="by_layer", start=0, entry=model.entry)
    risks = render("risks", EN, model=model, mails_link=None)
    assert "30 of 96 mails" in risks
    assert "deciding" not in risks


def test_rounded_figures_get_no_more_digits_than_they_have():
    models = source().board(None).models.values()
    drawn = render("leaderboard", EN, models=models, link=lambda model: "#")
    assert "<b>85%</b>" in drawn
    assert not re.search(r"0\.\d{3}", drawn)
    assert "The season is blind" in drawn


def test_a_comparison_keeps_each_count_of_mails_beside_what_rests_on_it():
    results = [graded("One", 0.8), graded("Two", 0.8, faults=[(Kind.WRONG_FACT, range(7))])]
    entries = [entry.model_copy(update={"over_all_prompts": 96}) for entry in rank(results)]
    assert duel.safety(*line_up(entries, Palette()).values(), EN).endswith(
        "A1 (unacceptable). This is provisional: it rests on only 48 mails. "
        f"The main weakness of Two is “Wrong fact”. This is {OVER_ALL}."
    )


def test_a_band_is_not_passed_off_as_a_p_value():
    results = source()
    comparison = results.compare(SEASON.id, "One", "Two")
    head, overall, *pairs = tables.differences(comparison, *results.board(None).models.values(), EN)
    assert overall[head.index("p-value")] == "<0.001"
    assert "rounded" in overall[-2]
    assert {row[-2] for row in pairs} == {"All prompts, dummies included"}


def test_a_real_difference_that_rounds_to_zero_names_no_winner():
    results = source()
    gap = results.compare(SEASON.id, "One", "Two").overall.model_copy(update={"mean": 0.0})
    assert duel.winner(gap, *results.board(None).models.values(), EN) == "Real, but tiny"


@pytest.mark.parametrize(
    ("how", "exact"), [({"blind": False}, True), ({}, False), ({"with_dummies": False}, False)]
)
def test_a_report_holds_exact_counts_only_once_its_season_is_not_blind(how, exact):
    text = report(source(**how))
    assert ("7 of 48 mails" in text, "<b>85.4%" in text) == (exact, exact)
    assert ("details appear when the season ends" in text) == ("with_dummies" in how)


def test_a_season_is_found_by_its_id_or_else_as_the_most_current_of_its_name():
    current = Listing(SEASON.model_copy(update={"id": "a1"}), "blind", "open", 0)
    ended = Listing(SEASON.model_copy(update={"id": "b2"}), "blind", "ended", 3)
    found = [called([current, ended], asked) for asked in ("blind", "b2", "other", "", None)]
    assert found == [current, ended, None, None, None]


@pytest.mark.parametrize(
    ("state", "said", "command"),
    [("open", "This season is open", "jasocial submit"), ("ended", "has ended", "season start")],
)
def test_an_empty_season_gives_its_state_and_the_next_command(state, said, command):
    drawn = render("empty", EN, season=Listing(SEASON, "", state, 0, blind=True), local=False)
    assert all(part in drawn for part in (said, command, "The season is blind"))
    assert ("appears here" in drawn) == (state == "open")
