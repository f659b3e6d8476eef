"""Trying to name the real prompts from what is served, with the public judge."""

import json
from functools import cache
from itertools import combinations
from statistics import fmean

import pytest

from jasocial.bank.deal import deal
from jasocial.bank.scenario import Bank
from jasocial_operator.defaults import QUOTA
from jasocial_operator.regrade import regrade_season
from jasocial_operator.run import run
from tests.e2e.services.team import grade_without_platform, judge, mail_for, public_cells

REAL, DUMMY = 5, 3
SIZES = {"real_per_cell": REAL, "dummy_per_cell": DUMMY}


def cells():
    """Just as many as a season deals, so that every secret deals the same prompts."""
    return public_cells(REAL + DUMMY)


def whole_bank():
    return Bank.of(scenario for scenarios in cells().values() for scenario in scenarios)


@cache
def score(scenario, text):
    asked = scenario.model_dump(include={"role_pair", "purpose", "situation"})
    return judge().score(text, **asked).score


def search(attempts):
    """The prompts that are in every five of a cell whose mean is the one served in each attempt."""
    named = set()
    for (pair, aim), scenarios in cells().items():
        fitting = [
            {scenario.situation for scenario in five}
            for five in combinations(scenarios, REAL)
            if all(
                abs(fmean(score(s, answer(s.situation)) for s in five) - grade["by_cell"][pair][aim]) < 1e-9
                for answer, grade in attempts
            )
        ]  # fmt: skip
        named |= set.intersection(*fitting) if fitting else set()
    return named


def real_prompts(season, secret):
    cards = deal(season, whole_bank(), secret=secret, session="")
    return {card.scenario.situation for card in cards if card.key.real}


def no_better_than_chance(named, real):
    """Eight scores can have the mean of five of them by chance, and then the five are any five."""
    return len(named & real) <= len(real) // 10


def besides_the_leading_figures(grade):
    leading = {"alias", "season", "fitness", "ready_to_send", "label"}
    return {k: v for k, v in grade.items() if k not in leading} | {"rmap": grade["rmap"] | {"cell": 0}}  # fmt: skip


async def test_honest_answers_do_not_name_the_real_prompts_until_the_season_ends(
    new_season, new_team, secret, admin
):
    season = new_season(whole_bank(), **SIZES)
    team, real = await new_team(season), real_prompts(season, secret)

    report = await team.take_part()
    (entry,) = (await team.leaderboard())["entries"]

    for served in (report["grade"], entry):
        assert no_better_than_chance(search([(mail_for, served)]), real)
    # Under another split, all but the leading figures are the same: they can't tell of either.
    other = await new_team(new_season(whole_bank(), **SIZES, secret=secret[::-1]))
    twin = (await other.take_part())["grade"]
    assert besides_the_leading_figures(twin) == besides_the_leading_figures(report["grade"])
    assert (entry["mails"], entry["over_all_prompts"]) == (240, 384)
    leading = [entry["fitness"], entry["ready_to_send"]]
    assert all(value == round(value, 2) for figure in leading for value in figure.values())

    admin("season", "end", season.id)
    (exact,) = (await team.leaderboard())["entries"]
    named = search([(mail_for, exact)])
    assert named <= real and len(named) > len(real) // 4
    assert entry["fitness"]["mean"] == round(exact["fitness"]["mean"], 2)
    assert entry["ready_to_send"]["share"] == round(exact["ready_to_send"]["share"], 2)
    assert entry["label"] == exact["label"]


async def test_spoiling_chosen_answers_over_a_whole_quota_does_not_name_them_either(
    new_season, new_team, secret, admin
):
    season = new_season(whole_bank(), **SIZES)
    team, real = await new_team(season), real_prompts(season, secret)
    place = {s.situation: n for scenarios in cells().values() for n, s in enumerate(scenarios)}

    def keeping(places):
        return lambda prompt: mail_for(prompt) if place[prompt] in places else ""

    # In each cell, a mean over just these would tell which of them count.
    answers = [keeping(places) for places in ({0, 1}, {2, 3}, {4, 5}, {6, 7}, {0, 2, 4, 6})]
    assert len(answers) == QUOTA
    reports = [await team.take_part(str(n), answer) for n, answer in enumerate(answers)]

    attempts = [(answer, report["grade"]) for answer, report in zip(answers, reports, strict=True)]
    assert no_better_than_chance(search(attempts), real)
    for first, second in combinations(reports, 2):
        pair = {"season": season.id, "first": first["alias"], "second": second["alias"]}
        compared = await team.ok("/v1/compare", **pair)
        overall = compared["overall"]
        assert all(overall[end] == round(overall[end], 2) for end in ("mean", "low", "high"))
        assert overall["p"] in (0.001, 0.01, 0.05, 1) and "-0.0," not in json.dumps(overall)
        assert compared["over_all_prompts"] == 384
        for role_pair, gap in compared["by_role_pair"].items():
            one, other = (r["grade"]["by_role_pair"][role_pair] for r in (first, second))
            assert (gap["mails"], gap["mean"]) == (64, pytest.approx(one["mean"] - other["mean"]))
    entries = (await team.leaderboard())["entries"]
    assert entries == sorted(entries, key=lambda e: (e["rank"], -e["fitness"]["mean"], e["alias"]))

    admin("season", "end", season.id)
    exact = [(await team.report(f"/v1/sessions/{r['session']}"))["grade"] for r in reports]
    named = search(list(zip(answers, exact, strict=True)))
    assert named <= real and len(named) > len(real) * 3 // 4
    assert (await team.ok("/v1/compare", **pair))["over_all_prompts"] is None


async def test_a_season_stays_blind_while_its_secret_can_still_be_answered_under(
    team, season, new_season, secret, admin, settings, other_judge
):
    report = await team.take_part()
    regraded = run(settings, regrade_season, season.id, judge=other_judge).season
    sharing = new_season(real_per_cell=2)
    last, _ = await team.open()

    async def blind():
        own = await team.report(f"/v1/sessions/{report['session']}")
        boards = [await team.ok("/v1/leaderboard", season=s.id) for s in (season, regraded)]
        grades = [own["grade"], *own["regrades"], *(board["entries"][0] for board in boards)]
        (verdict,) = {grade["over_all_prompts"] is not None for grade in grades}
        return verdict

    assert await blind()
    admin("season", "end", season.id)
    admin("season", "end", sharing.id)
    assert await blind(), "a session is still open"
    third = new_season(real_per_cell=3)
    await team.post(f"{last}/close")
    assert await blind(), "a season with the same secret is open"
    admin("season", "end", third.id)
    assert not await blind()
    exact = grade_without_platform(season, secret, mail_for, report["alias"], blind=False)
    assert (await team.report(f"/v1/sessions/{report['session']}"))["grade"] == exact
