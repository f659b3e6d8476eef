"""What a rater thinks of one mail."""

import unicodedata
from datetime import UTC, datetime
from typing import Annotated, Literal

from pydantic import AfterValidator, AwareDatetime, Field, JsonValue

from jasocial.opinions.rubric import RATINGS, VERSION
from jasocial.record import Record

# Several paragraphs, and a short name: more is a slip, such as a mail pasted into the wrong cell.
MAX_COMMENT_CHARACTERS, MAX_NAME_CHARACTERS = 4_000, 200

RaterKind = Literal["person", "model"]


def plain_name(typed: str) -> str:
    """One rater stays one, whatever width and spacing they type their name in."""
    return " ".join(unicodedata.normalize("NFKC", typed).split())


class Opinion(Record):
    """One line of a run's opinions. A rater's last line on a mail stands."""

    version: Literal[1] = 1
    """The format's version."""
    mail: str
    """The mail's id, a digest of what the rater saw."""
    rater: Annotated[
        str, AfterValidator(plain_name), Field(min_length=1, max_length=MAX_NAME_CHARACTERS)
    ]
    """Who gave it: a person's name or a model's."""
    rater_kind: RaterKind
    """Whether that is a person or a language model."""
    rating: int = Field(ge=min(RATINGS), le=max(RATINGS))
    """On the rubric's scale, where more is better."""
    sendable: bool | None = None
    """Whether the mail could be sent as it is; null if the rater did not say."""
    comment: str = Field(default="", max_length=MAX_COMMENT_CHARACTERS)
    """Why."""
    rubric: int = VERSION
    """The version of the rubric that the rater was shown."""
    settings: dict[str, JsonValue] | None = None
    """How a model was asked. Never a credential."""
    given: AwareDatetime = Field(default_factory=lambda: datetime.now(UTC))
    """When it was kept."""

    @property
    def key(self) -> tuple[str, RaterKind, str]:
        return self.mail, self.rater_kind, self.rater.casefold()

    def says_the_same(self, other: "Opinion") -> bool:
        return self.model_dump(exclude={"given"}) == other.model_dump(exclude={"given"})
