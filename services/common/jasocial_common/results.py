"""Results as stored. The aggregator writes them, and the gateway serves parts of them."""

from typing import Literal

from pydantic import AwareDatetime

from jasocial.grading.grade import Grade, Graded
from jasocial.grading.leak import LeakCheck
from jasocial.record import Record
from jasocial.tags import RolePair


class Result(Record):
    """One session's grade in one season: a document of `grades`."""

    version: Literal[1] = 1
    """The format's version."""
    session: str
    """The session's id."""
    owner: str
    """The name of its key."""
    model: str
    """The model's name."""
    attempts: int
    """How many sessions the key had opened in the season when this one closed."""
    closed: AwareDatetime
    """When it closed. A model's latest grade is the one shown."""
    grade: Grade
    """Over the real prompts. It is served whole only once the season is no longer blind."""
    scores: dict[RolePair, list[float]]
    """For paired tests; never served."""
    cells: dict[RolePair, list[int]] | None = None
    """Which scores share a cell; null from release 0.1.0."""
    all_prompts: Graded | None = None
    """The same over real and dummy prompts together, to be shown while the season is blind.
    Null for a regrade of release 0.1.0, which kept no verdicts to make it from."""
    leak: LeakCheck | None
    """For the operator alone."""
    withdrawn: bool = False
    """Whether the operator took it off the leaderboard."""
    ranked: bool = False
    """Whether the leaderboard has been rebuilt since it was written or withdrawn."""

    @property
    def graded(self) -> Graded:
        return Graded(grade=self.grade, scores=self.scores, cells=self.cells)


def result_id(session: str, season: str) -> str:
    return f"{session}/{season}"
