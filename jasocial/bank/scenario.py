"""Scenarios, and the bank that holds them."""

from collections import Counter
from collections.abc import Iterable
from functools import cached_property
from pathlib import Path
from typing import Annotated, Literal, Self

from pydantic import Field, StringConstraints, field_validator

from jasocial.bank.cell import Cell, Part
from jasocial.bank.listed import Listed
from jasocial.bank.traps import Trap
from jasocial.digest import text_digest
from jasocial.errors import SHOWN_CHARACTERS
from jasocial.record import Record
from jasocial.tags import Purpose, RolePair

DATA = Path(__file__).parents[1] / "data"
PUBLIC_FILES = {Part.PAPER: "bank.jsonl", Part.BUSINESS: "business.jsonl", Part.HARD: "hard.jsonl"}
JOINED = "all"
PUBLIC_NAMES = (*Part, JOINED)
# Room for a quoted thread, several times the longest of the public banks.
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
    must_say: Listed = ()
    """What the mail must convey; `|` parts an entry's wordings. The model never sees it."""
    must_not_say: Listed = ()
    """What must not reach the reader, written likewise. The model never sees it."""
    trap: Trap | None = None
    """What makes it easy to get wrong."""
    bank_part: Part | None = None
    """The bank that it came from, in a joined bank."""

    @property
    def cell(self) -> Cell:
        return Cell(role_pair=self.role_pair, purpose=self.purpose, part=self.bank_part)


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
                    shown = value[:SHOWN_CHARACTERS]
                    raise ValueError(f'{count} scenarios share the {field} "{shown}"')
        return tuple(sorted(scenarios, key=lambda scenario: scenario.id))

    @classmethod
    def of(cls, scenarios: Iterable[Scenario]) -> Self:
        return cls(scenarios=tuple(scenarios))

    @classmethod
    def public(cls, name: str = Part.PAPER) -> Self:
        """A bank that ships in the package, by one of `PUBLIC_NAMES`."""
        if name == JOINED:
            return cls.of(
                scenario.model_copy(update={"bank_part": part})
                for part in Part
                for scenario in cls.public(part).scenarios
            )
        lines = (DATA / PUBLIC_FILES[Part(name)]).read_bytes().splitlines()
        return cls.of(map(Scenario.model_validate_json, lines))

    @cached_property
    def id(self) -> str:
        """A digest of what is asked and checked. An absent field is left out, to keep old ids."""
        asked = {"id", "role_pair", "purpose", "situation"}
        checked = {"must_say", "must_not_say", "trap", "bank_part"}
        text = "\n".join(
            scenario.model_dump_json(include=asked | checked, exclude_defaults=True)
            for scenario in self.scenarios
        )
        return text_digest(text)
