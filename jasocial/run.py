"""The files of a run folder, and reading them."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Literal

from pydantic import AwareDatetime, JsonValue

from jasocial.bank.scenario import Scenario
from jasocial.bank.season import Season
from jasocial.errors import JaSocialError
from jasocial.grading.grade import Graded
from jasocial.record import Record, Stored, parse
from jasocial.scoring.verdict import Verdict
from jasocial.usage import Call, Usage

MANIFEST = "run.json"
BANK = "bank.jsonl"
ANSWERS = "answers.jsonl"
VERDICTS = "verdicts.jsonl"
GRADE = "grade.json"
EARLIER = "earlier"
REPLACED = "replaced"


class Manifest(Record):
    """What produced a run."""

    version: Literal[1] = 1
    """The format's version."""
    jasocial: str
    """The package's version."""
    started: AwareDatetime
    """When the run began."""
    model: str
    """The model's name."""
    alias: str
    """Its public name."""
    settings: dict[str, JsonValue]
    """How the model was asked. Never a credential."""
    season: Season
    """The season, which names the judge and the bank."""
    sent: dict[str, JsonValue] | None = None
    """The fields of the latest request, which differ from `settings` where one was refused."""
    usage: Usage | None = None
    """Tokens and latency; null for an answers file, and until the answers are judged."""


class Answer(Record):
    """One answer, stored as it came. A run's answers are also a valid answers file."""

    version: Literal[1] = 1
    """The format's version."""
    prompt: str
    """The prompt's text."""
    answer: str
    """What the model returned."""
    truncated: bool
    """Whether the token limit cut it off."""
    max_tokens: int | None = None
    """The limit in the run's settings at the time. This and `call` are null from release 0.1.0."""
    call: Call | None = None
    """The request that gave it."""


class Judged(Record):
    """One answered prompt with its verdict."""

    version: Literal[1] = 1
    """The format's version."""
    scenario: Scenario
    """What was asked."""
    real: bool
    """Whether it counts."""
    output: str
    """What the model returned."""
    truncated: bool
    """Whether the token limit cut it off."""
    verdict: Verdict
    """What the judge said."""


def find_runs(paths: Iterable[Path]) -> list[Path]:
    """Each run folder once. A folder of run folders stands for those in it."""
    found: dict[Path, Path] = {}
    for path in paths:
        inside = [] if (path / MANIFEST).is_file() else sorted(path.glob(f"*/{MANIFEST}"))
        for folder in [manifest.parent for manifest in inside] or [path]:
            found.setdefault(folder.resolve(), folder)
    return list(found.values())


def read_manifest(folder: Path) -> Manifest:
    path = folder / MANIFEST
    if not path.is_file():
        raise JaSocialError(f"{folder} is not a run folder: it has no {MANIFEST}")
    return parse(Manifest, path.read_bytes(), str(path))


def read_grade(folder: Path) -> Graded:
    model = read_manifest(folder).model
    path = folder / GRADE
    if not path.is_file():
        raise JaSocialError(
            f"{folder} has no grade: the run of {model} is incomplete; run `jasocial eval` again"
        )
    return parse(Graded, path.read_bytes(), str(path))


def read_verdicts(folder: Path) -> Iterator[Judged]:
    path = folder / VERDICTS
    if not path.is_file():
        raise JaSocialError(f"{folder} has no {VERDICTS}: run `jasocial eval` again")
    return read_lines(Judged, path)


def read_lines(record: type[Stored], path: Path) -> Iterator[Stored]:
    with path.open("rb") as lines:
        for number, line in enumerate(lines, 1):
            yield parse(record, line, f"{path}, line {number}")
