import asyncio
import json
import re

import httpx
from aiokafka import AIOKafkaProducer

from benchmarks.chaos.compression import CODECS, compress_topics
from jasocial.bank.scenario import Bank
from tests.e2e.services.team import (
    CELLS,
    PROMPTS,
    eventually,
    grade_without_platform,
    mail_for,
    refusal,
)

WORKERS = ("dispenser", "judge", "aggregator")


def get(service, path):
    return httpx.get(service.url + path, trust_env=False, verify=False, timeout=30)


async def test_outputs_accepted_while_kafka_is_down_outlive_the_gateway_that_took_them(
    stack, team, twin, season, secret
):
    path, prompts = await team.open()
    gateway = stack.services["gateway"][0]
    stack.kafka.kill()
    try:
        await team.answer(path, prompts)
        waiting = await team.until(path, lambda session: "Kafka" in (session["detail"] or ""))
        assert (waiting["state"], waiting["answered"]) == ("judging", PROMPTS)
        assert get(stack.services["judge"][0], "/readyz").json() == {"kafka": False}
        gateway.kill()
        gateway.start()
        assert (await team.ask_to_open()).json()["state"] == "dealing"
    finally:
        stack.kafka.start()
        gateway.start()

    report = await twin.report(path)
    assert report["grade"] == grade_without_platform(season, secret, mail_for, report["alias"])


async def test_while_mongodb_is_down_the_gateway_says_when_to_retry_and_nothing_is_lost(
    stack, team, season, secret
):
    path, prompts = await team.open()
    last = dict([prompts.popitem()])
    await team.answer(path, prompts)
    stack.mongodb.kill()
    try:
        for response in await asyncio.gather(team.submit(path, last), team.get("/v1/leaderboard")):
            assert refusal(response) == (503, "database_down")
            assert int(response.headers["Retry-After"]) > 0
        assert [(await team.get(probe)).status_code for probe in ("/healthz", "/readyz")] == [
            200,
            503,
        ]
    finally:
        stack.mongodb.start()

    assert (await team.until(path, lambda session: True))["answered"] == PROMPTS - 1
    await team.answer(path, last)
    report = await team.report(path)
    assert report["grade"] == grade_without_platform(season, secret, mail_for, report["alias"])


async def test_killing_the_judge_and_the_aggregator_in_mid_work_loses_nothing(
    stack, new_season, new_team, secret
):
    # More prompts than a judge takes in two batches.
    season = new_season(Bank.public(), real_per_cell=2)
    team = await new_team(season)
    path, prompts = await team.open()
    await team.answer(path, prompts)
    await team.until(path, lambda session: session["judged"] > 0)

    victims = [stack.services[kind][0] for kind in ("judge", "aggregator")]
    for step in ("kill", "start"):
        await asyncio.gather(*(asyncio.to_thread(getattr(victim, step)) for victim in victims))

    report = await team.report(path)
    expected = grade_without_platform(season, secret, mail_for, report["alias"], of=Bank.public())
    assert report["grade"] == expected


async def test_every_service_has_health_metrics_and_json_logs_that_name_the_session(stack, team):
    report = await team.take_part()

    for kind in ("gateway", *WORKERS):
        service = stack.services[kind][0]
        assert [get(service, probe).status_code for probe in ("/healthz", "/readyz")] == [200, 200]

        async def has_no_lag(service=service):
            lags = re.findall(
                r"^jasocial_consumer_lag{.*} (.*)$", get(service, "/metrics").text, re.M
            )
            return set(lags) == {"0.0"}

        await eventually(has_no_lag)
        lines = [json.loads(line) for line in service.log.read_text().splitlines()]
        assert any(line["session"] == report["session"] for line in lines)
        assert team.token not in str(lines) and "佐藤先生" not in str(lines)


def test_a_service_stops_cleanly_on_sigterm(stack):
    service = stack.add("dispenser")
    stack.remove(service)

    lines = [json.loads(line) for line in service.log.read_text().splitlines()]
    assert lines[-1]["message"] == "stopped"
    assert {line["level"] for line in lines} == {"INFO"}


def test_openapi_has_examples_and_no_dangling_reference(stack):
    response = get(stack.services["gateway"][0], "/openapi.json")

    schemas = response.json()["components"]["schemas"]
    assert set(re.findall(r"#/components/schemas/([\w-]+)", response.text)) <= schemas.keys()
    assert schemas["NewSession"]["examples"] and schemas["Outputs"]["examples"]


async def test_compressed_topics_are_read_and_a_consumer_that_cannot_is_unready(
    stack, settings, team, tmp_path
):
    (tmp_path / "cramjam.py").write_text("raise ImportError('no codecs here')")
    try:
        for codec in CODECS:
            await compress_topics(settings, codec)
            assert (await team.take_part(codec))["grade"]["mails"] == CELLS
        # Its own prefix gives it its own group, on a topic of its own.
        prefix = {"JASOCIAL_KAFKA_PREFIX": settings.kafka_prefix + "bare."}
        bare = stack.add("dispenser", settings=prefix | {"PYTHONPATH": str(tmp_path)})
        own = settings.model_copy(update={"kafka_prefix": prefix["JASOCIAL_KAFKA_PREFIX"]})
        await compress_topics(own, "lz4")
        async with AIOKafkaProducer(bootstrap_servers=settings.kafka_servers) as producer:

            async def is_unready():
                await producer.send_and_wait(own.kafka_prefix + "sessions.opened", b"{}")
                return not get(bare, "/readyz").json()["kafka"]

            await eventually(is_unready)
        assert get(bare, "/healthz").status_code == 200
        stack.remove(bare)
    finally:
        await compress_topics(settings, "producer")


def test_the_apis_page_loads_nothing_from_elsewhere(stack):
    gateway = stack.services["gateway"][0]
    page = get(gateway, "/docs").text

    files = re.findall(r'(?:src|href)="([^"]+)"', page)
    assert any(file.endswith(".js") for file in files)
    assert all(file.startswith("/") and get(gateway, file).is_success for file in files)
    assert "://" not in page
