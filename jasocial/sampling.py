"""How a model that generates is asked, whichever harness asks it."""

from collections.abc import Mapping
from typing import NamedTuple

# Greedy, so that a run can be repeated.
TEMPERATURE = 0.0
# Room to reason for many times the length of a mail, and no more than most providers allow.
MAX_TOKENS = 16_384
# What requests call the limit. Where both are sent, servers go by the first.
LIMIT_FIELDS = ("max_completion_tokens", "max_tokens")


class Sampling(NamedTuple):
    system: str | None = None
    temperature: float = TEMPERATURE
    max_tokens: int = MAX_TOKENS

    def messages(self, prompt: str) -> list[dict[str, str]]:
        before = [{"role": "system", "content": self.system}] if self.system else []
        return [*before, {"role": "user", "content": prompt}]


def token_limit(fields: Mapping[str, object]) -> int | None:
    """The limit in a request's fields, or in a run's settings, where `extra_body` overrides."""
    if isinstance(extra := fields.get("extra_body"), dict):
        fields = {**fields, **extra}
    return next(
        (limit for name in LIMIT_FIELDS if isinstance(limit := fields.get(name), int)), None
    )
