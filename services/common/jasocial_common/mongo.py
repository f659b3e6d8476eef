"""The connection to MongoDB.

Motor is deprecated in favour of pymongo's own async client, so no other module imports it.
"""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from motor.motor_asyncio import AsyncIOMotorClient, AsyncIOMotorCollection, AsyncIOMotorDatabase
from pymongo import UpdateOne
from pymongo.errors import ConfigurationError

from jasocial.errors import JaSocialError
from jasocial_common.settings import PREFIX, Settings, unset

Document = dict[str, Any]
Database = AsyncIOMotorDatabase[Document]
Collection = AsyncIOMotorCollection[Document]

# A client should hear of an outage at once, and retry, rather than hang.
FIND_SERVER_MS = 1500
ANSWER_MS = 20_000


@contextmanager
def connect(settings: Settings) -> Iterator[Database]:
    """A database whose writes are on disk when they return. It connects on first use."""
    if settings.mongodb_uri is None:
        raise unset("mongodb_uri")
    try:
        client: AsyncIOMotorClient[Document] = AsyncIOMotorClient(
            settings.mongodb_uri.get_secret_value(),
            w="majority",
            journal=True,
            # Handlers write and then read what others wrote, which a secondary could miss.
            readPreference="primary",
            tz_aware=True,
            serverSelectionTimeoutMS=FIND_SERVER_MS,
            socketTimeoutMS=ANSWER_MS,
        )
    except (ConfigurationError, ValueError) as error:
        raise JaSocialError(f"{PREFIX}MONGODB_URI: {error}") from error
    try:
        yield client[settings.database]
    finally:
        client.close()


async def insert_new(collection: Collection, documents: Mapping[str, Document]) -> None:
    """Store documents by id in one round trip. Where one exists already, the first stands."""
    if documents:
        writes = [
            UpdateOne({"_id": id_}, {"$setOnInsert": document}, upsert=True)
            for id_, document in documents.items()
        ]
        await collection.bulk_write(writes, ordered=False)
