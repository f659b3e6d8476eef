"""Answers that were collected elsewhere, keyed by their prompts' text."""

import hashlib
import json
from collections.abc import Iterator, Mapping
from pathlib import Path

from pydantic import JsonValue

from jasocial.files.rows import checked_rows, refuse_bad_rows
from jasocial.files.source import BadRow, Output
from jasocial.record import Record
from jasocial_client.models.model import Reply


class AnswerRow(Record):
    """One row of an answers file."""

    prompt: str
    """The prompt's text."""
    answer: Output
    """The model's output; null if it has not been asked."""
    truncated: bool = False
    """Whether the token limit cut it off."""


def _key(prompt: str) -> str:
    """A spreadsheet or an editor may change a prompt's spaces and line ends."""
    return "".join(prompt.split())


class AnswersFile:
    def __init__(self, path: Path, *, name: str | None = None, encoding: str = "utf-8") -> None:
        self._rows: dict[str, AnswerRow] = {}
        bad = []
        for place, row in checked_rows(AnswerRow, path, encoding=encoding):
            if isinstance(row, BadRow):
                bad.append(row)
            elif row.answer is not None:
                first = self._rows.setdefault(_key(row.prompt), row)
                if first.answer != row.answer:
                    bad.append(BadRow(place, "an earlier row has another answer to this prompt"))
        refuse_bad_rows(path, bad)
        content = sorted((key, row.answer, row.truncated) for key, row in self._rows.items())
        self.name = name or path.stem
        self.settings: dict[str, JsonValue] = {
            "backend": "answers",
            "answers": hashlib.sha256(json.dumps(content).encode()).hexdigest()[:16],
        }

    def answer(self, prompts: Mapping[str, str]) -> Iterator[Reply]:
        """A prompt that the file lacks stays unanswered."""
        for prompt_id, prompt in prompts.items():
            if row := self._rows.get(_key(prompt)):
                yield Reply(prompt_id, row.answer or "", row.truncated)
