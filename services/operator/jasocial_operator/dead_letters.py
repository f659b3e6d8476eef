"""Listing dead letters, and giving them another try."""

from collections.abc import Sequence

from pydantic import AwareDatetime

from jasocial.errors import JaSocialError
from jasocial_common.bus import Bus
from jasocial_common.events import EVENTS, DeadLetter
from jasocial_common.mongo import Database
from jasocial_common.settings import Settings


class StoredLetter(DeadLetter):
    """A dead letter as the aggregator keeps it."""

    received: AwareDatetime
    """When it arrived."""


async def list_dead_letters(db: Database) -> list[StoredLetter]:
    """Those that have not been replayed, oldest first, without their payloads."""
    documents = db.dead_letters.find({"replayed": False}, {"payload": False}).sort("received")
    return [StoredLetter(**document, payload=None) async for document in documents]


async def replay_dead_letters(db: Database, settings: Settings, ids: Sequence[str]) -> int:
    """Publish each on its topic again, and say how many. One that fails again comes back anew."""
    known = {letter.id for letter in await list_dead_letters(db)}
    if unknown := [id_ for id_ in ids if id_ not in known]:
        raise JaSocialError(f"there is no dead letter {unknown[0]!r}")
    topics = {event.topic for event in EVENTS}
    bus = Bus(settings, "operator")
    replayed = 0
    try:
        await bus.start()
        for id_ in dict.fromkeys(ids):
            letter = DeadLetter.model_validate(await db.dead_letters.find_one({"_id": id_}))
            if letter.payload is not None and letter.source in topics:
                await bus.send([(letter.source, letter.key, letter.payload)])
                replayed += 1
            await db.dead_letters.update_one({"_id": id_}, {"$set": {"replayed": True}})
    finally:
        await bus.stop()
    return replayed
