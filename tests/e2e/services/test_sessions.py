import asyncio

from jasocial.bank.season import PUBLISHED_SECRET
from jasocial.run import read_grade
from tests.command import jasocial, write_jsonl
from tests.e2e.services.team import (
    LARGER_PROMPTS,
    PROMPTS,
    Team,
    bank,
    grade_without_platform,
    in_a_larger_season,
    mail_for,
    refusal,
)


async def test_the_same_answers_get_the_same_grade_from_eval_and_the_platform(
    new_season, new_team, tmp_path
):
    rows = ({"prompt": s.situation, "answer": mail_for(s.situation)} for s in bank().scenarios)
    scenarios = (s.model_dump(mode="json") for s in bank().scenarios)
    files = ["--answers", write_jsonl(tmp_path / "answers.jsonl", rows)]
    files += ["--bank", write_jsonl(tmp_path / "bank.jsonl", scenarios)]
    done = jasocial("eval", *files, "--real", 1, "--dummy", 1, "--out", tmp_path / "run")
    assert done.code == 0, done.err
    embedded = read_grade(tmp_path / "run").grade.model_dump(mode="json")

    team = await new_team(new_season(secret=PUBLISHED_SECRET))
    report = await team.take_part()

    assert embedded["fitness"]["mean"] > 0
    assert report["grade"] == embedded | {"alias": report["alias"]}


async def test_a_session_counts_its_answers_and_the_first_answer_stands(team):
    path, prompts = await team.open()
    first, second, *_ = prompts

    assert (await team.submit(path, {first: "一"})).json() == {
        "accepted": 1,
        "answered": 1,
        "prompts": PROMPTS,
    }
    assert (await team.submit(path, {first: "一"})).json()["accepted"] == 0
    assert refusal(await team.submit(path, {second: "二", first: "三"})) == (
        409,
        "already_answered",
    )
    assert refusal(await team.get(f"{path}/report")) == (409, "not_graded")

    listed = (await team.ok(f"{path}/prompts"))["prompts"]
    assert [prompt["id"] for prompt in listed if prompt["answered"]] == [first]
    session = await team.until(path, lambda session: session["judged"] == 1)
    assert (session["state"], session["answered"], session["prompts"]) == ("open", 1, PROMPTS)


@in_a_larger_season
async def test_closing_early_is_harmless_twice_and_an_unanswered_prompt_scores_nothing(
    team, season, secret
):
    path, prompts = await team.open()
    skipped, text = prompts.popitem()
    await team.answer(path, prompts)

    for _ in range(2):
        assert (await team.post(f"{path}/close")).json()["state"] in ("judging", "graded")
    assert refusal(await team.submit(path, {skipped: "遅い"})) == (409, "session_closed")
    await team.answer(path, prompts)

    report = await team.report(path)
    answer = lambda prompt: None if prompt == text else mail_for(prompt)  # noqa: E731
    assert report["grade"] == grade_without_platform(season, secret, answer, report["alias"])


async def test_an_abandoned_session_ends_incomplete_at_its_deadline_and_replaces_no_grade(
    team, season, db
):
    report = await team.take_part()
    db.seasons.update_one({"_id": season.id}, {"$set": {"session_seconds": 1}})
    path = f"/v1/sessions/{(await team.ask_to_open()).json()['id']}"

    session = await team.until(path, lambda session: session["state"] == "incomplete")

    assert f"0 of {PROMPTS}" in session["detail"]
    assert refusal(await team.get(f"{path}/report")) == (409, "not_graded")
    assert [entry["alias"] for entry in (await team.leaderboard())["entries"]] == [report["alias"]]


@in_a_larger_season
async def test_the_leaderboard_shows_a_models_latest_grade_and_its_keys_attempts(team):
    good = await team.take_part("a")
    bad = await team.take_part("a", lambda _: "")
    other = await team.take_part("b")

    board = await team.leaderboard()
    assert good["grade"]["fitness"]["mean"] > bad["grade"]["fitness"]["mean"]
    assert [(e["alias"], e["rank"], e["attempts"]) for e in board["entries"]] == [
        (other["alias"], 1, 3),
        (bad["alias"], 2, 2),
    ]
    page = await team.leaderboard(limit=1, offset=1)
    assert (page["total"], page["entries"]) == (2, board["entries"][1:])
    comparison = await team.ok(
        "/v1/compare", season=team.season, first=other["alias"], second=bad["alias"]
    )
    assert comparison["overall"]["significant"] and comparison["overall"]["mean"] > 0
    own = await team.ok("/v1/sessions", limit=2)
    assert (own["total"], [session["id"] for session in own["sessions"]]) == (
        3,
        [other["session"], bad["session"]],
    )


