"""The aggregator's collections: decks, verdicts, progress, grades, reports and dead letters."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import UTC, datetime

from pydantic import ValidationError
from pymongo import UpdateOne
from pymongo.errors import DuplicateKeyError

from jasocial.bank.deal import Key
from jasocial.grading.alias import new_alias
from jasocial.grading.mark import Mark
from jasocial.record import Record
from jasocial_common.cluster import judges
from jasocial_common.events import (
    DeadLetter,
    DeckKeyed,
    OutputSubmitted,
    SessionClosed,
    VerdictIssued,
)
from jasocial_common.mongo import Database, Document, insert_new
from jasocial_common.results import Result, result_id


async def create_indexes(db: Database) -> None:
    await db.verdicts.create_index("session")
    await db.grades.create_index(["grade.season", "grade.alias"], unique=True)
    await db.grades.create_index("session")
    await db.grades.create_index("ranked")


async def save_decks(db: Database, decks: Sequence[DeckKeyed]) -> None:
    await insert_new(db.decks, {deck.session: deck.model_dump(mode="json") for deck in decks})


async def load_keys(db: Database, session: str) -> list[Key] | None:
    document = await db.decks.find_one({"_id": session})
    return DeckKeyed.model_validate(document).keys if document else None


async def save_verdicts(db: Database, events: Sequence[VerdictIssued]) -> None:
    """Verdicts first, so that whatever `progress` lists can be read."""
    await insert_new(
        db.verdicts,
        {
            _verdict_id(event.session, event.prompt, event.judge): {
                **event.model_dump(include={"version", "session", "prompt", "judge"}),
                # As JSON, which is several times quicker to store than a nested document.
                "mark": event.mark.model_dump_json(),
                "verdict": event.verdict.model_dump_json(),
            }
            for event in reversed(events)
        },
    )
    judged = defaultdict(list)
    for event in events:
        judged[event.session, event.judge].append(event.prompt)
    await db.progress.bulk_write(
        [
            UpdateOne(
                {"_id": session},
                {"$addToSet": {f"judged.{judge}": {"$each": prompts}}, "$set": {"version": 1}},
                upsert=True,
            )
            for (session, judge), prompts in judged.items()
        ]
    )


def _verdict_id(session: str, prompt: str, judge: str) -> str:
    return f"{session}/{prompt}/{judge}"


async def load_marks(db: Database, closing: SessionClosed, judge: str) -> dict[str, Mark]:
    """Of the outputs that the gateway acknowledged, and of no others."""
    ids = [_verdict_id(closing.session, prompt, judge) for prompt in closing.answered]
    documents = await db.verdicts.find({"_id": {"$in": ids}}, ["prompt", "mark"]).to_list(None)
    return {d["prompt"]: Mark.model_validate_json(d["mark"]) for d in documents}


async def save_closing(db: Database, closing: SessionClosed) -> None:
    first = {"$ifNull": ["$closing", {"$literal": closing.model_dump(mode="json")}]}
    await db.progress.update_one(
        {"_id": closing.session}, [{"$set": {"closing": first, "version": 1}}], upsert=True
    )


async def save_report(db: Database, session: str, judge: str, examples: Sequence[str]) -> None:
    """Copy out the worked examples, so that the gateway need read no other verdict."""
    ids = [_verdict_id(session, prompt, judge) for prompt in examples]
    documents = db.verdicts.find({"_id": {"$in": ids}, "verdict": {"$exists": True}})
    verdicts = {document["prompt"]: document["verdict"] async for document in documents}
    await insert_new(db.reports, {session: {"version": 1, "verdicts": verdicts}})


async def save_result(db: Database, result: Result) -> None:
    """Keep the session's first grade in its season, under an alias that no other there has."""
    id_ = result_id(result.session, result.grade.season)
    document: Document = result.model_dump(mode="json") | {"closed": result.closed}
    while not await db.grades.count_documents({"_id": id_}):
        try:
            await db.grades.insert_one({"_id": id_, **document})
        except DuplicateKeyError:
            document["grade"]["alias"] = new_alias()


async def save_dead_letters(db: Database, letters: Sequence[DeadLetter]) -> None:
    letters = [letter for letter in letters if not _is_for_another_judge(letter)]
    received = {"received": datetime.now(UTC), "replayed": False}
    await insert_new(db.dead_letters, {each.id: each.model_dump() | received for each in letters})
    for letter in letters:
        if letter.session:
            loss = letter.model_dump(include={"source", "prompt"})
            if letter.source == VerdictIssued.topic and await db.verdicts.count_documents(
                letter.model_dump(include={"session", "prompt"})
            ):
                # The verdict is stored, so what failed is the grade that it should have set off.
                loss["prompt"] = None
            await db.progress.update_one(
                {"_id": letter.session},
                {"$addToSet": {"lost": loss}, "$set": {"version": 1}},
                upsert=True,
            )


class _Addressed(Record):
    judge: str


def _is_for_another_judge(letter: DeadLetter) -> bool:
    """Every judge reads every output, and an older one gives up on labels that it doesn't know."""
    if not letter.source.startswith(OutputSubmitted.topic):
        return False
    try:
        return letter.service != judges(_Addressed.model_validate_json(letter.payload or b"").judge)
    except ValidationError:
        return False
