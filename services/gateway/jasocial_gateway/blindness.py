"""Which seasons are blind now."""

from collections.abc import Sequence

from jasocial.grading.grade import Grade
from jasocial_common.blind import blind_grade
from jasocial_common.mongo import Database, Document
from jasocial_common.seasons import StoredSeason

# All of a stored result that `shown_grade` reads.
GRADE_FIELDS = ["grade", "all_prompts.grade"]


async def blind_seasons(db: Database, seasons: Sequence[StoredSeason]) -> set[str]:
    """Of all the platform's seasons, those whose split could still be used.

    A session may outlast its season's end, and it would gain from its key's earlier grades.
    """
    answering = await db.sessions.distinct("season", {"closed": None})
    in_use = {stored.split for stored in seasons if stored.open or stored.season.id in answering}
    return {
        stored.season.id
        for stored in seasons
        if stored.split in in_use and stored.season.dummy_per_cell and not stored.is_published
    }


def shown_grade(result: Document, blind: set[str]) -> Grade:
    """The only way from a stored result to a route."""
    grade = Grade.model_validate(result["grade"])
    if grade.season not in blind:
        return grade
    rest = result.get("all_prompts")
    return blind_grade(grade, rest and Grade.model_validate(rest["grade"]))
