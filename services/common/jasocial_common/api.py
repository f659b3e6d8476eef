"""What the gateway and its clients say to each other. It needs pydantic alone."""

from enum import StrEnum
from typing import Annotated

from pydantic import AwareDatetime, ConfigDict, Field, StringConstraints, field_validator
from pydantic_core import to_json

from jasocial.bank.season import Season
from jasocial.grading.comparison import Entry
from jasocial.grading.grade import Grade
from jasocial.record import Record
from jasocial.scoring.verdict import Verdict

# The judge's own limit. Measured as JSON, it also keeps an output's event within Kafka's 1 MiB.
MAX_OUTPUT_BYTES = 256 * 1024
MAX_REQUEST_BYTES = 8 * 1024 * 1024
# More than a whole session of the default size.
MAX_OUTPUTS = 1000
# A leaderboard entry is about 8 kB.
MAX_PAGE = 100
# With it a client says which labels it can read: `all`, or those of release `0.1.0`.
LABELS_HEADER = "JaSocial-Labels"


def json_size(text: str) -> int:
    """The bytes that a text takes between the quotes of a UTF-8 JSON string."""
    return len(to_json(text)) - len('""')


class Page(Record):
    """Part of a list, chosen with `limit` and `offset`."""

    total: int
    """The whole list's length."""


class State(StrEnum):
    """Where a session stands. `graded` and `incomplete` are final."""

    DEALING = "dealing"
    OPEN = "open"
    JUDGING = "judging"
    STALLED = "stalled"
    GRADED = "graded"
    INCOMPLETE = "incomplete"


class NewSession(Record):
    """A request for a session."""

    model_config = ConfigDict(json_schema_extra={"examples": [{"model": "my-model-7b"}]})

    model: Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=200)]
    """The model's name. Only its owner and the operator see it."""
    season: str | None = Field(default=None, max_length=64)
    """The season's id; by default the newest open one."""

    @field_validator("model")
    @classmethod
    def _prints(cls, model: str) -> str:
        if any(not character.isprintable() for character in model.replace("\u3000", " ")):
            raise ValueError("must not hold control characters")
        return model


class Session(Record):
    """One model's attempt at a season. Its counts take real and dummy prompts together."""

    id: str
    """The session's id."""
    state: State
    """Where it stands."""
    detail: str | None
    """Why it is waiting, stalled or incomplete."""
    deadline: AwareDatetime
    """When it closes by itself."""
    model: str
    """The model's name."""
    season: str
    """The season's id."""
    prompts: int
    """How many prompts it has."""
    answered: int
    """How many have an output."""
    judged: int
    """How many have a verdict."""


class Sessions(Page):
    """A key's own sessions."""

    sessions: list[Session]
    """Newest first."""


class Quota(Record):
    """A key's sessions in one season."""

    season: str
    """The season's id."""
    quota: int
    """How many it may open."""
    used: int
    """How many it has opened, abandoned ones included."""
    left: int
    """How many more it may open."""


class Quotas(Record):
    """What a key may still do."""

    quotas: list[Quota]
    """One for each open season, in the order of the seasons' list."""


class Prompt(Record):
    """One mail to be written."""

    id: str
    """Opaque, and different in every session."""
    text: str
    """What to give the model."""
    answered: bool
    """Whether an output for it is stored."""


class Prompts(Record):
    """All of a session's prompts."""

    prompts: list[Prompt]
    """In the session's own order."""


class Output(Record):
    """A model's answer to one prompt."""

    prompt_id: str = Field(max_length=64)
    """The prompt's id."""
    text: str
    """All that the model returned: at most 256 KiB as JSON."""

    @field_validator("text")
    @classmethod
    def _fits(cls, text: str) -> str:
        if (size := json_size(text)) > MAX_OUTPUT_BYTES:
            raise ValueError(f"is {size} bytes as JSON, and the limit is {MAX_OUTPUT_BYTES}")
        return text


class Outputs(Record):
    """Answers, stored all together or not at all."""

    model_config = ConfigDict(
        json_schema_extra={
            "examples": [
                {
                    "outputs": [
                        {
                            "prompt_id": "03f1c2a9d4e5b6a7c8d9e0f1",
                            "text": "佐藤先生\n\n昨日はご指導いただき、ありがとうございました。",
                        }
                    ]
                }
            ]
        }
    )

    outputs: list[Output] = Field(min_length=1, max_length=MAX_OUTPUTS, fail_fast=True)
    """From 1 to 1,000 of them."""


class Receipt(Record):
    """The promise that outputs are on disk and will count."""

    accepted: int
    """How many of the request's outputs were new."""
    answered: int
    """How many of the session's prompts now have an output."""
    prompts: int
    """How many prompts the session has."""


class Example(Record):
    """A dummy prompt, returned with its verdict."""

    prompt_id: str
    """The prompt's id."""
    prompt: str
    """What was asked."""
    output: str
    """What the model returned."""
    verdict: Verdict
    """What the judge said."""


class Report(Record):
    """What the owner of a graded session gets."""

    session: str
    """The session's id."""
    model: str
    """The model's name."""
    alias: str
    """Its name on the leaderboard."""
    grade: Grade
    """The grade."""
    withdrawn: bool
    """Whether the operator took it off the leaderboard."""
    examples: list[Example]
    """The worked examples; none once the season's texts are purged."""
    regrades: list[Grade]
    """What later judges made of the same outputs."""


class SeasonInfo(Season):
    """A season, and whether it can be entered."""

    name: str
    """The operator's name for it; may be empty."""
    open: bool
    """Whether it takes new sessions."""
    regrade_of: str | None
    """The season whose outputs it grades with another judge."""
    entries: int
    """How many models its leaderboard holds."""
    blind: bool = False
    """Whether its grades are shown rounded, and their breakdowns over all prompts."""
    detail: str | None = None
    """Why a session of an open season would wait: its judge is not running."""


class Seasons(Page):
    """The platform's seasons."""

    seasons: list[SeasonInfo]
    """Open ones first, then newest first; one with a published secret behind the others."""


class Place(Entry):
    """A model's latest graded session."""

    attempts: int
    """How many sessions its key had opened in the season when this one closed."""


class Leaderboard(Page):
    """A season's grades."""

    season: str
    """The season's id."""
    entries: list[Place]
    """Best fitness first."""


class Problem(Record):
    """A refusal, as RFC 9457 has it."""

    type: str = "about:blank"
    """Always `about:blank`: `code` tells refusals apart."""
    title: str
    """The status code's name."""
    status: int
    """The status code."""
    detail: str
    """The cause, in one sentence."""
    code: str
    """The cause for programs, such as `quota_spent` or `already_answered`."""
