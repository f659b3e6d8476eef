"""The parts of a mail."""

from typing import Literal

from pydantic import Field

from jasocial.record import Record

AsideKind = Literal["reasoning", "preamble", "notes", "variant", "quotation", "header", "overflow"]


class SetAside(Record):
    """Text that came with the mail and was not scored."""

    kind: AsideKind
    """Why it is not part of the mail."""
    text: str
    """The text itself."""


class Mail(Record):
    """What a reader would receive."""

    subject: str = ""
    """The subject line (件名), without its label."""
    addressee: str = ""
    """The name line (宛名)."""
    sentences: list[str] = Field(default_factory=list)
    """The body, sentence by sentence, without markup."""
    signature: str = ""
    """The closing name block (署名)."""
    set_aside: list[SetAside] = Field(default_factory=list)
    """Everything else that the output held."""
