"""Seasons as stored. The operator writes them; their secrets and banks lie elsewhere."""

from typing import Literal

from pydantic import AwareDatetime

from jasocial.bank.season import Season, with_judge
from jasocial.errors import JaSocialError
from jasocial.record import Record
from jasocial_common.mongo import Database, Document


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
    secret_of: str | None = None
    """The first season that had its secret, if that is another. Release 0.1.0 left it null."""

    @property
    def split(self) -> str:
        """The same for all seasons that share a secret."""
        return self.secret_of or self.regrade_of or self.season.id

    @property
    def is_published(self) -> bool:
        """Whether its secret is the published one, which its id tells without the secret."""
        own = self.season
        return own == with_judge(own, judge=own.judge, false_alarms=own.false_alarms, labels=None)


class UnknownSeasonError(JaSocialError):
    """No season has this id or name."""


async def list_seasons(db: Database, which: Document | None = None) -> list[StoredSeason]:
    """Open ones first, then newest first. One with a published secret stands behind the others."""
    documents = db.seasons.find(which).sort("started", -1)
    seasons = [StoredSeason.model_validate(document) async for document in documents]
    return sorted(seasons, key=lambda stored: (not stored.open, stored.is_published))


async def seasons_called(db: Database, id_or_name: str) -> list[StoredSeason]:
    """One or more: the name of a season that has ended may be given again."""
    for field in ("_id", "name"):
        if seasons := await list_seasons(db, {field: id_or_name}):
            return seasons
    raise UnknownSeasonError(f"there is no season {id_or_name!r}")


async def find_season(db: Database, id_or_name: str) -> StoredSeason:
    """A name means the open season that has it, or else the newest."""
    return (await seasons_called(db, id_or_name))[0]
