"""The reply of an OpenAI-compatible server, in the shapes that real ones give it."""

from typing import Annotated

from pydantic import Field, StringConstraints

from jasocial.files.source import Output, mended
from jasocial.record import Record

# The server, not the model, ended these replies.
INTERRUPTED = ("error", "abort", "content_filter", "insufficient_system_resource")


class Part(Record):
    type: str = "text"
    text: Output = None


class Message(Record):
    content: str | list[Part] | None = None
    refusal: Output = None

    @property
    def text(self) -> str:
        """Empty when reasoning, which comes in fields of its own, used up the tokens."""
        if isinstance(self.content, list):
            return "".join(part.text or "" for part in self.content if part.type == "text")
        return str(mended(self.content or self.refusal or ""))


class Choice(Record):
    message: Message
    finish_reason: Annotated[str, StringConstraints(to_lower=True)] | None = None

    @property
    def truncated(self) -> bool:
        return self.finish_reason in ("length", "max_tokens", "model_length")

    @property
    def interrupted(self) -> bool:
        silent = self.finish_reason is None and not self.message.text
        return silent or self.finish_reason in INTERRUPTED


class Completion(Record):
    choices: list[Choice] = Field(min_length=1)
