"""Collecting a session's deck, verdicts and closing, in any order, and grading it.

Each handler stores its part and then looks at the whole, so whichever comes last sees all.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass

from jasocial.bank.deal import Key
from jasocial.bank.season import Season
from jasocial.grading.alias import new_alias
from jasocial.grading.grade import Graded, grade, is_complete
from jasocial.grading.leak import check_leak
from jasocial.grading.mark import Mark
from jasocial_aggregator import store
from jasocial_common.events import DeckKeyed, SessionClosed, SessionEvent, VerdictIssued
from jasocial_common.logs import log
from jasocial_common.mongo import Database
from jasocial_common.results import Result
from jasocial_common.seasons import find_season


@dataclass(frozen=True)
class Collector:
    db: Database
    on_grade: Callable[[], None]

    async def keep_decks(self, events: list[DeckKeyed]) -> None:
        await store.save_decks(self.db, events)
        await self._settle(events)

    async def keep_verdicts(self, events: list[VerdictIssued]) -> None:
        await store.save_verdicts(self.db, events)
        for session, count in Counter(event.session for event in events).items():
            log.info("kept %d verdicts", count, extra={"session": session})
        await self._settle(events)

    async def keep_closings(self, events: list[SessionClosed]) -> None:
        for event in events:
            # Kept only if its season exists, or it would fail each later event of its session.
            await find_season(self.db, event.season)
            await store.save_closing(self.db, event)
        await self._settle(events)

    async def _settle(self, events: Iterable[SessionEvent]) -> None:
        sessions = list({event.session for event in events})
        waiting = {"_id": {"$in": sessions}, "closing": {"$exists": True}, "graded": None}
        for progress in await self.db.progress.find(waiting).to_list(None):
            closing = SessionClosed.model_validate(progress["closing"])
            season = (await find_season(self.db, closing.season)).season
            judged = set(progress.get("judged", {}).get(season.judge, ()))
            if (
                is_complete(len(closing.answered), season.prompts)
                and judged.issuperset(closing.answered)
                and (keys := await store.load_keys(self.db, closing.session))
            ):
                await self._grade(season, closing, keys)

    async def _grade(self, season: Season, closing: SessionClosed, keys: Sequence[Key]) -> None:
        marks = await store.load_marks(self.db, closing, season.judge)
        result = make_result(season, closing, keys, marks, alias=new_alias())
        examples = [key.prompt_id for key in keys if key.example and key.prompt_id in marks]
        await store.save_report(self.db, closing.session, season.judge, examples)
        await store.save_result(self.db, result)
        await self.db.progress.update_one({"_id": closing.session}, {"$set": {"graded": True}})
        self.on_grade()
        log.info("graded", extra={"session": closing.session})
        if result.leak and result.leak.flagged:
            log.warning("real prompts score above dummies", extra={"session": closing.session})


def make_result(
    season: Season,
    closing: SessionClosed,
    keys: Sequence[Key],
    marks: Mapping[str, Mark],
    *,
    alias: str,
) -> Result:
    graded = grade(season, keys, marks, alias=alias)
    return Result(
        **closing.model_dump(include={"session", "owner", "model", "attempts", "closed"}),
        grade=graded.grade,
        scores=graded.scores,
        cells=graded.cells,
        all_prompts=grade_all_prompts(season, keys, marks),
        leak=check_leak(keys, marks),
    )


def grade_all_prompts(season: Season, keys: Sequence[Key], marks: Mapping[str, Mark]) -> Graded:
    """As if every dummy counted, so that no figure of it depends on which do."""
    return grade(season, [key.model_copy(update={"real": True}) for key in keys], marks, alias="")
