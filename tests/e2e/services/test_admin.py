import json

import pytest

from jasocial.bank.deal import deal
from jasocial.errors import JaSocialError
from jasocial_common.seasons import find_season
from jasocial_operator.regrade import regrade_season
from jasocial_operator.run import run
from tests.e2e.services.team import (
    CELLS,
    PROMPTS,
    bank,
    grade_without_platform,
    in_a_larger_season,
    mail_for,
    refusal,
)


def rows(output):
    return [json.loads(line) for line in output.splitlines()]


async def test_a_key_from_the_command_line_works_within_its_quota(admin, new_team, season, secret):
    name = f"[red]{secret[:8]}"
    team = await new_team(season, token=admin("key", "create", name, "--quota", 0))

    assert refusal(await team.ask_to_open()) == (403, "quota_spent")
    admin("key", "limit", name, "--quota", 1)
    assert (await team.ask_to_open()).status_code == 201
    assert name in admin("key", "list")
    with pytest.raises(JaSocialError, match="already a key"):
        admin("key", "create", name)
    with pytest.raises(JaSocialError, match="no key named"):
        admin("key", "revoke", "nobody")


async def test_a_season_from_a_private_bank_is_the_default_until_it_ends(
    admin, team, settings, tmp_path
):
    private = (
        s.model_copy(update={"situation": f"非公開：{s.situation}"}) for s in bank().scenarios
    )
    (tmp_path / "bank.jsonl").write_text("".join(s.model_dump_json() + "\n" for s in private))
    id_ = admin(
        "season",
        "start",
        "--name",
        "private",
        "--bank",
        tmp_path / "bank.jsonl",
        "--real",
        1,
        "--dummy",
        2,
    )
    team.season = None

    path, prompts = await team.open()
    assert (await team.ok(path))["season"] == id_
    assert len(prompts) == 3 * CELLS and all(
        text.startswith("非公開：") for text in prompts.values()
    )

    admin("season", "end", "private")
    team.season = id_
    assert refusal(await team.ask_to_open()) == (409, "season_closed")
    await team.answer(path, dict([prompts.popitem()]))
    assert not run(settings, find_season, id_).open


async def test_an_alias_can_be_revealed_and_withdrawn(admin, team, season):
    earlier, later = await team.take_part("ours"), await team.take_part("ours")

    (revealed,) = rows(admin("grade", "reveal", later["alias"], "--season", season.id, "--json"))
    assert (revealed["model"], revealed["owner"]) == ("ours", team.name)
    admin("grade", "withdraw", later["alias"], "--season", season.id)

    assert [entry["alias"] for entry in (await team.leaderboard())["entries"]] == [earlier["alias"]]
    assert [row["alias"] for row in rows(admin("grade", "list", season.id, "--json"))] == [
        earlier["alias"]
    ]
    pair = {"season": season.id, "first": earlier["alias"], "second": later["alias"]}
    assert refusal(await team.get("/v1/compare", params=pair)) == (404, "unknown_alias")
    assert (await team.report(f"/v1/sessions/{later['session']}"))["withdrawn"]


@in_a_larger_season
async def test_a_model_that_knows_the_real_prompts_is_flagged(admin, team, season, secret):
    real = {
        c.scenario.situation for c in deal(season, bank(), secret=secret, session="") if c.key.real
    }
    await team.take_part("insider", lambda prompt: mail_for(prompt) if prompt in real else "")
    await team.take_part("silent", lambda prompt: "")

    assert [
        row["model"] for row in rows(admin("grade", "leaks", "--season", season.id, "--json"))
    ] == ["insider"]


async def test_a_regrade_keeps_the_earlier_grades_and_ranks_the_new_ones_apart(
    team, season, secret, settings, other_judge
):
    report = await team.take_part()

    regraded = run(settings, regrade_season, season.id, judge=other_judge)

    assert run(settings, regrade_season, season.id, judge=other_judge) == regraded
    new = grade_without_platform(regraded.season, secret, mail_for, report["alias"], other_judge)
    assert new["judge"] != season.judge
    assert await team.report(f"/v1/sessions/{report['session']}") == report | {"regrades": [new]}
    assert [entry["judge"] for entry in (await team.leaderboard())["entries"]] == [season.judge]
    team.season = regraded.season.id
    assert [entry["judge"] for entry in (await team.leaderboard())["entries"]] == [new["judge"]]
    assert refusal(await team.ask_to_open()) == (409, "season_closed")
    with pytest.raises(JaSocialError, match="another judge"):
        run(settings, regrade_season, season.id)


