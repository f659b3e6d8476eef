"""What every model under test offers."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple, Protocol

from pydantic import JsonValue

from jasocial.usage import Call


class Reply(NamedTuple):
    """What the model wrote."""

    prompt_id: str
    text: str
    truncated: bool = False


class Failure(NamedTuple):
    """The model could not be heard. It says nothing of the model, so it is never judged."""

    prompt_id: str
    cause: str


class Model(Protocol):
    name: str
    settings: dict[str, JsonValue]
    """All that can change an answer, for the run's record. Never a credential."""
    calls: dict[str, Call]
    """What was sent for each reply and what it cost, by prompt id, where that is known."""

    def answer(self, prompts: Mapping[str, str]) -> Iterator[Reply | Failure]:
        """Answer prompts, given by id, in the order that they finish."""
