"""Holding what the platform stored and served against what the teams were promised."""

import asyncio
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field

from aiokafka import AIOKafkaConsumer, TopicPartition

from benchmarks.chaos.answers import Reference
from benchmarks.chaos.teams import STUCK_SECONDS, Ledger
from jasocial.grading.mark import Mark
from jasocial_common.events import Event
from jasocial_common.mongo import Database
from jasocial_common.settings import Settings

LOST = "acknowledged outputs lost"
TWICE = "outputs, sessions or grades counted twice"
STUCK = "sessions stuck"
WRONG = "verdicts or grades unlike those made without the platform"


@dataclass
class Audit:
    faults: Counter[str] = field(
        default_factory=lambda: Counter(dict.fromkeys((LOST, TWICE, STUCK, WRONG), 0))
    )
    verdicts: int = 0
    dead_letters: int = 0


async def audit(
    db: Database, ledgers: Sequence[Ledger], reference: Reference, *, season: str, garbage: int
) -> Audit:
    # No session waits for the garbage, so its dead letters may still be on their way.
    with suppress(TimeoutError):
        async with asyncio.timeout(STUCK_SECONDS):
            while await db.dead_letters.count_documents({}) < garbage:
                await asyncio.sleep(0.2)
    found = Audit(
        verdicts=await db.verdicts.count_documents({}),
        dead_letters=await db.dead_letters.count_documents({}),
    )
    for ledger in ledgers:
        found.faults.update(await _audit_outputs(db, ledger, reference))
        found.faults.update(await _audit_grade(db, ledger, reference))
    # A retried request that opened a second session would leave one that no team knows.
    known = [ledger.session for ledger in ledgers]
    found.faults[TWICE] += await db.sessions.count_documents(
        {"_id": {"$nin": known}, "season": season}
    )
    board = await db.leaderboards.find_one({"_id": season}) or {}
    listed = Counter(place["result"] for place in board.get("places", []))
    found.faults[TWICE] += listed.total() - len(listed)
    graded = await db.grades.distinct("_id", {"grade.season": season})
    found.faults[STUCK] += len(set(graded) - set(listed))
    return found


async def _audit_outputs(db: Database, ledger: Ledger, reference: Reference) -> Counter[str]:
    own = {"session": ledger.session}
    texts = [(d["prompt"], d["text"]) async for d in db.outputs.find(own)]
    marks = [(d["prompt"], d["mark"]) async for d in db.verdicts.find(own, ["prompt", "mark"])]
    text_of, mark_of = dict(texts), dict(marks)
    faults: Counter[str] = Counter()
    faults[TWICE] += len(texts) - len(text_of) + len(marks) - len(mark_of)
    faults[TWICE] += max(0, ledger.accepted - len(ledger.acknowledged))
    for id_ in ledger.acknowledged:
        prompt = ledger.prompts[id_]
        sent = ledger.answers[prompt]
        if text_of.get(id_) != sent or id_ not in mark_of:
            faults[LOST] += 1
        elif Mark.model_validate_json(mark_of[id_]) != reference.mark(prompt, sent):
            faults[WRONG] += 1
    return faults


async def _audit_grade(db: Database, ledger: Ledger, reference: Reference) -> Counter[str]:
    if ledger.end is None or ledger.report is None:
        return Counter([STUCK])
    prompts = [ledger.prompts[id_] for id_ in ledger.acknowledged]
    expected = reference.grade({p: ledger.answers[p] for p in prompts}, ledger.report.alias)
    grades = await db.grades.count_documents({"session": ledger.session})
    return Counter(
        {
            WRONG: ledger.report.grade != expected,
            TWICE: grades > 1 or max(ledger.end.answered, ledger.end.judged) > len(prompts),
        }
    )


async def count_records(settings: Settings, event: type[Event]) -> int:
    """How many records a topic holds, repeats and garbage included."""
    topic = settings.kafka_prefix + event.topic
    partitions = [TopicPartition(topic, n) for n in range(settings.kafka_partitions)]
    async with AIOKafkaConsumer(bootstrap_servers=settings.kafka_servers) as consumer:
        ends: dict[TopicPartition, int] = await consumer.end_offsets(partitions)
    return sum(ends.values())
