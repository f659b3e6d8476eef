"""Events that come twice, late, out of order or broken."""

import asyncio
import json
import os
import random
import secrets
import signal
from datetime import UTC, datetime

from aiokafka import AIOKafkaConsumer, TopicPartition

from benchmarks.chaos.answers import rambling
from jasocial.bank.deal import deal
from jasocial_aggregator.store import save_dead_letters
from jasocial_common.events import (
    EVENTS,
    DeadLetter,
    DeckKeyed,
    OutputSubmitted,
    SessionClosed,
    SessionOpened,
)
from jasocial_common.mongo import connect
from jasocial_judge.handlers import issue_verdict
from tests.e2e.services.team import (
    PROMPTS,
    bank,
    eventually,
    grade_without_platform,
    in_a_larger_season,
    judge,
    mail_for,
)


async def records_of(settings, session):
    """All that Kafka holds about a session."""
    async with AIOKafkaConsumer(bootstrap_servers=settings.kafka_servers) as consumer:
        partitions = [
            TopicPartition(settings.kafka_prefix + e.topic, n)
            for e in EVENTS
            for n in range(settings.kafka_partitions)
        ]
        consumer.assign(partitions)
        await consumer.seek_to_beginning()
        records = []
        for partition, end in (await consumer.end_offsets(partitions)).items():
            while await consumer.position(partition) < end:
                records += (await consumer.getmany(partition, timeout_ms=1000)).get(partition, [])
    return [
        (r.topic.removeprefix(settings.kafka_prefix), r.value, r.key)
        for r in records
        if r.key.startswith(session.encode())
    ]


def dead_letters(admin):
    return [json.loads(line) for line in admin("dead-letter", "list", "--json").splitlines()]


async def test_every_event_again_in_a_shuffled_order_changes_no_grade(team, settings, send, db):
    report = await team.take_part("first")
    records = await records_of(settings, report["session"])
    assert len({topic for topic, _, _ in records}) == 6
    for topic, value, _ in records:
        if topic in ("prompts.dealt", "outputs.submitted"):
            assert not any(word in value for word in (b'"real"', b'"example"', b'"slot"'))

    random.Random(1).shuffle(records)
    await asyncio.gather(*(send(*record) for record in records))
    await team.take_part("second")

    assert await team.report(f"/v1/sessions/{report['session']}") == report
    assert db.verdicts.count_documents({"session": report["session"]}) == PROMPTS
    assert (await team.leaderboard())["total"] == 2


@in_a_larger_season
async def test_a_session_that_takes_long_moves_to_a_queue_apart_and_long_reasoning_does_not(
    team, season, secret, settings
):
    async def has_moved(session):
        return "outputs.submitted.long" in {r[0] for r in await records_of(settings, session)}

    path, prompts = await team.open()
    texts = {}
    for id_, prompt in prompts.items():
        texts[prompt] = rambling(prompt, 200, nouns=12)
        await team.submit(path, {id_: texts[prompt]})
        session = await team.until(path, lambda session: session["judged"] == len(texts))
        if await has_moved(session["id"]):
            break
    assert 1 < len(texts) < len(prompts)

    def answer(prompt):
        return texts.get(prompt, mail_for(prompt))

    await team.answer(path, prompts, answer)
    thought = "<think>" + "宛先を確かめる。" * 1000 + "</think>"
    other = await team.take_part("other", lambda prompt: thought + mail_for(prompt))

    assert not await has_moved(other["session"])
    report = await team.report(path)
    assert report["grade"] == grade_without_platform(season, secret, answer, report["alias"])


async def test_the_deck_the_verdicts_or_the_closing_may_come_last(team, season, secret, send, db):
    for last in range(3):
        session = f"{secret[:20]}{last}"
        cards = deal(season, bank(), secret=secret, session=session)
        outputs = [
            OutputSubmitted(
                session=session,
                prompt=c.key.prompt_id,
                judge=season.judge,
                text=mail_for(c.scenario.situation),
                **dict(c.scenario),
            )
            for c in cards
        ]
        closing = SessionClosed(
            session=session,
            season=season.id,
            owner="o",
            model=session,
            attempts=1,
            closed=datetime.now(UTC),
            answered=[o.prompt for o in outputs],
        )
        parts = [
            ([DeckKeyed(session=session, keys=[card.key for card in cards])], db.decks, {}),
            (
                [issue_verdict(judge(), output) for output in outputs],
                db.progress,
                {f"judged.{season.judge}": {"$size": PROMPTS}},
            ),
            ([closing], db.progress, {"closing": {"$exists": True}}),
        ]
        parts.append(parts.pop(last))
        for events, collection, stored in parts:
            assert not db.grades.find_one({"session": session})
            await asyncio.gather(*(send(e.topic, e.model_dump_json().encode()) for e in events * 2))
            await eventually(
                lambda c=collection, s=stored, id_=session: asyncio.to_thread(
                    c.find_one, {"_id": id_, **s}
                )
            )

    board = await team.until(
        f"/v1/leaderboard?season={season.id}", lambda board: board["total"] == 3
    )
    expected = grade_without_platform(season, secret, mail_for, "")
    for entry in board["entries"]:
        assert entry == expected | {"alias": entry["alias"], "rank": 1, "tied": True, "attempts": 1}