async def test_a_team_sees_what_is_left_of_its_quota(new_team, season):
    team = await new_team(season, quota=3)
    await team.ask_to_open()

    quotas = (await team.ok("/v1/quota"))["quotas"]
    assert {"season": season.id, "quota": 3, "used": 1, "left": 2} in quotas


async def test_public_routes_limit_an_address_but_not_a_team_at_it(stack, team):
    strict = stack.add("gateway", settings={"JASOCIAL_PUBLIC_RATE": "2"})
    try:
        async with Team(strict.url, "", "", "") as visitor:
            # More than two fall in one minute, wherever it turns.
            answers = [await visitor.get("/v1/seasons") for _ in range(6)]
        refused = next(answer for answer in answers if not answer.is_success)
        assert refusal(refused) == (429, "too_many_requests") and refused.headers["Retry-After"]
        assert (await team.get(f"{strict.url}/v1/seasons")).status_code == 200
    finally:
        stack.remove(strict)


async def test_an_idempotency_key_opens_one_session_even_on_two_gateways(new_team, season):
    team = await new_team(season, quota=1)
    twin = await new_team(season, like=team)
    once = {"headers": {"Idempotency-Key": "once"}}

    responses = await asyncio.gather(*(each.ask_to_open(**once) for each in (team, twin) * 4))

    assert {response.status_code for response in responses} == {201}
    assert len({response.json()["id"] for response in responses}) == 1
    assert refusal(await team.ask_to_open("another", **once)) == (422, "idempotency_key_reused")


async def test_two_gateways_racing_on_one_quota_let_only_one_through(new_team, season):
    team = await new_team(season, quota=1)
    twin = await new_team(season, like=team)

    responses = await asyncio.gather(*(each.ask_to_open() for each in (team, twin) * 6))

    assert sorted(response.status_code for response in responses) == [201] + [403] * 11
    assert (await team.ok("/v1/sessions"))["total"] == 1


async def test_two_gateways_racing_on_one_prompt_let_only_one_through(team, twin, db):
    path, prompts = await team.open()
    winners = {}
    for prompt in list(prompts)[:15]:
        responses = await asyncio.gather(
            team.submit(path, {prompt: "甲"}), twin.submit(path, {prompt: "乙"})
        )
        assert sorted(response.status_code for response in responses) == [202, 409]
        winners[prompt] = "甲" if responses[0].is_success else "乙"

    session = (await team.post(f"{path}/close")).json()["id"]
    await team.until(
        path,
        lambda _: (
            db.progress.find_one({"_id": session, "closing": {"$exists": True}})
            and db.outputs.count_documents({"session": session}) == 15
        ),
    )
    assert {o["prompt"]: o["text"] for o in db.outputs.find({"session": session})} == winners


@in_a_larger_season
async def test_an_output_acknowledged_while_another_gateway_closes_the_session_still_counts(
    team, twin, season, secret
):
    # The close starts later each time, so that either may win.
    for delay in (0, 0.005, 0.05):
        path, prompts = await team.open()
        last, text = prompts.popitem()
        await team.answer(path, prompts)

        async def close(delay=delay, path=path):
            await asyncio.sleep(delay)
            return await twin.post(f"{path}/close")

        response, _ = await asyncio.gather(team.submit(path, {last: mail_for(text)}), close())

        report = await team.report(path)
        session = await team.ok(path)
        answered = LARGER_PROMPTS - {202: 0, 409: 1}[response.status_code]
        assert session["answered"] == session["judged"] == answered
        lost = None if response.is_success else text
        answer = lambda prompt, lost=lost: None if prompt == lost else mail_for(prompt)  # noqa: E731
        assert report["grade"] == grade_without_platform(season, secret, answer, report["alias"])
