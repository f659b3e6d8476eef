"""Seasons as stored. The operator writes them; their secrets and banks lie elsewhere."""

from typing import Literal

from pydantic import AwareDatetime

from jasocial.bank.season import Season
from jasocial.errors import JaSocialError
from jasocial.record import Record
from jasocial_common.mongo import Database


class StoredSeason(Record):
    """A season with the terms on which it is entered."""

    version: Literal[1] = 1
    """The format's version."""
    season: Season
    """The part that never changes."""
    name: str
    """A public label; may be empty."""
    started: AwareDatetime
    """When it was made."""
    open: bool
    """Whether it takes new sessions."""
    quota: int
    """Sessions for each key that has no quota of its own."""
    session_seconds: float
    """From a session's opening to its deadline."""
    regrade_of: str | None = None
    """The season whose outputs it grades with another judge."""


class UnknownSeasonError(JaSocialError):
    """No season has this id or name."""


async def list_seasons(db: Database) -> list[StoredSeason]:
    """Open ones first, then newest first."""
    documents = db.seasons.find().sort([("open", -1), ("started", -1)])
    return [StoredSeason.model_validate(document) async for document in documents]


async def find_season(db: Database, id_or_name: str) -> StoredSeason:
    document = await db.seasons.find_one({"_id": id_or_name}) or await db.seasons.find_one(
        {"name": id_or_name}, sort=[("started", -1)]
    )
    if document is None:
        raise UnknownSeasonError(f"there is no season {id_or_name!r}")
    return StoredSeason.model_validate(document)
