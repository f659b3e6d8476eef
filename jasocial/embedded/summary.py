"""A run folder in brief, and several ranked, for programs and pull requests."""

from collections import Counter
from collections.abc import Sequence
from itertools import combinations
from pathlib import Path
from typing import Literal

from pydantic import JsonValue

from jasocial.embedded.changes import as_asked, differences
from jasocial.grading.comparison import Comparison, Entry, compare, rank
from jasocial.grading.grade import Grade, Graded
from jasocial.record import Record
from jasocial.run import GRADE, read_grade, read_manifest
from jasocial.usage import Usage


class Summary(Record):
    """One run."""

    version: Literal[1] = 1
    """The format's version."""
    model: str
    """The model's name."""
    folder: str
    """The run folder."""
    settings: dict[str, JsonValue]
    """How the model was to be asked."""
    sent: dict[str, JsonValue] | None
    """The fields that were really sent."""
    usage: Usage | None
    """Tokens and latency."""
    grade: Grade | None
    """The grade; null while the run is incomplete."""


class Evaluation(Summary):
    """What `jasocial eval` did."""

    prompts: int
    """How many were dealt."""
    asked: int
    """How many this command asked. With 0, the grade rests on stored answers alone."""
    answered: int
    """How many have an answer."""
    truncated: int
    """How many answers the token limit cut off."""
    empty: int
    """How many are blank."""
    failures: list[str]
    """The limits that the grade misses, in words."""


class Ranking(Record):
    """What `jasocial compare` finds. A run's name stands in every `alias`."""

    version: Literal[1] = 1
    """The format's version."""
    leaderboard: list[Entry]
    """Best fitness first."""
    comparisons: list[Comparison]
    """Each pair, the higher first."""
    settings: dict[str, dict[str, JsonValue]]
    """For each setting that differs, its value by run."""
    usage: dict[str, Usage | None]
    """Tokens and latency by run."""


def summarise(folder: Path) -> Summary:
    manifest = read_manifest(folder)
    return Summary(
        model=manifest.model,
        folder=str(folder),
        settings=manifest.settings,
        sent=manifest.sent,
        usage=manifest.usage,
        grade=read_grade(folder).grade if (folder / GRADE).exists() else None,
    )


def _named(folders: Sequence[Path]) -> dict[str, Path]:
    """By model, and by folder too where runs share one."""
    models = {folder: read_manifest(folder).model for folder in folders}
    times = Counter(models.values())
    return {
        model if times[model] == 1 else f"{model} ({folder})": folder
        for folder, model in models.items()
    }


def _renamed(graded: Graded, name: str) -> Graded:
    """A name stands in for the alias, which two runs may share and which says nothing."""
    return graded.model_copy(update={"grade": graded.grade.model_copy(update={"alias": name})})


def rank_runs(folders: Sequence[Path]) -> Ranking:
    runs = _named(folders)
    grades = {name: _renamed(read_grade(folder), name) for name, folder in runs.items()}
    manifests = {name: read_manifest(folder) for name, folder in runs.items()}
    entries = rank(grades.values())
    changed = differences([as_asked(manifest) for manifest in manifests.values()])
    return Ranking(
        leaderboard=entries,
        comparisons=[
            compare(grades[higher.alias], grades[lower.alias])
            for higher, lower in combinations(entries, 2)
        ],
        # The names already tell the models, and answers files, apart.
        settings={
            setting: dict(zip(runs, values, strict=True))
            for setting, values in changed.items()
            if setting not in ("model", "answers")
        },
        usage={name: manifest.usage for name, manifest in manifests.items()},
    )
