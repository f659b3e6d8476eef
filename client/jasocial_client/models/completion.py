"""The reply of an OpenAI-compatible server, in the shapes that real ones give it."""

import re
from typing import Annotated

from pydantic import Field, JsonValue, StringConstraints

from jasocial.files.source import Output, mended
from jasocial.record import Record
from jasocial.usage import Tokens

# The server, not the model, ended these replies. Providers add details to the word.
INTERRUPTED = re.compile(
    "error|abort|cancel|time.?out|insufficient|malformed|filter|safety|sensitive|guardrail"
    "|recitation|prohibited|block|spii|^other$"
)
CUT_OFF = re.compile("length|max_.*tokens|context_window")
# Only after one of these is silence the model's own.
FINISHED = re.compile("stop|eos|end_turn|complete|tool_call|function_call")
REASONING = re.compile("think|thought|reason")

Reason = Annotated[str, StringConstraints(to_lower=True)]


class Part(Record):
    type: str = "text"
    text: Output = None
    refusal: Output = None

    @property
    def is_reasoning(self) -> bool:
        return bool(REASONING.search(self.type))


class Message(Record):
    content: str | list[Part] | None = None
    refusal: Output = None
    reasoning_content: JsonValue = None
    reasoning: JsonValue = None

    @property
    def _said(self) -> list[Part]:
        parts = self.content if isinstance(self.content, list) else []
        return [part for part in parts if not part.is_reasoning]

    @property
    def text(self) -> str:
        """Empty when reasoning, which comes in fields of its own, used up the tokens."""
        said = "".join(part.text or part.refusal or "" for part in self._said)
        whole = self.content if isinstance(self.content, str) else said
        return str(mended(whole or self.refusal or ""))

    @property
    def unreadable(self) -> bool:
        """Whether it holds parts, and text in none of them."""
        return bool(self._said) and all((p.text, p.refusal) == (None, None) for p in self._said)


class Choice(Record):
    message: Message = Message()
    finish_reason: Reason | None = None
    native_finish_reason: Reason | None = None
    error: JsonValue = None

    @property
    def truncated(self) -> bool:
        return bool(CUT_OFF.search(self.finish_reason or ""))

    @property
    def interrupted(self) -> bool:
        if any(
            INTERRUPTED.search(r or "") for r in (self.finish_reason, self.native_finish_reason)
        ):
            return True
        finished = "message" in self.model_fields_set and FINISHED.search(self.finish_reason or "")
        return not (self.message.text or self.truncated or finished)


class Completion(Record):
    choices: list[Choice] = Field(min_length=1)
    error: JsonValue = None
    # Read loosely, since an odd count must not cost a good answer.
    usage: JsonValue = None

    @property
    def tokens(self) -> Tokens:
        read, written, total = (
            _count(self.usage, f"{part}_tokens") for part in ("prompt", "completion", "total")
        )
        reasoning = _count(self.usage, "completion_tokens_details", "reasoning_tokens")
        # Some providers count reasoning in the total alone.
        if read and total and written is not None and total > read + written:
            written, reasoning = total - read, total - read - written
        return Tokens(prompt_tokens=read, completion_tokens=written, reasoning_tokens=reasoning)

    @property
    def mostly_reasoning(self) -> bool:
        """Whether more was spent on reasoning outside the text than on the text."""
        message, tokens = self.choices[0].message, self.tokens
        shown = str(message.reasoning_content or message.reasoning or "")
        reasoning, written = tokens.reasoning_tokens or 0, tokens.completion_tokens or 0
        return len(shown) > len(message.text) or 2 * reasoning > written


def _count(value: JsonValue, *path: str) -> int | None:
    for name in path:
        value = value.get(name) if isinstance(value, dict) else None
    return value if type(value) is int and value >= 0 else None
