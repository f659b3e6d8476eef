"""FastStream on Kafka, set up so that no message is lost."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Iterable, Sequence
from dataclasses import replace
from typing import Any

from aiokafka import ConsumerRecord
from aiokafka.errors import KafkaConnectionError, KafkaError
from faststream import AckPolicy
from faststream.kafka import KafkaBroker
from faststream.message import StreamMessage

from jasocial_common import cluster, metrics
from jasocial_common.events import Event
from jasocial_common.intake import Intake, Kind
from jasocial_common.logs import log
from jasocial_common.outage import persist
from jasocial_common.polling import Polling
from jasocial_common.settings import Settings

# The least that brokers allow: a killed replica's partitions wait this long for another.
SESSION_TIMEOUT_MS = 6000
HEARTBEAT_MS = 1000
# FastStream sleeps this long after an empty poll, so it bounds the delay that a hop adds.
POLL_MS = 100
REQUEST_TIMEOUT_MS = 10_000
# A batch that is not done by then is left uncommitted, for another replica.
STOP_SECONDS = 5


class Bus:
    """One service's subscriptions, and its way to publish."""

    def __init__(self, settings: Settings, service: str) -> None:
        self.settings = settings
        self.service = service
        self._servers = cluster.servers(settings)
        self._security = cluster.security(settings)
        self._intakes: list[Intake[Any]] = []
        self._broker: KafkaBroker | None = None
        self._subscribers: dict[type[Event], Any] = {}
        self.connected = False

    def subscribe(
        self, event: type[Kind], handler: Callable[[list[Kind]], Awaitable[None]], *, batch: int
    ) -> None:
        """The handler gets up to `batch` events at a time, and must be idempotent."""
        self._intakes.append(Intake(self.service, event, handler, self.publish, batch))

    async def publish(self, events: Sequence[Event]) -> None:
        await self.send((e.topic, e.partition_key.encode(), e.model_dump_json()) for e in events)

    async def send(self, messages: Iterable[tuple[str, bytes, str | bytes]]) -> None:
        """Send (topic, key, value) triples together, and wait until Kafka holds them all."""
        if (broker := self._broker) is None:
            raise KafkaConnectionError("not connected yet")
        topics, receipts = [], []
        try:
            for topic, key, value in messages:
                name = self.settings.kafka_prefix + topic
                receipts.append(await broker.publish(value, name, key=key, no_confirm=True))
                topics.append(topic)
        finally:
            await asyncio.gather(*receipts)
        for topic in topics:
            metrics.PUBLISHED.labels(topic).inc()

    async def run(self) -> None:
        """Connect, however long Kafka takes to come up, and consume until cancelled."""
        try:
            await persist(self.start)
            log.info("connected to Kafka")
            await asyncio.Event().wait()
        finally:
            await self.stop()

    async def start(self) -> None:
        # A start that failed half way has left consumers behind.
        await self.stop()
        await cluster.create_topics(self.settings)
        broker = KafkaBroker(
            self._servers,
            security=self._security,
            acks="all",
            # Handlers take duplicates anyway, and aiokafka's idempotent producer never times
            # out: it could not stop while Kafka is down.
            enable_idempotence=False,
            linger_ms=2,
            max_batch_size=256 * 1024,
            request_timeout_ms=REQUEST_TIMEOUT_MS,
            graceful_timeout=STOP_SECONDS,
            apply_types=False,
            logger=logging.getLogger("broker"),
        )
        for intake in self._intakes:
            subscriber = broker.subscriber(
                self.settings.kafka_prefix + intake.event.topic,
                group_id=cluster.group(self.settings, self.service, intake.event),
                ack_policy=AckPolicy(self.settings.ack_policy),
                # Used by ACK_FIRST alone, which would otherwise commit only every five seconds.
                auto_commit_interval_ms=POLL_MS,
                auto_offset_reset="earliest",
                session_timeout_ms=SESSION_TIMEOUT_MS,
                heartbeat_interval_ms=HEARTBEAT_MS,
                batch=True,
                max_records=intake.batch,
                batch_timeout_ms=POLL_MS,
                parser=_without_headers,
                decoder=_records,
                no_reply=True,
            )
            subscriber(intake.take)
            self._subscribers[intake.event] = subscriber
        await broker.connect()
        self._broker = broker
        await broker.start()
        for subscriber in self._subscribers.values():
            subscriber.consumer.getmany = Polling(subscriber.consumer.getmany)
        self.connected = True

    async def stop(self) -> None:
        self.connected = False
        if self._broker is not None:
            try:
                await asyncio.wait_for(self._broker.stop(), 2 * STOP_SECONDS)
            except Exception as error:
                log.warning("left Kafka without taking leave: %r", error)
            self._broker = None

    async def ping(self) -> None:
        if not self.connected:
            raise KafkaConnectionError("not connected yet")
        await self.check_consumers()
        async with cluster.admin(self.settings):
            pass

    async def check_consumers(self) -> None:
        """Fails while one can't read its topic, for want of a codec or a right."""
        for event, subscriber in self._subscribers.items() if self.connected else ():
            if failure := subscriber.consumer.getmany.failure:
                raise KafkaError(f"can't consume {event.topic}") from failure

    async def measure_lag(self) -> None:
        async def measure(event: type[Event], consumer: Any) -> None:
            partitions = list(consumer.assignment())
            ends = await consumer.end_offsets(partitions) if partitions else {}
            lag = sum([max(0, end - await consumer.position(p)) for p, end in ends.items()])
            group = cluster.group(self.settings, self.service, event)
            metrics.LAG.labels(event.topic, group).set(lag)

        if self.connected:
            async with asyncio.timeout(cluster.ASK_SECONDS):
                await asyncio.gather(
                    *(measure(event, s.consumer) for event, s in self._subscribers.items())
                )


async def _without_headers(
    records: Sequence[ConsumerRecord], parse: Callable[[Any], Awaitable[StreamMessage[Any]]]
) -> StreamMessage[Any]:
    """FastStream would skip a whole batch for one header that is not UTF-8. We use none."""
    return await parse(tuple(replace(record, headers=()) for record in records))


async def _records(message: StreamMessage[Any]) -> Any:
    """Undecoded, or one bad record would fail its whole batch."""
    return message.raw_message