async def test_a_purge_waits_for_the_season_to_finish_and_leaves_grades_but_no_text(
    admin, team, season, secret, db, settings, other_judge
):
    def holding_text():
        return {
            name for name in db.list_collection_names() if secret[:12] in str(list(db[name].find()))
        } - {"secrets"}

    def answer(prompt):
        return f"{mail_for(prompt)}\n番号は{secret[:12]}です。"

    report = await team.take_part(answer=answer)
    path, _ = await team.open()
    assert holding_text() == {"outputs", "verdicts", "reports"}
    with pytest.raises(JaSocialError, match="end it first"):
        admin("season", "purge", season.id, "--yes")
    admin("season", "end", season.id)
    with pytest.raises(JaSocialError, match="not finished"):
        admin("season", "purge", season.id, "--yes")
    await team.post(f"{path}/close")

    admin("season", "purge", season.id, "--yes")

    assert holding_text() == set()
    exact = grade_without_platform(season, secret, answer, report["alias"], blind=False)
    left = report | {"examples": [], "grade": exact}
    assert await team.report(f"/v1/sessions/{report['session']}") == left
    with pytest.raises(JaSocialError, match="purged"):
        run(settings, regrade_season, season.id, judge=other_judge)


async def test_a_regrade_that_a_purge_cuts_short_publishes_nothing(
    admin, team, season, settings, other_judge
):
    report, _ = await team.take_part("a"), await team.take_part("b")
    admin("season", "end", season.id)
    before = [await team.ok("/v1/seasons"), await team.report(f"/v1/sessions/{report['session']}")]

    def purge(done, total):
        admin("season", "purge", season.id, "--yes")

    with pytest.raises(JaSocialError, match="purged"):
        run(settings, regrade_season, season.id, judge=other_judge, on_session=purge)

    assert (await team.ok("/v1/seasons"))["total"] == before[0]["total"]
    after = await team.report(f"/v1/sessions/{report['session']}")
    assert after == before[1] | {"examples": []}
    assert len(rows(admin("grade", "reveal", report["alias"], "--json"))) == 1


async def test_a_name_means_the_open_season_and_is_never_guessed_at(
    admin, team, new_season, secret, db
):
    name = secret[:12]
    older = new_season(name=name, secret="1" + secret)
    with pytest.raises(JaSocialError, match=f"{older.id} is open under the name"):
        new_season(name=name, secret="2" + secret)
    newer = new_season(secret="2" + secret)
    # As release 0.1.0 allowed.
    db.seasons.update_one({"_id": newer.id}, {"$set": {"name": name}})
    with pytest.raises(JaSocialError, match=f"give one of {newer.id}, {older.id}"):
        admin("season", "end", name)
    admin("season", "end", newer.id)

    team.season = name
    assert (await team.ask_to_open()).json()["season"] == older.id
    admin("season", "end", name)
    assert refusal(await team.ask_to_open()) == (409, "season_closed")
    with pytest.raises(JaSocialError, match="already ended"):
        admin("season", "end", name)
    with pytest.raises(JaSocialError, match="several seasons"):
        admin("season", "purge", name, "--yes")


async def test_resending_finishes_a_session_whose_messages_kafka_lost(admin, team, db):
    path, prompts = await team.open()
    last = dict([prompts.popitem()])
    await team.answer(path, prompts)
    id_ = (await team.until(path, lambda session: session["judged"] == PROMPTS - 1))["id"]
    # As after restoring a backup that was taken before the aggregator heard of them.
    db.verdicts.delete_many({"session": id_})
    for collection in (db.progress, db.decks):
        collection.delete_one({"_id": id_})
    await team.answer(path, last)

    admin("resend")

    assert (await team.report(path))["grade"]["mails"] == CELLS
