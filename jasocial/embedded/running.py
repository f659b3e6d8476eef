"""One model's run, from the deal to the grade."""

import shutil
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from datetime import UTC, datetime
from importlib.metadata import version
from pathlib import Path
from typing import NamedTuple

from pydantic import JsonValue

from jasocial.bank.scenario import Bank
from jasocial.bank.season import Season
from jasocial.embedded import storage
from jasocial.embedded.changes import refuse_changes
from jasocial.embedded.cut_off import starved
from jasocial.embedded.deck import published_deck
from jasocial.errors import JaSocialError
from jasocial.grading.alias import new_alias
from jasocial.grading.grade import Graded, grade, is_complete
from jasocial.grading.mark import Mark
from jasocial.judge import Judge
from jasocial.record import Record
from jasocial.run import (
    ANSWERS,
    BANK,
    EARLIER,
    GRADE,
    MANIFEST,
    REPLACED,
    VERDICTS,
    Answer,
    Judged,
    Manifest,
    read_manifest,
)
from jasocial.sampling import token_limit
from jasocial.usage import Call, usage_of


class Outcome(NamedTuple):
    """How a run stands once its answers are judged."""

    prompts: int
    answered: int
    truncated: int
    empty: int
    graded: Graded | None


class Run:
    def __init__(self, folder: Path, manifest: Manifest, bank: Bank) -> None:
        self.folder = folder
        self.manifest = manifest
        self._cards = {card.key.prompt_id: card for card in published_deck(manifest.season, bank)}
        self._answers = storage.recover_answers(folder)
        self._settings = manifest.settings

    def go_on(self, settings: Mapping[str, JsonValue]) -> int:
        """Take these settings, and count the cut-off replies that are therefore asked again.

        Such a reply stays on the disk, and the manifest as it is, until a new answer has come.
        """
        self._settings, limit = dict(settings), token_limit(settings)
        again = [
            prompt
            for prompt, one in self._answers.items()
            if one.truncated and (one.max_tokens != limit or starved(one.answer))
        ]
        for prompt in again:
            del self._answers[prompt]
        return len(again)

    def unanswered(self) -> dict[str, str]:
        """The text of each prompt that is still to be asked, by its id."""
        prompts = {prompt_id: card.scenario.situation for prompt_id, card in self._cards.items()}
        return {prompt_id: text for prompt_id, text in prompts.items() if text not in self._answers}

    def keep(self, prompt_id: str, text: str, truncated: bool, call: Call | None = None) -> None:
        prompt = self._cards[prompt_id].scenario.situation
        # A grade that counted this prompt as unanswered is no longer the run's.
        (self.folder / GRADE).unlink(missing_ok=True)
        asked = {"settings": self._settings, "sent": call.sent if call else None}
        if (manifest := self.manifest.model_copy(update=asked)) != self.manifest:
            storage.write_whole(self.folder, {MANIFEST: [manifest]})
            self.manifest = manifest
        limit = token_limit(self._settings)
        self._answers[prompt] = Answer(
            prompt=prompt, answer=text, truncated=truncated, max_tokens=limit, call=call
        )
        storage.append_answer(self.folder, self._answers[prompt])

    def conclude(self, judge: Judge, *, count_unanswered: bool) -> Outcome:
        """Judge the answers, and grade them if there are enough.

        An unanswered prompt counts as a non-answer. Where it is the endpoint's fault and not the
        model's, `count_unanswered=False` withholds the grade instead.
        """
        judged = dict(self._judge(judge))
        usage = usage_of([answer.call for answer in self._answers.values() if answer.call])
        self.manifest = self.manifest.model_copy(update={"usage": usage})
        files: dict[str, list[Record]] = {VERDICTS: [*judged.values()], MANIFEST: [self.manifest]}
        keys = [card.key for card in self._cards.values()]
        gaps = any(key.real and key.prompt_id not in judged for key in keys)
        graded = None
        if is_complete(len(judged), len(keys)) and (count_unanswered or not gaps):
            marks = {prompt_id: Mark.of(one.verdict) for prompt_id, one in judged.items()}
            graded = grade(self.manifest.season, keys, marks, alias=self.manifest.alias)
            files[GRADE] = [graded]
        storage.write_whole(self.folder, files)
        truncated = sum(one.truncated for one in judged.values())
        empty = sum(not one.output.strip() for one in judged.values())
        return Outcome(len(keys), len(judged), truncated, empty, graded)

    def _judge(self, judge: Judge) -> Iterator[tuple[str, Judged]]:
        for prompt_id, card in self._cards.items():
            scenario = card.scenario
            if answer := self._answers.get(scenario.situation):
                judged = Judged(
                    scenario=scenario,
                    real=card.key.real,
                    output=answer.answer,
                    truncated=answer.truncated,
                    verdict=judge.judge(answer.answer, scenario),
                )
                yield prompt_id, judged


@contextmanager
def open_run(
    folder: Path,
    season: Season,
    bank: Bank,
    *,
    model: str,
    settings: Mapping[str, JsonValue],
    redo: bool = False,
    fresh: bool = False,
) -> Iterator[Run]:
    """Start a run or resume it. `redo` discards an earlier run of this model and back end.

    `fresh` starts anew whatever was there, and keeps a finished run under `replaced/`.
    """
    folder.mkdir(parents=True, exist_ok=True)
    held = {path.name for path in folder.iterdir() if not path.name.startswith(storage.OWN)}
    if held and MANIFEST not in held:
        raise JaSocialError(f"{folder} holds other files and is no run folder: name a new one")
    manifest = Manifest(
        jasocial=version("jasocial"),
        started=datetime.now(UTC),
        model=model,
        alias=new_alias(),
        settings=dict(settings),
        season=season,
    )
    with storage.locked(folder):
        earlier = read_manifest(folder) if (folder / MANIFEST).exists() else None
        if fresh and (folder / GRADE).exists():
            storage.copy_files(
                folder, folder / REPLACED, (BANK, ANSWERS, VERDICTS, GRADE, MANIFEST)
            )
        if fresh and (folder / EARLIER).exists():
            shutil.copytree(folder / EARLIER, folder / REPLACED / EARLIER, dirs_exist_ok=True)
            shutil.rmtree(folder / EARLIER)
        discard = fresh or (earlier and redo and _same_source(earlier, manifest))
        # A run without answers has nothing to lose, as after a mistyped URL.
        if earlier and not discard and storage.recover_answers(folder):
            refuse_changes(folder, earlier, manifest)
            manifest = earlier.model_copy(update={"season": season})
        else:
            for name in (GRADE, VERDICTS, ANSWERS):
                (folder / name).unlink(missing_ok=True)
            storage.write_whole(folder, {MANIFEST: [manifest], BANK: bank.scenarios})
        yield Run(folder, manifest, bank)


def _same_source(earlier: Manifest, now: Manifest) -> bool:
    same_backend = earlier.settings.get("backend") == now.settings.get("backend")
    return same_backend and earlier.model == now.model
