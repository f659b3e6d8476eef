"""The events. Each class names its topic, and its worst case fits Kafka's 1 MiB."""

from typing import Annotated, ClassVar, Literal

from pydantic import AwareDatetime, ConfigDict, Field
from pydantic.json_schema import SkipJsonSchema

from jasocial.bank.deal import Key
from jasocial.bank.scenario import Scenario
from jasocial.grading.mark import Mark
from jasocial.record import Record
from jasocial.scoring.verdict import Verdict

# Kafka's 1 MiB, less the third that Base64 adds: any event can travel whole in a dead letter.
MAX_EVENT_BYTES = 720 * 1024
# A scenario is 73 kB of JSON at worst.
PROMPTS_PER_EVENT = 10
# A deck travels as one event, at about 200 bytes a prompt.
MAX_PROMPTS = 3072

# Ids become field names and parts of other ids in MongoDB, so nothing else may pass for one.
Id = Annotated[str, Field(pattern=r"^[0-9a-f]{1,64}$")]


class Event(Record):
    """Delivered at least once, and in any order."""

    model_config = ConfigDict(ser_json_bytes="base64", val_json_bytes="base64")
    topic: ClassVar[str]

    version: Literal[1] = 1
    """The event's version."""

    @property
    def partition_key(self) -> str:
        raise NotImplementedError


class Subject(Record):
    """What a message is about: the part that every version of an event keeps."""

    session: Id | None = None
    """The session's id."""
    prompt: Id | None = None
    """The prompt's id."""


class SessionEvent(Event):
    """Something that happened in a session."""

    session: Id
    """The session's id."""

    @property
    def partition_key(self) -> str:
        return self.session


class SessionOpened(SessionEvent):
    """From the gateway to the dispenser: a session wants its prompts."""

    topic = "sessions.opened"

    season: Id
    """The season that the session is pinned to."""


class Question(Scenario):
    """A scenario without its id, and without a word on whether it counts.

    A participant gets its situation and nothing else.
    """

    id: SkipJsonSchema[str] = Field(default="withheld", exclude=True)
    prompt: Id
    """The prompt's id in this session."""


class PromptsDealt(SessionEvent):
    """From the dispenser to the gateway: some of a session's prompts."""

    topic = "prompts.dealt"

    questions: list[Question] = Field(min_length=1)
    """The deal is whole once the gateway has as many as the season says."""


class DeckKeyed(SessionEvent):
    """From the dispenser to the aggregator: which prompts are real."""

    topic = "decks.keyed"

    keys: list[Key] = Field(min_length=1)
    """One for each prompt."""


class OutputSubmitted(SessionEvent, Question):
    """From the gateway to the judges: a mail to be judged."""

    topic = "outputs.submitted"

    judge: Id
    """The only judge that may take it."""
    text: str
    """What the model returned."""

    @property
    def partition_key(self) -> str:
        """With the prompt, so that one session spreads over all judges."""
        return f"{self.session}/{self.prompt}"


class LongOutputSubmitted(OutputSubmitted):
    """From a judge to the judges: an output of a session that takes long, in a queue apart."""

    topic = "outputs.submitted.long"


class VerdictIssued(SessionEvent):
    """From a judge to the aggregator. Its identity is the session, the prompt and the judge."""

    topic = "verdicts.issued"

    prompt: Id
    """The prompt's id."""
    judge: Id
    """The judge's id."""
    mark: Mark
    """All that a grade needs."""
    verdict: Verdict
    """The detail, without the mail's text where it would not fit."""


class SessionClosed(SessionEvent):
    """From the gateway to the aggregator: no more outputs will come."""

    topic = "sessions.closed"

    season: Id
    """The season's id."""
    owner: str
    """The name of the key that opened it."""
    model: str
    """The model's name."""
    attempts: int = Field(ge=1, lt=2**31)
    """How many sessions the key had opened in the season."""
    closed: AwareDatetime
    """When it closed."""
    answered: list[Id]
    """Every prompt whose output was acknowledged."""


class DeadLetter(Event, Subject):
    """From any service to the aggregator: a message that could not be handled."""

    topic = "dead-letters"

    id: Id
    """A digest of the message and its place, so that it is listed once."""
    source: str
    """The topic that it came from."""
    service: str
    """The service that gave up."""
    reason: str
    """Why."""
    key: bytes
    """The message's key."""
    payload: bytes | None
    """The message; null if it was larger than any event."""

    @property
    def partition_key(self) -> str:
        return self.id


EVENTS: tuple[type[Event], ...] = (
    SessionOpened,
    PromptsDealt,
    DeckKeyed,
    OutputSubmitted,
    LongOutputSubmitted,
    VerdictIssued,
    SessionClosed,
    DeadLetter,
)
