import json
import select
import socket
from contextlib import ExitStack

import pytest

from jasocial_common.api import MAX_OUTPUT_BYTES, MAX_REQUEST_BYTES
from jasocial_gateway.body import MAX_HELD_BYTES
from tests.e2e.services.team import eventually, grade_without_platform, mail_for, refusal


def outputs(*pairs):
    return json.dumps(
        {"outputs": [{"prompt_id": id_, "text": text} for id_, text in pairs]}
    ).encode()


async def test_a_bad_body_gets_a_4xx_that_names_the_cause_and_stores_nothing(team, db):
    path, prompts = await team.open()
    first, second, *_ = prompts
    good = (first, "よい本文")
    cases = [
        (b"", 422, "Invalid JSON"),
        (b'{"outputs": [', 422, "Invalid JSON"),
        (b"[]", 422, "object"),
        (b"{}", 422, "outputs is missing"),
        (outputs(), 422, "at least 1"),
        (outputs(good, (second, None)), 422, "outputs.1.text"),
        (outputs(good, (second, "a\ud800b")), 422, "Invalid JSON"),
        (outputs(good).replace(b"\\u3088", "よ".encode("cp932")), 422, "Invalid JSON"),
        (outputs(good, (second, "あ" * (MAX_OUTPUT_BYTES // 3 + 1))), 422, str(MAX_OUTPUT_BYTES)),
        (outputs(good, (second, "\0" * (MAX_OUTPUT_BYTES // 6 + 1))), 422, str(MAX_OUTPUT_BYTES)),
        (outputs(*[good] * 1001), 422, "1000"),
        (outputs(good, ("$where.\0", "x")), 422, "no prompt"),
        (outputs(good, (first, "別の本文")), 409, "two texts"),
        (b'{"outputs": ' + b"[" * 5000, 422, "recursion"),
        (b"[" * MAX_REQUEST_BYTES, 422, "JSON values"),
        (b'{"outputs": [' + b"{}," * 2_000_000 + b"{}]}", 422, "JSON values"),
        (b'{"outputs": ' + b"9" * 1_000_000 + b"}", 422, "Invalid JSON"),
        (b" " * (MAX_REQUEST_BYTES + 1), 413, str(MAX_REQUEST_BYTES)),
    ]
    for body, status, cause in cases:
        response = await team.post(f"{path}/outputs", content=body)
        assert refusal(response)[0] == status, body[:80]
        assert cause in response.json()["detail"]
        assert len(response.content) < 1000

    session = await team.ok(path)
    assert session["answered"] == db.outputs.count_documents({"session": session["id"]}) == 0


@pytest.mark.parametrize(
    ("path", "with_key", "status"),
    [("sessions", True, 413), ("sessions", False, 401), ("seasons", False, 405)],
)
async def test_an_endless_body_is_refused_and_cut_off(team, path, with_key, status):
    key = f"Authorization: Bearer {team.token}\r\n" if with_key else ""
    chunk = b"10000\r\n" + b" " * 0x10000 + b"\r\n"
    with socket.create_connection((team.base_url.host, team.base_url.port), timeout=30) as line:
        line.sendall(
            f"POST /v1/{path} HTTP/1.1\r\nHost: x\r\n{key}Transfer-Encoding: chunked\r\n\r\n".encode()
        )
        line.sendall(chunk * (MAX_REQUEST_BYTES // 0x10000 + 1))

        assert line.recv(12) == b"HTTP/1.1 %d" % status
        with pytest.raises(ConnectionError):
            for _ in range(10_000):
                line.sendall(chunk)


async def test_half_sent_bodies_of_one_key_fill_no_more_than_its_share(team, new_team, season):
    head = f"POST /v1/sessions HTTP/1.1\r\nHost: x\r\nAuthorization: Bearer {team.token}\r\nContent-Length: {MAX_REQUEST_BYTES}\r\n\r\n"
    with ExitStack() as connections:
        lines = [
            connections.enter_context(
                socket.create_connection((team.base_url.host, team.base_url.port), timeout=30)
            )
            for _ in range(MAX_HELD_BYTES // MAX_REQUEST_BYTES + 1)
        ]
        for line in lines:
            line.sendall(head.encode() + b" " * (MAX_REQUEST_BYTES - 1))

        (refused,), _, _ = select.select(lines, [], [], 30)
        assert refused.recv(12) == b"HTTP/1.1 429"
        assert (await (await new_team(season)).ask_to_open()).status_code == 201

    async def has_room_again():
        return (
            await team.post("/v1/sessions", content=b" " * MAX_REQUEST_BYTES)
        ).status_code == 422

    await eventually(has_room_again)


async def test_odd_names_paths_and_queries_never_give_a_500(team):
    for model in ("", " ", "a\0b", "a\ud800", "\x1b[2J", "x" * 201, 7, None, {"$gt": ""}):
        assert (
            refusal(await team.post("/v1/sessions", content=json.dumps({"model": model})))[0] == 422
        )
    for season in ("\0", "$gt", "なし"):
        assert refusal(await team.post("/v1/sessions", json={"model": "m", "season": season})) == (
            404,
            "unknown_season",
        )
    for target in (
        "/v1/sessions/%00", "/v1/sessions/%ED%A0%80/prompts", "/v1/sessions/$ne/report", "/v1/nothing",
        "/v1/leaderboard?season=%00", "/v1/leaderboard?season=%ED%A0%80", "/v1/compare?first=%00&second=%FF",
    ):  # fmt: skip
        assert refusal(await team.get(target))[0] == 404, target
    for target in (
        "/v1/leaderboard?limit=0",
        "/v1/seasons?limit=x",
        f"/v1/sessions?offset={10**30}",
        "/v1/compare",
    ):
        assert refusal(await team.get(target))[0] == 422, target
    for target, allowed in (("/v1/sessions", "GET, POST"), ("/openapi.json", "GET")):
        response = await team.delete(target)
        assert refusal(response)[0] == 405 and allowed in response.headers["Allow"]
    assert (
        refusal(await team.get("/v1/sessions", headers={"Authorization": b"Bearer \xff\xfe"}))[0]
        == 401
    )
    assert (await team.leaderboard(offset=10**9))["entries"] == []
    assert (await team.ok("/v1/sessions"))["total"] == 0


async def test_the_oddest_and_largest_outputs_within_the_limits_are_graded(team, season, secret):
    path, prompts = await team.open("$model.名前　7B")
    odd = [
        "", "\0", "本文\0です。", "$claims", '\\"' * 50_000, '{"a": [1, 2]},' * 10_000, "\0" * (MAX_OUTPUT_BYTES // 6),
        "x" * MAX_OUTPUT_BYTES, "おっしゃられました。" * (MAX_OUTPUT_BYTES // 30), "<think>" + "考" * 87_000 + "</think>ありがとう。",
    ]  # fmt: skip
    texts = dict(zip(prompts.values(), odd, strict=False))

    def answer(prompt):
        return texts.get(prompt, mail_for(prompt))

    await team.answer(path, prompts, answer)

    report = await team.report(path)
    assert report["model"] == "$model.名前　7B"
    assert report["grade"] == grade_without_platform(season, secret, answer, report["alias"])


async def test_a_key_that_asks_too_often_gets_429_from_every_gateway_and_stores_nothing(
    new_team, season, team, db
):
    hasty = await new_team(season, rate=2, quota=100)
    twin = await new_team(season, like=hasty)

    responses = [await each.ask_to_open() for each in (hasty, twin) * 4]

    # The requests may straddle the end of a minute.
    refused = [response for response in responses if not response.is_success]
    assert len(refused) >= 4
    assert {refusal(response) for response in refused} == {(429, "too_many_requests")}
    assert all(1 <= int(response.headers["Retry-After"]) <= 60 for response in refused)
    assert db.sessions.count_documents({"owner": hasty.name}) == len(responses) - len(refused)
    assert (await team.ask_to_open()).status_code == 201
