"""Scenarios, and the bank that holds them."""

import hashlib
from collections import Counter
from collections.abc import Iterable
from functools import cached_property
from pathlib import Path
from typing import Annotated, Literal, Self

from pydantic import Field, StringConstraints, field_validator

from jasocial.record import Record
from jasocial.tags import Purpose, RolePair

PUBLIC_BANK = Path(__file__).parents[1] / "data" / "bank.jsonl"
CELLS = [(role_pair, purpose) for role_pair in list(RolePair)[:6] for purpose in list(Purpose)[:8]]
# Room for a quoted thread; the longest scenario of the public bank is a tenth of this.
MAX_SITUATION_CHARACTERS = 4000


class Scenario(Record):
    """One mail to be written (社会場面)."""

    version: Literal[1] = 1
    """The format's version."""
    id: str = Field(min_length=1, coerce_numbers_to_str=True)
    """Unique in its bank, and never shown to a participant."""
    role_pair: RolePair
    """Who writes to whom."""
    purpose: Purpose
    """What the mail is for."""
    situation: Annotated[
        str,
        StringConstraints(strip_whitespace=True, min_length=1, max_length=MAX_SITUATION_CHARACTERS),
    ]
    """The prompt, exactly as the model gets it."""
    in_group: bool = True
    """Whether writer and reader belong to one group (内外関係)."""
    senders: int = Field(default=1, ge=1)
    """How many people write (送信者数)."""
    recipients: int = Field(default=1, ge=1)
    """How many people read (受信者数)."""


class Bank(Record):
    """The scenarios that a season is dealt from."""

    scenarios: tuple[Scenario, ...]
    """In the order of their ids, so that a file's row order changes nothing."""

    @field_validator("scenarios")
    @classmethod
    def _distinct_and_sorted(cls, scenarios: tuple[Scenario, ...]) -> tuple[Scenario, ...]:
        for field in ("id", "situation"):
            for value, count in Counter(getattr(s, field) for s in scenarios).items():
                if count > 1:
                    raise ValueError(f'{count} scenarios share the {field} "{value[:40]}"')
        return tuple(sorted(scenarios, key=lambda scenario: scenario.id))

    @classmethod
    def of(cls, scenarios: Iterable[Scenario]) -> Self:
        return cls(scenarios=tuple(scenarios))

    @classmethod
    def public(cls) -> Self:
        """The bank that ships in the package."""
        return cls.of(map(Scenario.model_validate_json, PUBLIC_BANK.read_bytes().splitlines()))

    @cached_property
    def id(self) -> str:
        """A digest of what is asked. It names its fields, so that a new one keeps old ids."""
        asked = {"id", "role_pair", "purpose", "situation"}
        text = "\n".join(scenario.model_dump_json(include=asked) for scenario in self.scenarios)
        return hashlib.sha256(text.encode()).hexdigest()[:16]
