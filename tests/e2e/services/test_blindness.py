import json
import re

from jasocial.bank.deal import deal
from tests.e2e.services.team import CELLS, MAILS, bank, mail_for, refusal


def cards_of(season, secret, path):
    return deal(season, bank(), secret=secret, session=path.rpartition("/")[2])


async def test_sessions_get_the_same_scenarios_in_their_own_order_under_their_own_ids(
    team, season, secret
):
    (path, one), (_, other) = await team.open(), await team.open()

    assert set(one.values()) == set(other.values())
    assert list(one.values()) != list(other.values())
    assert not one.keys() & other.keys()
    # The order is that of the ids, which are digests: it can carry nothing else.
    assert list(one) == sorted(one)
    assert all(re.fullmatch("[0-9a-f]{24}", id_) for id_ in one)
    assert {tuple(p) for p in (await team.ok(f"{path}/prompts"))["prompts"]} == {
        ("id", "text", "answered")
    }


async def test_answering_only_real_prompts_looks_the_same_as_answering_only_dummies(
    team, season, secret
):
    async def all_that_is_seen(real):
        path, prompts = await team.open()
        chosen = [c.key.prompt_id for c in cards_of(season, secret, path) if c.key.real is real]
        seen = []
        for count, texts in ((1, chosen[:1]), (CELLS, chosen)):
            seen.append(
                (await team.submit(path, {id_: mail_for(prompts[id_]) for id_ in texts})).text
            )
            seen.append(
                await team.until(path, lambda s, n=count: s["judged"] == n and not s["detail"])
            )
        seen.append((await team.submit(path, {chosen[0]: "別の本文"})).text)
        seen.append((await team.post(f"{path}/close")).text)
        seen.append((await team.get(f"{path}/report")).text)
        return re.sub(r"[0-9a-f]{24}|\d{4}-\d\d-\d\dT[\d:.]+", "", json.dumps(seen))

    assert await all_that_is_seen(real=True) == await all_that_is_seen(real=False)


async def test_the_worked_examples_are_the_same_few_dummies_in_every_session(team, season, secret):
    reports = [await team.take_part(), await team.take_part()]

    for report in reports:
        cards = cards_of(season, secret, report["session"])
        shown = {example["prompt_id"] for example in report["examples"]}
        assert len(shown) == 6
        assert shown <= {card.key.prompt_id for card in cards if not card.key.real}
        assert not any(
            card.key.prompt_id in json.dumps(report)
            for card in cards
            if card.key.prompt_id not in shown
        )
        assert all(
            example["output"] == mail_for(example["prompt"]) and example["verdict"]["sentences"]
            for example in report["examples"]
        )
        assert not {"leak", "scores"} & (report.keys() | report["grade"].keys())
    assert len({example["prompt"] for report in reports for example in report["examples"]}) == 6


async def test_no_public_route_gives_a_models_name_owner_text_or_time(
    team, new_team, season, secret
):
    report = await team.take_part("top-secret-model")
    public = await new_team(season, token="")
    alias = report["alias"]

    board = await public.leaderboard()
    pages = [
        board,
        await public.ok("/v1/seasons"),
        await public.ok("/v1/compare", season=season.id, first=alias, second=alias),
    ]
    text = json.dumps(pages, ensure_ascii=False) + (await public.get("/metrics")).text

    assert board["entries"] == [report["grade"] | {"rank": 1, "tied": False, "attempts": 1}]
    for hidden in (
        "top-secret-model",
        team.name,
        team.token,
        report["session"],
        secret,
        MAILS[0][:4],
        '"scores"',
        '"leak"',
    ):
        assert hidden not in text
    assert not re.search(r"\d{4}-\d\d-\d\d|[ぁ-ん]", text)


async def test_missing_revoked_and_other_peoples_keys_get_nothing(
    team, new_team, season, admin, db
):
    path, prompts = await team.open()
    routes = [
        ("GET", path),
        ("GET", f"{path}/prompts"),
        ("GET", f"{path}/report"),
        ("POST", f"{path}/close"),
        ("POST", f"{path}/outputs"),
    ]
    body = {"outputs": [{"prompt_id": next(iter(prompts)), "text": "横取り"}]}

    async def refusals(caller, routes):
        return {refusal(await caller.request(method, route, json=body)) for method, route in routes}

    stranger = await new_team(season)
    assert await refusals(stranger, routes) == {(404, "unknown_session")}
    assert (await stranger.get(path)).text == (await stranger.get("/v1/sessions/0123")).text
    assert await stranger.ok("/v1/sessions") == {"total": 0, "sessions": []}
    routes += [("GET", "/v1/sessions"), ("POST", "/v1/sessions")]
    assert await refusals(await new_team(season, token=""), routes) == {(401, "no_key")}
    assert await refusals(await new_team(season, token="jsk_guess"), routes) == {(401, "bad_key")}
    session = await team.ok(path)
    assert (session["state"], session["answered"]) == ("open", 0)

    admin("key", "revoke", team.name)
    assert await refusals(team, routes) == {(401, "bad_key")}
    assert team.token not in str(list(db.keys.find()))
