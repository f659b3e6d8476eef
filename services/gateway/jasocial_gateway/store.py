"""The gateway's collections: sessions, prompts and outputs."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Literal

from pydantic import AwareDatetime, Field

from jasocial.record import Record
from jasocial_common.events import PromptsDealt, Question
from jasocial_common.mongo import Database, insert_new

# What `unsent` holds besides the ids of answered prompts.
OPENED = "opened"
CLOSED = "closed"


class StoredSession(Record):
    """A session with its outbox, in one document, so that one atomic write changes both."""

    version: Literal[1] = 1
    """The format's version."""
    id: str
    """Random."""
    owner: str
    """The name of its key."""
    model: str
    """The model's name."""
    season: str
    """The season's id."""
    judge: str
    """The season's judge."""
    attempt: int
    """Its number among the key's sessions of the season. A unique index on it holds the quota."""
    idempotency_key: str | None
    """The header that it was opened with."""
    opened: AwareDatetime
    """When it opened."""
    deadline: AwareDatetime
    """When it closes by itself."""
    closed: AwareDatetime | None = None
    """When it closed. From then on `claims` never changes."""
    prompts: int
    """How many prompts the season deals."""
    dealt: list[str] = Field(default_factory=list)
    """The ids of those that have arrived."""
    claims: dict[str, str] = Field(default_factory=dict)
    """The digest of the text that answers each prompt."""
    unsent: list[str] = Field(default_factory=lambda: [OPENED])
    """What Kafka has yet to acknowledge."""
    leased: AwareDatetime
    """Until when a replica is sending it; if past, when it last had a turn."""

    @property
    def is_dealt(self) -> bool:
        return len(self.dealt) >= self.prompts

    def output_id(self, prompt: str, digest: str | None = None) -> str:
        """Where a text lies: by default the one that answers the prompt."""
        return f"{self.id}/{prompt}/{digest or self.claims[prompt]}"


async def create_indexes(db: Database) -> None:
    await db.sessions.create_index(["owner", "season", "attempt"], unique=True)
    await db.sessions.create_index(
        ["owner", "idempotency_key"],
        unique=True,
        partialFilterExpression={"idempotency_key": {"$type": "string"}},
    )
    await db.sessions.create_index(["closed", "deadline"])
    await db.sessions.create_index("leased", partialFilterExpression={"unsent": {"$gt": ""}})
    await db.prompts.create_index("session")
    await db.outputs.create_index("session")
    await db.rates.create_index("minute", expireAfterSeconds=120)


async def save_prompts(db: Database, events: Sequence[PromptsDealt]) -> None:
    """Texts first, so that whatever a session lists as dealt can be read."""
    questions: dict[str, list[Question]] = defaultdict(list)
    for event in events:
        questions[event.session] += event.questions
    for session, dealt in questions.items():
        place = {"version": 1, "session": session}
        await insert_new(
            db.prompts, {f"{session}/{q.prompt}": place | q.model_dump(mode="json") for q in dealt}
        )
        await db.sessions.update_one(
            {"_id": session}, {"$addToSet": {"dealt": {"$each": [q.prompt for q in dealt]}}}
        )


async def load_questions(
    db: Database, session: StoredSession, prompts: Sequence[str]
) -> list[Question]:
    """In the order of their ids, which is the session's own."""
    ids = [f"{session.id}/{prompt}" for prompt in prompts]
    documents = await db.prompts.find({"_id": {"$in": ids}}).sort("_id").to_list(None)
    return [Question.model_validate(document) for document in documents]


async def load_answers(
    db: Database, session: StoredSession, prompts: Sequence[str]
) -> list[tuple[Question, str]]:
    """Answered prompts with their texts, bar those that were purged."""
    ids = [session.output_id(prompt) for prompt in prompts]
    documents = await db.outputs.find({"_id": {"$in": ids}}).to_list(None)
    texts = {document["prompt"]: document["text"] for document in documents}
    return [(q, texts[q.prompt]) for q in await load_questions(db, session, list(texts))]


async def discard_unclaimed(db: Database, session: StoredSession) -> None:
    """Texts that lost a race. Only once the session is closed can none of them still be claimed."""
    claimed = [session.output_id(prompt) for prompt in session.claims]
    await db.outputs.delete_many({"session": session.id, "_id": {"$nin": claimed}})
