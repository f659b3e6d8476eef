"""From raw Kafka records to a handler: each record is handled, or becomes a dead letter."""

import hashlib
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar

from aiokafka import ConsumerRecord
from pydantic import ValidationError

from jasocial.errors import describe
from jasocial_common import metrics
from jasocial_common.events import MAX_EVENT_BYTES, DeadLetter, Event, Subject
from jasocial_common.logs import log
from jasocial_common.outage import persist

Kind = TypeVar("Kind", bound=Event)
Publish = Callable[[Sequence[Event]], Awaitable[None]]

# Bounds on the rest of a dead letter, which must fit beside the largest event.
REASON_CHARACTERS = 500
KEY_BYTES = 256


@dataclass(frozen=True)
class Intake(Generic[Kind]):
    """One service's reading of one topic."""

    service: str
    event: type[Kind]
    handler: Callable[[list[Kind]], Awaitable[None]]
    publish: Publish
    batch: int

    async def take(self, records: Sequence[ConsumerRecord]) -> None:
        """It returns only when the records' offsets may be committed."""
        with metrics.HANDLING.labels(self.event.topic).time():
            parsed = []
            for record in records:
                try:
                    parsed.append((record, self.event.model_validate_json(record.value or b"")))
                except ValidationError as error:
                    await self._give_up(record, describe(error))
            if parsed:
                await self._handle(parsed)
        metrics.CONSUMED.labels(self.event.topic).inc(len(records))

    async def _handle(self, parsed: list[tuple[ConsumerRecord, Kind]]) -> None:
        try:
            await persist(lambda: self.handler([event for _, event in parsed]))
        except Exception as error:
            if len(parsed) == 1:
                await self._give_up(parsed[0][0], f"{type(error).__name__}: {error}")
                return
            # Handlers are idempotent, so the culprit can be found by trying each alone.
            for one in parsed:
                await self._handle([one])

    async def _give_up(self, record: ConsumerRecord, reason: str) -> None:
        payload: bytes = record.value or b""
        try:
            subject = Subject.model_validate_json(payload)
        except ValidationError:
            subject = Subject()
        place = f"{record.topic}/{record.partition}/{record.offset}/".encode()
        letter = DeadLetter(
            id=hashlib.sha256(place + payload).hexdigest()[:16],
            source=self.event.topic,
            service=self.service,
            reason=reason[:REASON_CHARACTERS].encode(errors="replace").decode(),
            key=(record.key or b"")[:KEY_BYTES],
            payload=payload if len(payload) <= MAX_EVENT_BYTES else None,
            **dict(subject),
        )
        await persist(lambda: self.publish([letter]))
        metrics.DEAD.labels(self.event.topic).inc()
        log.error("dead letter %s: %s", letter.id, letter.reason, extra={"session": letter.session})