async def test_a_judge_that_gives_up_on_another_judges_output_stalls_nothing(settings):
    payload = json.dumps({"judge": "ab", "role_pair": "guest_to_host"}).encode()
    session = secrets.token_hex(12)
    letters = [
        DeadLetter(
            id=secrets.token_hex(8), session=session, prompt=prompt, source="outputs.submitted",
            service=service, reason="unknown label", key=b"", payload=payload,
        )
        for prompt, service in (("01", "judge-cd"), ("02", "judge-ab"))
    ]  # fmt: skip
    with connect(settings) as db:
        await save_dead_letters(db, letters)
        progress = await db.progress.find_one({"_id": session})
        await db.dead_letters.delete_many({"session": session})

    assert [loss["prompt"] for loss in progress["lost"]] == ["02"]


async def test_garbage_on_every_topic_becomes_dead_letters_and_harms_no_session(
    team, season, secret, send, admin
):
    before = len(dead_letters(admin))
    path, prompts = await team.open()
    garbage = [
        None,
        b"\xff\x00",
        b"[" * 100_000,
        b'{"session": "$gt"}',
        b'{"session": "\\ud800"}',
        b"x" * 1_000_000,
    ]
    unknown_season = SessionOpened(session="ab", season="cd").model_dump_json().encode()

    await asyncio.gather(
        team.answer(path, prompts),
        send("sessions.opened", unknown_season),
        *(
            send(event.topic, value, headers=[("reply_to", b"\xff")])
            for event in EVENTS
            for value in garbage
        ),
    )

    report = await team.report(path)
    assert report["grade"] == grade_without_platform(season, secret, mail_for, report["alias"])
    await team.until(
        path, lambda _: len(dead_letters(admin)) == before + len(EVENTS) * len(garbage) + 1
    )
    assert any("no season 'cd'" in letter["reason"] for letter in dead_letters(admin))


async def test_a_session_whose_message_died_is_stalled_until_it_is_replayed(
    team, season, secret, admin, db
):
    hidden = db.secrets.find_one_and_delete({"_id": season.id})
    id_ = (await team.ask_to_open()).json()["id"]
    path = f"/v1/sessions/{id_}"

    stalled = await team.until(path, lambda session: session["state"] == "stalled")
    assert "sessions.opened" in stalled["detail"]
    (letter,) = (letter for letter in dead_letters(admin) if letter["session"] == id_)
    assert "secret" in letter["reason"]

    db.secrets.insert_one(hidden)
    admin("dead-letter", "replay", letter["id"])
    await team.until(path, lambda session: session["state"] == "open")
    assert letter not in dead_letters(admin)


async def test_a_grade_that_fails_on_the_last_verdict_stalls_the_session_until_it_is_replayed(
    team, stack, admin, db
):
    path, prompts = await team.open()
    id_ = path.rpartition("/")[2]
    deck = await eventually(lambda: asyncio.to_thread(db.decks.find_one, {"_id": id_}))
    db.decks.update_one({"_id": id_}, {"$set": {"version": 2}})
    (replica,) = stack.services["judge"]
    # Paused, so that the verdicts come after the closing.
    os.kill(replica.pid, signal.SIGSTOP)
    try:
        await team.answer(path, prompts)
        await team.until(path, lambda _: db.progress.find_one({"_id": id_}))
    finally:
        os.kill(replica.pid, signal.SIGCONT)

    stalled = await team.until(path, lambda session: session["state"] == "stalled")
    assert stalled["judged"] == PROMPTS and "verdicts.issued" in stalled["detail"]

    db.decks.replace_one({"_id": id_}, deck)
    admin("dead-letter", "replay", *(e["id"] for e in dead_letters(admin) if e["session"] == id_))
    await team.report(path)


async def test_a_session_waits_for_its_own_judge_and_stalls_on_a_lost_verdict(
    new_season, new_team, other_judge, stack, send, team
):
    season = new_season(judge=other_judge)
    early = await new_team(season)
    path, prompts = await early.open()
    await early.answer(path, prompts)

    waiting = await early.until(path, lambda session: session["detail"])
    assert (waiting["state"], waiting["judged"]) == ("judging", 0)
    assert f"judge {season.judge} is not running" in waiting["detail"]
    later_version = {"version": 2, "session": waiting["id"], "prompt": next(iter(prompts))}
    await send("verdicts.issued", json.dumps(later_version).encode())
    assert (
        "no fault of the model"
        in (await early.until(path, lambda s: s["state"] == "stalled"))["detail"]
    )

    replica = stack.add("judge", settings={"JASOCIAL_JUDGE": str(other_judge)})
    try:
        assert (await early.report(path))["grade"]["judge"] == season.judge
        assert (await team.take_part())["grade"]["judge"] == judge().id != season.judge
    finally:
        stack.remove(replica)
