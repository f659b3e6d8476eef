"""Mails to be judged."""

from collections.abc import Collection, Iterable, Iterator, Mapping
from pathlib import Path
from typing import NamedTuple

from pydantic import FiniteFloat, StrictInt, StrictStr, field_validator

from jasocial.bank.listed import Listed
from jasocial.errors import JaSocialError
from jasocial.files.authors import BODY, AuthorsMail
from jasocial.files.eml import eml_rows
from jasocial.files.formats import Format, format_of
from jasocial.files.guess import format_behind_text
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


class ReadMail(NamedTuple):
    """One row of a file of mails."""

    place: str
    mail: MailRow | BadRow
    typed: Mapping[str, object]
    """The row's own columns."""


def read_mails(
    path: Path,
    form: Format | None = None,
    *,
    encoding: str = "utf-8",
    role_pair: str | None = None,
    purpose: str | None = None,
    situation: str | None = None,
) -> Iterator[ReadMail]:
    """Stream the mails. The last three arguments fill in what a row lacks."""
    given = {"role_pair": role_pair, "purpose": purpose, "situation": situation}
    defaults = {field: value for field, value in given.items() if value}
    if isinstance(wrong := validated(Intent, Fields("", dict(defaults))), BadRow):
        raise JaSocialError(wrong.cause)
    for number, row in enumerate(_rows(path, form, encoding, defaults), 1):
        if isinstance(row, BadRow):
            yield ReadMail(row.place, row, {})
        else:
            yield ReadMail(row.place, _mail(row, {"id": str(number), **defaults}), row.typed)


def _rows(
    path: Path, stated: Format | None, encoding: str, given: Collection[str]
) -> Iterable[Fields | BadRow]:
    form = stated or (Format.EML if path.is_dir() else format_of(path))
    if form is None and "role_pair" in given:
        form = Format.TEXT
    plain = form in (Format.TEXT, Format.EML) or (form is None and path.suffix.lower() == ".txt")
    if plain and "role_pair" not in given:
        rows = "" if form else ", or --input-format csv for a table such as Excel's Unicode Text"
        raise JaSocialError(f"give --role-pair for a plain mail{rows}")
    if form is Format.EML:
        return eml_rows(path, encoding)
    if form is not Format.TEXT:
        required = {"role_pair", "email"} - set(given)
        return read_rows(path, form, encoding=encoding, required=required)
    with open_source(path, encoding) as source:
        text = source.whole(MAX_LINE_CHARACTERS)
    if not stated and (held := format_behind_text(text)) is not Format.TEXT:
        raise JaSocialError(
            f"{source.name} seems to be no plain mail: use --input-format {held}, "
            "or --input-format text to judge it as it stands"
        )
    return [Fields("line 1", {"email": text}, {"email": text})]


def _mail(row: Fields, defaults: dict[str, object]) -> MailRow | BadRow:
    values = defaults | row.values
    if isinstance(values.get(BODY), list) and values["email"] is values[BODY]:
        authors = validated(AuthorsMail, Fields(row.place, values))
        if isinstance(authors, BadRow):
            return authors
        values["email"] = authors.text
    return validated(MailRow, Fields(row.place, values))
