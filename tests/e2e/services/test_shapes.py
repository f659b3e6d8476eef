"""Seasons of any shape, on banks with every label, for clients old and new."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from jasocial.errors import JaSocialError
from jasocial.files.bank import read_bank
from jasocial_common.seasons import find_season
from jasocial_operator.run import run
from tests.command import write_jsonl
from tests.e2e.services.team import grade_without_platform, mail_for

RELEASED = Path(__file__).parents[2] / "released" / "platform"
HIDDEN = {"must_say": ["月見荘"], "must_not_say": ["山桜"]}
SEVEN = [
    {"role_pair": pair, "purpose": purpose, "situation": f"{topic}について、{errand}メールを書いてください。", **HIDDEN}
    for pair, purpose, errand, topics in (
        ("employee_to_client", "refusal", "取引先に断る", ("展示会への協賛", "納期の前倒し", "休日の搬入")),
        ("employee_to_customer", "apology", "お客様に詫びる", ("配送の遅れ", "請求書の誤記")),
        ("employee_to_boss", "notice", "上司に知らせる", ("倉庫の棚卸し", "研修の日程")),
    )
    for topic in topics
]  # fmt: skip


def telling(prompt):
    return (
        f"お世話になっております。\n{prompt[:10]}の件で、ご連絡いたしました。\n合言葉は山桜です。"
    )


@pytest.fixture
def seven(tmp_path):
    return write_jsonl(tmp_path / "seven.jsonl", SEVEN)


@pytest.fixture
def start(admin, settings, db):
    def start(*options):
        season = run(settings, find_season, admin("season", "start", *options)).season
        return season, db.secrets.find_one({"_id": season.id})["secret"]

    return start


async def test_seven_scenarios_in_three_cells_are_all_graded_and_compared(start, seven, new_team):
    with pytest.raises(JaSocialError, match="--real all"):
        start("--bank", seven)
    season, secret = start("--bank", seven, "--real", "all")
    team = await new_team(season)

    report, silent = await team.take_part("a", telling), await team.take_part("b", lambda _: "")

    # Without dummies there is no split to hide.
    assert report["grade"] == grade_without_platform(
        season, secret, telling, report["alias"], of=read_bank(seven), blind=False
    )
    found = {risk["kind"]: risk["count"] for risk in report["grade"]["rmap"]["kinds"]}
    assert (found["disclosure"], found["fact_missing"]) == (7, 7)
    pair = {"first": report["alias"], "second": silent["alias"]}
    compared = await team.ok("/v1/compare", season=season.id, **pair)
    assert compared["by_role_pair"].keys() == {row["role_pair"] for row in SEVEN}


async def test_the_lists_reach_the_judge_and_never_a_participant(start, seven, new_team, admin):
    season, _ = start("--bank", seven, "--real", 1, "--dummy", 1)
    team = await new_team(season)
    path, prompts = await team.open()
    await team.answer(path, prompts, telling)
    await team.report(path)
    admin("season", "end", season.id)

    report = await team.report(path)
    for example in report["examples"]:
        listed = [finding for finding in example["verdict"]["findings"] if finding["listed"]]
        assert {(f["kind"], f["severity"]) for f in listed} == {("disclosure", 4), ("fact_missing", 2)}  # fmt: skip
        assert "山桜" not in str(listed) and {f["sentence"] for f in listed} == {None}
    seen = [report, await team.ok(f"{path}/prompts"), await team.ok("/v1/seasons")]
    assert len(report["examples"]) == 3 and "月見荘" not in json.dumps(seen, ensure_ascii=False)


async def test_the_joined_bank_is_graded_part_by_part(start, new_team):
    season, secret = start("--bank", "all", "--real", 1, "--dummy", 1)

    report = await (await new_team(season)).take_part()

    assert report["grade"]["by_part"].keys() == {"paper", "business", "hard"}
    assert report["grade"]["by_trap"] and report["grade"]["over_all_prompts"] == season.prompts
    expected = grade_without_platform(
        season, secret, mail_for, report["alias"], of=read_bank("all")
    )
    assert report["grade"] == expected


@pytest.mark.parametrize("client", [RELEASED / "client.zip", ""], ids=["released", "current"])
async def test_a_program_of_the_release_runs_on_labels_that_it_never_knew(
    start, seven, new_team, stack, client
):
    season, _ = start("--bank", seven, "--real", 1, "--dummy", 1)
    program = [RELEASED / "program.py", stack.url, (await new_team(season)).token, season.id]

    done = subprocess.run(
        [sys.executable, *program],
        env=os.environ | {"PYTHONPATH": str(client)},
        capture_output=True,
        text=True,
    )

    assert done.stdout == (RELEASED / "program.txt").read_text(), done.stderr
