"""Today's services on the database and the events of release 0.1.0."""

import gzip
import json
import time
from pathlib import Path

import pytest
from bson import json_util
from pymongo import MongoClient

from jasocial.bank.scenario import Bank
from jasocial.card import judge_id
from jasocial_client.gateway import Gateway
from jasocial_common.events import EVENTS
from jasocial_common.seasons import list_seasons
from jasocial_common.settings import Settings
from jasocial_infra.first import Wish, start_first_seasons
from jasocial_infra.platform import Platform
from jasocial_operator.dead_letters import list_dead_letters
from jasocial_operator.regrade import regrade_season
from jasocial_operator.run import run
from jasocial_operator.seasons import end_season, start_season
from tests.command import jasocial, other_judge

HERE = Path(__file__).parent
FROZEN = json_util.loads(gzip.decompress((HERE / "database.json.gz").read_bytes()))
STORED = FROZEN["collections"]
PRIVATE, REGRADE = (season["_id"] for season in STORED["seasons"])


def holds(new, old):
    """Whether all of the old value is in the new one, which may have more fields."""
    if isinstance(old, dict):
        return all(holds(new[key], value) for key, value in old.items())
    if isinstance(old, list):
        return len(new) == len(old) and all(map(holds, new, old))
    return new == old


def until(probe):
    deadline = time.monotonic() + 90
    while not (found := probe()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.2)
    return found


def test_every_event_opens_whole():
    lines = map(json.loads, (HERE / "events.jsonl").read_text("utf-8").splitlines())
    frozen = {line["topic"]: line["value"] for line in lines}
    kinds = {event.topic: event for event in EVENTS}

    assert len(frozen) == 8
    for topic, value in frozen.items():
        event = kinds[topic].model_validate_json(json.dumps(value))
        assert holds(json.loads(event.model_dump_json()), value), topic


@pytest.fixture
def upgraded(kafka, mongodb, tmp_path, monkeypatch):
    platform = Platform(
        tmp_path, servers=(kafka, mongodb), settings={"JASOCIAL_KAFKA_PARTITIONS": "1"}
    )
    with MongoClient(mongodb.uri) as client:
        for name, documents in STORED.items():
            client[platform.settings.database][name].insert_many(documents)
        # The frozen session's day is long over, and this one must still be open.
        far = {"$set": {"deadline": STORED["sessions"][0]["deadline"].replace(year=9000)}}
        client[platform.settings.database].sessions.update_many({"closed": None}, far)
    for name, value in platform.environment.items():
        monkeypatch.setenv(name, value)
    with platform:
        yield platform


def test_an_upgrade_keeps_the_grades_and_one_command_carries_the_season_on(upgraded):
    settings = upgraded.settings
    start_first_seasons(settings, Wish(Bank.public(), 5, 3, stated=False), pytest.fail)
    with Gateway(upgraded.url, FROZEN["key"]) as gateway:
        assert [season.id for season in gateway.seasons()] == [PRIVATE, REGRADE]
        assert "is not running" in until(lambda: gateway.seasons()[0].detail)
        assert f"carry-on {PRIVATE}" in jasocial("admin", "season", "list").err
        assert len(run(settings, list_dead_letters)) == 1
        unfinished, *graded = gateway.sessions()
        assert (unfinished.state, unfinished.answered) == ("open", 1)
        assert len(gateway.prompts(unfinished.id)) == 96

        # The stored grades are blind too. The regrade kept no verdicts, so it shows less.
        until(lambda: all(gateway.report(s.id).grade.over_all_prompts == 96 for s in graded))
        report = gateway.report(graded[0].id)
        assert len(report.examples) == 6 and report.grade.by_layer["relation"].mails == 96
        assert (report.regrades[0].over_all_prompts, report.regrades[0].by_cell) == (0, {})
        aliases = [entry.alias for entry in gateway.leaderboard(REGRADE).entries]
        assert gateway.compare(*aliases, REGRADE).by_role_pair == {}
        assert len(gateway.compare(*aliases, PRIVATE).by_role_pair) == 6

        carried = jasocial("admin", "season", "carry-on", "private").out.strip()

        new, old = (next(s for s in gateway.seasons() if s.id == id_) for id_ in (carried, PRIVATE))
        assert (new.name, new.bank, new.judge, new.open) == ("private", old.bank, judge_id(), True)
        session = gateway.open_session("after")
        gateway.submit(session.id, {p.id: "承知しました。" for p in gateway.prompts(session.id)})
        assert (session.season, gateway.wait(session.id).state) == (carried, "graded")

        gateway.close_session(unfinished.id)
        served = {
            (entry.season, entry.alias): entry.model_dump(mode="json")
            for season in (PRIVATE, REGRADE)
            for entry in gateway.leaderboard(season).entries
        }
        for grade in (result["grade"] for result in STORED["grades"]):
            assert holds(served[grade["season"], grade["alias"]], grade)
        assert gateway.leaderboard(carried).entries[0].over_all_prompts == 96
        assert len(run(settings, regrade_season, PRIVATE).grades) == 2


def test_the_demo_follows_the_judge_and_never_comes_in_front(mongodb, tmp_path):
    shipped = Settings(mongodb_uri=mongodb.uri, database="first-seasons")
    other = shipped.model_copy(update={"judge": other_judge(tmp_path / "other")})
    told = []

    def open_after_start(settings, stated=False):
        start_first_seasons(settings, Wish(Bank.public(), 2, 1, stated), told.append)
        return [(s.name, s.season.judge) for s in run(settings, list_seasons) if s.open]

    assert open_after_start(shipped) == [("blind", judge_id()), ("demo", judge_id())]
    run(shipped, end_season, "blind")
    run(shipped, start_season, Bank.public("business"), name="own", real_per_cell="all")
    assert open_after_start(other) == [("own", judge_id()), ("demo", judge_id(other.judge))]
    assert open_after_start(shipped) == [("own", judge_id()), ("demo", judge_id())]
    run(shipped, end_season, "demo")
    assert open_after_start(other, stated=True) == [("own", judge_id())]
    assert len(told) == 1 and "season start" in told[0]
