"""API keys as stored. The operator writes them, and the gateway reads them."""

import hashlib
from typing import Literal

from pydantic import AwareDatetime

from jasocial.record import Record


class ApiKey(Record):
    """A participant. The token itself is never stored."""

    version: Literal[1] = 1
    """The format's version."""
    name: str
    """Its owner, unique on the platform."""
    digest: str
    """The token's SHA-256."""
    created: AwareDatetime
    """When it was made."""
    quota: int | None
    """Sessions a season; null for the season's own quota."""
    rate: int
    """Requests a minute."""
    revoked: bool = False
    """Whether it has been revoked."""


def digest(token: str) -> str:
    """Tokens are 256 random bits, so a fast hash without salt is enough."""
    return hashlib.sha256(token.encode()).hexdigest()
