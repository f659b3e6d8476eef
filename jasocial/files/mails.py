"""Mails to be judged."""

from collections.abc import Iterator
from pathlib import Path

from pydantic import FiniteFloat, StrictInt, StrictStr, field_validator

from jasocial.bank.listed import Listed
from jasocial.errors import JaSocialError
from jasocial.files.authors import BODY, AuthorsMail
from jasocial.files.formats import Format
from jasocial.files.rows import read_rows, validated
from jasocial.files.source import MAX_LINE_CHARACTERS, BadRow, Fields, Output, open_source
from jasocial.record import Record
from jasocial.tags import Purpose, RolePair


class Intent(Record):
    """What a mail was meant to be."""

    role_pair: RolePair | None = None
    """Who was to write to whom."""
    purpose: Purpose | None = None
    """What the mail was to be for."""
    situation: Output = None
    """What the writer was asked."""


class MailRow(Intent):
    """One mail."""

    id: StrictStr | StrictInt | FiniteFloat
    """Its name in the output."""
    role_pair: RolePair
    """Who was to write to whom."""
    email: Output
    """The output as it came; null if there was none."""
    must_say: Listed = ()
    """What the mail must convey."""
    must_not_say: Listed = ()
    """What must not reach the reader."""

    @field_validator("id", mode="before")
    @classmethod
    def _plain(cls, value: object) -> object:
        if type(value) not in (str, int, float):
            raise ValueError("must be a string or a number")
        return value


def read_mails(
    path: Path,
    form: Format,
    *,
    encoding: str = "utf-8",
    role_pair: str | None = None,
    purpose: str | None = None,
    situation: str | None = None,
) -> Iterator[tuple[str, MailRow] | BadRow]:
    """Stream each mail with its place. The last three arguments fill in what a row lacks."""
    given = {"role_pair": role_pair, "purpose": purpose, "situation": situation}
    defaults = {field: value for field, value in given.items() if value}
    if isinstance(wrong := validated(Intent, Fields("", dict(defaults))), BadRow):
        raise JaSocialError(wrong.cause)
    required = {"role_pair", "email"} - set(defaults)
    rows = (
        _one_text(path, encoding)
        if form is Format.TEXT
        else read_rows(path, form, encoding=encoding, required=required)
    )
    for number, row in enumerate(rows, 1):
        mail = row if isinstance(row, BadRow) else _mail(row, {"id": str(number), **defaults})
        yield mail if isinstance(mail, BadRow) else (row.place, mail)


def _one_text(path: Path, encoding: str) -> Iterator[Fields]:
    with open_source(path, encoding) as source:
        yield Fields("line 1", {"email": source.whole(MAX_LINE_CHARACTERS)})


def _mail(row: Fields, defaults: dict[str, object]) -> MailRow | BadRow:
    values = defaults | row.values
    if isinstance(values.get(BODY), list) and values["email"] is values[BODY]:
        authors = validated(AuthorsMail, Fields(row.place, values))
        if isinstance(authors, BadRow):
            return authors
        values["email"] = authors.text
    return validated(MailRow, Fields(row.place, values))
