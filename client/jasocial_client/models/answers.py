"""Answers that were collected elsewhere, keyed by their prompts' text."""

import hashlib
import json
import unicodedata
from collections.abc import Iterator, Mapping
from difflib import get_close_matches
from itertools import islice
from pathlib import Path

from pydantic import JsonValue

from jasocial.files.rows import checked_rows, refuse_bad_rows
from jasocial.files.source import BadRow, Output
from jasocial.record import Record
from jasocial.usage import Call
from jasocial_client.models.hearing import heard
from jasocial_client.models.model import Failure, Reply

# Saved as Shift-JIS and read again, these come back as their look-alikes.
SHIFT_JIS_SIGNS = str.maketrans("〜−‖—", "~-∥―")
# A few lost characters leave a prompt more alike than this, and no two public ones come near it.
DAMAGED_LIKENESS = 0.9
# More than a graded run of the whole public bank can lack, and a wrong file is still refused fast.
SEARCHED_PROMPTS = 20


class AnswerRow(Record):
    """One row of an answers file."""

    prompt: str
    """The prompt's text."""
    answer: Output
    """The model's output; null if it has not been asked."""
    truncated: bool = False
    """Whether the token limit cut it off."""


def _key(prompt: str) -> str:
    """A spreadsheet or an editor may change a prompt's spaces, line ends and widths."""
    return "".join(unicodedata.normalize("NFKC", prompt).translate(SHIFT_JIS_SIGNS).split())


class AnswersFile:
    def __init__(self, path: Path, *, name: str | None = None, encoding: str = "utf-8") -> None:
        self._rows: dict[str, AnswerRow] = {}
        self._places: dict[str, str] = {}
        bad = []
        for place, row in checked_rows(AnswerRow, path, encoding=encoding):
            if isinstance(row, BadRow):
                bad.append(row)
                continue
            self._places.setdefault(key := _key(row.prompt), f"{path}, {place}")
            if row.answer is None and not row.truncated:
                continue
            # A run asks again for a reply that was cut off, and its file then holds both.
            if key not in self._rows or self._rows[key].truncated:
                self._rows[key] = row
            elif self._rows[key].answer != row.answer and not row.truncated:
                bad.append(BadRow(place, "an earlier row has another answer to this prompt"))
        refuse_bad_rows(path, bad)
        content = sorted((key, row.answer, row.truncated) for key, row in self._rows.items())
        self.name = name or path.stem
        self.calls: dict[str, Call] = {}
        self.settings: dict[str, JsonValue] = {
            "backend": "answers",
            "answers": hashlib.sha256(json.dumps(content).encode()).hexdigest()[:16],
        }

    def answer(self, prompts: Mapping[str, str]) -> Iterator[Reply | Failure]:
        """A prompt that the file lacks stays unanswered. One that it holds damaged is a failure."""
        keys = {prompt_id: _key(prompt) for prompt_id, prompt in prompts.items()}
        for prompt_id, key in keys.items():
            if row := self._rows.get(key):
                yield heard(prompt_id, row.answer or "", row.truncated)
        spare = self._rows.keys() - keys.values()
        lacking = (prompt_id for prompt_id, key in keys.items() if key not in self._places)
        for prompt_id in islice(lacking, SEARCHED_PROMPTS):
            for near in get_close_matches(keys[prompt_id], spare, n=1, cutoff=DAMAGED_LIKENESS):
                cause = f"the prompt differs from the one dealt, {prompts[prompt_id]}"
                yield Failure(prompt_id, f"{self._places[near]}: {cause}")
