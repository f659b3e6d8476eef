"""What a model's answers cost, in tokens and in time."""

import math
import statistics
from collections.abc import Iterable, Sequence

from pydantic import JsonValue

from jasocial.record import Record


class Tokens(Record):
    """Counts as the server reports them; null where it reports none."""

    prompt_tokens: int | None = None
    """Read by the model."""
    completion_tokens: int | None = None
    """Written by it, reasoning included."""
    reasoning_tokens: int | None = None
    """Of those, the reasoning."""


class Call(Tokens):
    """The request that gave one answer."""

    seconds: float
    """From sending it to the reply's end, without earlier tries. For a local model, its batch's."""
    sent: dict[str, JsonValue]
    """Its fields, but for the model and the messages."""


class Usage(Tokens):
    """The sums over a run's answers. Failed requests are not in it."""

    answers: int
    """How many answers were measured."""
    median_seconds: float
    """Half of them took at most this long."""
    p95_seconds: float
    """And 95% at most this long."""


def usage_of(calls: Sequence[Call]) -> Usage | None:
    if not calls:
        return None
    seconds = sorted(call.seconds for call in calls)
    return Usage(
        **{name: _sum(getattr(call, name) for call in calls) for name in Tokens.model_fields},
        answers=len(calls),
        median_seconds=statistics.median(seconds),
        p95_seconds=seconds[math.ceil(0.95 * len(seconds)) - 1],
    )


def _sum(counts: Iterable[int | None]) -> int | None:
    known = [count for count in counts if count is not None]
    return sum(known) if known else None
