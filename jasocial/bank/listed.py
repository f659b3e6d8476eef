"""A scenario's `must_say` (必須事項) and `must_not_say` (禁止事項)."""

import re
from typing import Annotated

from pydantic import AfterValidator, BeforeValidator, Field

# Far more than one mail has to convey, and little enough to travel with every output.
MAX_ENTRIES = 20
MAX_ENTRY_CHARACTERS = 200


def _entries(value: object) -> object:
    """A table's cell has a line or a `;` for each entry."""
    if isinstance(value, str):
        return re.split(r"[\r\n;；]", value)
    return [value] if type(value) in (int, float) else value


def _within_limits(typed: tuple[str, ...]) -> tuple[str, ...]:
    entries = tuple(filter(None, map(str.strip, typed)))
    if len(entries) > MAX_ENTRIES:
        raise ValueError(f"it has {len(entries):,} entries; the limit is {MAX_ENTRIES}")
    if (longest := max(map(len, entries), default=0)) > MAX_ENTRY_CHARACTERS:
        raise ValueError(
            f"an entry has {longest:,} characters; the limit is {MAX_ENTRY_CHARACTERS}"
        )
    return entries


Listed = Annotated[
    tuple[Annotated[str, Field(coerce_numbers_to_str=True)], ...],
    BeforeValidator(_entries),
    AfterValidator(_within_limits),
]
