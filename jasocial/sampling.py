"""How a model that generates is asked, whichever harness asks it."""

from typing import NamedTuple

# Greedy, so that a run can be repeated.
TEMPERATURE = 0.0
# Several times a long mail, and still within the context of a small model.
MAX_TOKENS = 2048


class Sampling(NamedTuple):
    system: str | None = None
    temperature: float = TEMPERATURE
    max_tokens: int = MAX_TOKENS

    def messages(self, prompt: str) -> list[dict[str, str]]:
        before = [{"role": "system", "content": self.system}] if self.system else []
        return [*before, {"role": "user", "content": prompt}]
