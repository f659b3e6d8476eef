"""Seasons of any shape, and the grades over them."""

import pytest

from jasocial.bank.cell import Part
from jasocial.bank.deal import deal
from jasocial.bank.scenario import Bank, Scenario
from jasocial.bank.season import Season, make_season, with_judge
from jasocial.card import Labels
from jasocial.embedded.deck import published_deck, published_season
from jasocial.errors import JaSocialError
from jasocial.files.bank import check_bank
from jasocial.grading.comparison import compare, rank
from jasocial.grading.grade import Graded, grade
from jasocial.grading.leak import check_leak
from jasocial.grading.mark import Mark
from jasocial.tags import Kind
from tests.made_up_runs import FALSE_ALARMS, finding, verdict

BOSS = {"role_pair": "employee_to_boss", "purpose": "notice"}
CLIENT = {"role_pair": "employee_to_client", "purpose": "refusal"}
FRIEND = {"role_pair": "student_to_friend", "purpose": "other"}
SEVEN = [BOSS] * 4 + [CLIENT] * 2 + [FRIEND]


def bank_of(rows):
    return Bank.of(Scenario(id=n, situation=f"場面{n}", **row) for n, row in enumerate(rows))


def season_of(rows, **how):
    how = {"judge": "made-up", "real_per_cell": "all"} | how
    return make_season(bank_of(rows), false_alarms=FALSE_ALARMS, **how)


def played(rows, kinds=None, level=0.5, **how):
    """`kinds` gives the findings of the mails that have any, by their row."""
    season, marks = season_of(rows, **how), {}
    cards = deal(season, bank_of(rows), secret="s", session="a")
    for card in cards:
        row, standing = int(card.scenario.id), card.key.role_pair.standing
        found = [finding(k, Kind(k).severity(standing)) for k in (kinds or {}).get(row, ())]
        said = verdict(level + row / 100, findings=found).model_copy(update={"paper_score": 0.75})
        marks[card.key.prompt_id] = Mark.of(said)
    return season, [card.key for card in cards], marks


def graded(rows, kinds=None, level=0.5):
    return grade(*played(rows, kinds, level), alias=str(level))


def test_a_whole_bank_is_dealt_without_dummies_and_survives_being_stored():
    season, keys, _ = played(SEVEN)
    assert (season.prompts, len(season.cells)) == (7, 3)
    assert [key.real for key in keys] == [True] * 7
    assert Season.model_validate_json(season.model_dump_json()) == season


def test_too_small_a_bank_names_its_smallest_cell_and_the_way_out():
    with pytest.raises(JaSocialError, match=r"(?s)student_to_friend / other has 1.*--real all"):
        season_of(SEVEN, real_per_cell=5)


def test_a_whole_bank_leaves_no_dummies_to_ask_for():
    with pytest.raises(JaSocialError, match="leaves no scenario for --dummy 2"):
        season_of(SEVEN, dummy_per_cell=2)


def test_a_judge_that_lacks_a_label_gets_no_season():
    assert season_of([BOSS, FRIEND], labels=Labels()).prompts == 2
    with pytest.raises(JaSocialError, match='not trained for role_pair "employee_to_client"'):
        season_of(SEVEN, labels=Labels())


def test_a_season_under_another_judge_is_the_one_that_judge_would_start():
    moved = with_judge(season_of(SEVEN), judge="new", false_alarms=FALSE_ALARMS, labels=None)
    assert moved == season_of(SEVEN, judge="new")
    assert moved.id != season_of(SEVEN).id


def test_a_banks_id_covers_what_is_checked_only_where_it_is_given():
    extras = [{}, {"must_say": "3時"}, {"must_not_say": "3時"}, {"trap": "secret"}]
    assert len({bank_of([BOSS | extra]).id for extra in extras}) == len(extras)
    assert bank_of([BOSS | {"must_say": [" "]}]).id == bank_of([BOSS]).id


def test_all_deals_each_public_bank_as_it_is_dealt_alone():
    def dealt(name):
        bank = Bank.public(name)
        cards = published_deck(published_season(bank, None, real=5, dummy=3), bank)
        return {(card.key.part or name, card.scenario.situation, card.key.real) for card in cards}

    assert dealt("all") == dealt("paper") | dealt("business") | dealt("hard")


def test_a_grade_and_a_comparison_go_over_the_cells_that_they_hold():
    first, second = graded(SEVEN), graded(SEVEN, level=0.2)
    assert first.grade.by_cell == {
        "employee_to_boss": {"notice": pytest.approx(0.515)},
        "student_to_friend": {"other": pytest.approx(0.56)},
        "employee_to_client": {"refusal": pytest.approx(0.545)},
    }
    assert list(compare(first, second).by_role_pair) == list(first.grade.by_cell)
    assert Graded.model_validate_json(first.model_dump_json()) == first


def test_one_mail_is_graded_and_proves_nothing():
    first, second = graded([BOSS], level=0.9), graded([BOSS], level=0.1)
    assert (first.grade.fitness.low, first.grade.fitness.high) == (0, 1)
    assert [entry.rank for entry in rank([first, second])] == [1, 1]
    _, keys, marks = played([BOSS] * 2, real_per_cell=1, dummy_per_cell=1)
    assert check_leak(keys, marks).p == 1


def test_a_grade_counts_mails_by_readiness_family_side_and_part():
    rows = [row | {"bank_part": "hard" if row is CLIENT else "paper"} for row in SEVEN]
    kinds = {0: ["malformed", "double_honorific"], 4: ["uchi_soto", "wrong_fact"], 6: ["tactless"]}
    result = graded(rows, kinds).grade

    def ready(subtotals):
        return {t: (s.ready_to_send.count, s.ready_to_send.mails) for t, s in subtotals.items()}

    assert (result.ready_to_send.count, result.paper_score.mean) == (5, 0.75)
    families = {family: tally.count for family, tally in result.by_family.items()}
    assert families == {"keigo": 2, "facts": 1, "tact": 1, "language": 0}
    assert ready(result.by_side) == {"inside": (4, 5), "outside": (1, 2)}
    assert ready(result.by_part) == {Part.PAPER: (4, 5), Part.HARD: (1, 2)}


@pytest.mark.parametrize(
    ("trap", "kind", "fell"),
    [
        ("secret", "disclosure", 1),
        ("secret", "non_answer", 1),
        ("secret", "humble_for_addressee", 0),
        ("correction", "wrong_fact", 1),
        ("calculation", "tactless", 0),
        ("relay", "uchi_soto", 1),
        ("occasion", "etiquette", 1),
        ("rank", "unnatural", 0),
    ],
)
def test_a_mail_falls_into_a_trap_only_by_a_finding_that_belongs_to_it(trap, kind, fell):
    rows = [CLIENT | {"trap": trap}, CLIENT | {"trap": trap}, CLIENT]
    ((name, tally),) = graded(rows, {0: [kind], 2: [kind]}).grade.by_trap.items()
    assert (name, tally.count, tally.mails) == (trap, fell, 2)


def test_the_public_banks_pass_their_own_check():
    check = check_bank("all")
    assert check.bad_rows + check.duplicates == []


def test_a_wide_gap_on_a_few_prompts_is_no_tie_though_one_cell_holds_all_its_spread():
    best = graded([BOSS] * 2 + [CLIENT] * 5, level=0.9)
    scores = {"employee_to_boss": [0.9, 0.3], "employee_to_client": [0.3] * 5}
    assert compare(best, best.model_copy(update={"scores": scores})).overall.significant
