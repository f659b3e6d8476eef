"""One model's run, from the deal to the grade."""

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
    GRADE,
    MANIFEST,
    VERDICTS,
    Answer,
    Judged,
    Manifest,
    read_manifest,
)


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

    def unanswered(self) -> dict[str, str]:
        """The text of each prompt that is still to be asked, by its id."""
        prompts = {prompt_id: card.scenario.situation for prompt_id, card in self._cards.items()}
        return {prompt_id: text for prompt_id, text in prompts.items() if text not in self._answers}

    def keep(self, prompt_id: str, text: str, truncated: bool) -> None:
        prompt = self._cards[prompt_id].scenario.situation
        # A grade that counted this prompt as unanswered is no longer the run's.
        (self.folder / GRADE).unlink(missing_ok=True)
        self._answers[prompt] = Answer(prompt=prompt, answer=text, truncated=truncated)
        storage.append_answer(self.folder, self._answers[prompt])

    def conclude(self, judge: Judge, *, count_unanswered: bool) -> Outcome:
        """Judge the answers, and grade them if there are enough.

        An unanswered prompt counts as a non-answer. Where it is the endpoint's fault and not the
        model's, `count_unanswered=False` withholds the grade instead.
        """
        judged = dict(self._judge(judge))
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
) -> Iterator[Run]:
    """Start a run or resume it. `redo` discards an earlier run of this model and back end."""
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
        discard = earlier and redo and _same_source(earlier, manifest)
        # A run without answers has nothing to lose, as after a mistyped URL.
        if earlier and not discard and storage.recover_answers(folder):
            _refuse_changes(folder, earlier, manifest)
            manifest = earlier.model_copy(update={"season": season})
        else:
            for name in (GRADE, VERDICTS, ANSWERS):
                (folder / name).unlink(missing_ok=True)
            storage.write_whole(folder, {MANIFEST: [manifest], BANK: bank.scenarios})
        yield Run(folder, manifest, bank)


def _same_source(earlier: Manifest, now: Manifest) -> bool:
    same_backend = earlier.settings.get("backend") == now.settings.get("backend")
    return same_backend and earlier.model == now.model


def _refuse_changes(folder: Path, earlier: Manifest, now: Manifest) -> None:
    """Answers given under two settings would make a grade of neither."""
    dealt = {"bank", "real_per_cell", "dummy_per_cell"}
    # Answers owe nothing to the judge, so a run goes on under a new one. A grade is to be kept.
    if (folder / GRADE).exists():
        dealt.add("judge")

    def facts(manifest: Manifest) -> dict[str, JsonValue]:
        return {
            "model": manifest.model,
            **manifest.settings,
            **manifest.season.model_dump(include=dealt),
        }

    old, new = facts(earlier), facts(now)
    changed = [name for name in old | new if old.get(name) != new.get(name)]
    if changed:
        changes = "; ".join(f"{name} was {old.get(name)}, now {new.get(name)}" for name in changed)
        remedy = "`jasocial regrade` it" if changed == ["judge"] else "repeat those settings"
        raise JaSocialError(
            f"{folder} holds a run with other settings: {changes}\n"
            f"To go on with it, {remedy}. For a new run, name another folder with --out."
        )
