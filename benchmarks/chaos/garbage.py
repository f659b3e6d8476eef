"""Records that no service can take, on every topic."""

import asyncio
import random
from functools import partial

from aiokafka import AIOKafkaProducer

from jasocial_common.events import EVENTS, SessionOpened
from jasocial_common.outage import persist
from jasocial_common.settings import Settings


async def publish_garbage(settings: Settings, rng: random.Random) -> int:
    """Says how many records it sent."""
    event = SessionOpened(session="ab", season="cd").model_dump_json().encode()
    values = [
        None,
        rng.randbytes(rng.randint(1, 500_000)),
        event[: rng.randrange(1, len(event))],
        event.replace(b'"version":1', b'"version":2'),
        b"[" * 100_000,
        b'{"session": {"$gt": ""}}',
        b'{"session": "\\ud800"}',
    ]
    topics = [settings.kafka_prefix + kind.topic for kind in EVENTS]
    # Idempotent, so that the count of dead letters can be held to the count of records.
    producer = AIOKafkaProducer(bootstrap_servers=settings.kafka_servers, enable_idempotence=True)
    async with producer:
        for topic in topics:
            await persist(partial(producer.partitions_for, topic))
        receipts = [
            await producer.send(topic, value, rng.randbytes(8), headers=[("trace", b"\xff")])
            for topic in topics
            for value in values
        ]
        return len(await asyncio.gather(*receipts))
