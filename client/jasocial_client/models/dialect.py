"""A request's fields, changed to what this endpoint accepts as its refusals show it."""

import json
import logging
import re
import threading
from collections.abc import Mapping
from contextlib import suppress

from pydantic import JsonValue

from jasocial.sampling import MAX_TOKENS, Sampling

UNSUPPORTED = re.compile(
    "unsupported|not support|unknown|unrecognized|deprecated|use .?max_completion"
)
TOO_MANY = re.compile(r"max_\w*tokens|max\w* (\w+ )?tokens|context.(length|size|window)")
# Halving stops here: about twice a long mail.
LEAST_TOKENS = 1024

log = logging.getLogger(__name__)


class Dialect:
    """Shared by the threads that ask. What `extra_body` sets is the user's, and never changes."""

    def __init__(self, sampling: Sampling, extra_body: Mapping[str, JsonValue]) -> None:
        self._own: dict[str, JsonValue] = {
            "temperature": sampling.temperature,
            "max_tokens": sampling.max_tokens,
        }
        self._extra = dict(extra_body)
        self._may_lower = sampling.max_tokens == MAX_TOKENS
        self._lock = threading.RLock()

    def fields(self) -> dict[str, JsonValue]:
        with self._lock:
            return {k: v for k, v in (self._own | self._extra).items() if v is not None}

    def adapt(self, sent: Mapping[str, JsonValue], refusal: str) -> bool:
        """Take in the body of a refusal, and say whether there is another request to try."""
        with self._lock:
            # Another thread may have met the same refusal first.
            if sent == self.fields() and (change := self._change(_complaint(refusal))):
                log.warning("The endpoint refuses %s", change)
            return sent != self.fields()

    def _change(self, complaint: str) -> str | None:
        own = [name for name in self._own if name not in self._extra]
        if "max_tokens" in own and "max_tokens" in complaint and UNSUPPORTED.search(complaint):
            self._own["max_completion_tokens"] = self._own.pop("max_tokens")
            return "max_tokens, so max_completion_tokens is sent instead"
        if "temperature" in own and "temperature" in complaint:
            refused = self._own.pop("temperature")
            return f"temperature {refused}, so none is sent, and the model uses its own"
        if self._may_lower and TOO_MANY.search(complaint):
            for name in own:
                if isinstance(limit := self._own[name], int) and limit > LEAST_TOKENS:
                    self._own[name] = limit // 2
                    return f"{name} {limit}, so {limit // 2} is sent instead"
        return None


def _complaint(body: str) -> str:
    """The error's own words: a body may also repeat the request, which names every field."""
    with suppress(ValueError, RecursionError):
        return " ".join(_words(json.loads(body))).lower()
    return body.lower()


def _words(error: JsonValue) -> list[str]:
    if isinstance(error, dict):
        said = ("error", "detail", "message", "msg", "loc", "param", "code")
        return _words([error.get(name) for name in said])
    if isinstance(error, list):
        return [word for each in error for word in _words(each)]
    return [error] if isinstance(error, str) else []
