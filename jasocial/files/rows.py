"""The rows of a JSONL, JSON, CSV or .xlsx file, as records."""

from collections.abc import Collection, Iterator
from pathlib import Path

from pydantic import ValidationError

from jasocial.errors import JaSocialError, describe
from jasocial.files.formats import Format, format_of
from jasocial.files.guess import format_of_rows
from jasocial.files.objects import json_rows, jsonl_rows
from jasocial.files.source import BadRow, Fields, open_source
from jasocial.files.table import sheet_rows, table_rows
from jasocial.record import Stored

# Enough to show a pattern, without burying the first.
SHOWN_BAD_ROWS = 5
# So many are the wrong file, whose faults would only fill the memory.
MAX_BAD_ROWS = 1_000


def read_rows(
    path: Path, form: Format | None, *, encoding: str, required: Collection[str]
) -> Iterator[Fields | BadRow]:
    """Stream the rows. A table's header is known by the `required` fields.

    Any other field that is null or blank is left out, so that it takes its default.
    """
    if form is Format.EML:
        raise JaSocialError(f"{path} is a mail, which only `jasocial score` reads")
    workbook = form is Format.XLSX
    for row in (
        sheet_rows(path, required) if workbook else _text_rows(path, form, encoding, required)
    ):
        yield row if isinstance(row, BadRow) else _without_blanks(row, required)


def _text_rows(
    path: Path, form: Format | None, encoding: str, required: Collection[str]
) -> Iterator[Fields | BadRow]:
    with open_source(path, encoding) as source:
        match form or format_of_rows(source, required):
            case Format.CSV:
                yield from table_rows(source, required)
            case Format.JSON:
                yield from json_rows(source)
            case _:
                yield from jsonl_rows(source)


def _without_blanks(row: Fields, required: Collection[str]) -> Fields:
    def blank(value: object) -> bool:
        return value is None or (isinstance(value, str) and not value.strip())

    values = {k: value for k, value in row.values.items() if k in required or not blank(value)}
    return row._replace(values=values)


def validated(record: type[Stored], row: Fields) -> Stored | BadRow:
    try:
        return record.model_validate(row.values)
    except ValidationError as error:
        return BadRow(row.place, describe(error), row.values.get("id"))


def checked_rows(
    record: type[Stored], path: Path, *, encoding: str
) -> Iterator[tuple[str, Stored | BadRow]]:
    """Each row's place, with its record or its fault."""
    required = [name for name, field in record.model_fields.items() if field.is_required()]
    bad: list[BadRow] = []
    for row in read_rows(path, format_of(path), encoding=encoding, required=required):
        checked = row if isinstance(row, BadRow) else validated(record, row)
        if isinstance(checked, BadRow):
            bad.append(checked)
        if len(bad) > MAX_BAD_ROWS:
            raise JaSocialError(f"{path} has over {MAX_BAD_ROWS:,} bad rows; the first is {bad[0]}")
        yield row.place, checked


def refuse_bad_rows(path: Path, bad: list[BadRow]) -> None:
    if bad:
        lines = [f"{path}, {row}" for row in bad[:SHOWN_BAD_ROWS]]
        if len(bad) > SHOWN_BAD_ROWS:
            lines.append(f"and {len(bad) - SHOWN_BAD_ROWS} more bad rows")
        raise JaSocialError("\n".join(lines))


def read_records(record: type[Stored], path: Path, *, encoding: str = "utf-8") -> list[Stored]:
    """Every row of a file that is of use only when whole."""
    rows = [row for _, row in checked_rows(record, path, encoding=encoding)]
    refuse_bad_rows(path, [row for row in rows if isinstance(row, BadRow)])
    return [row for row in rows if isinstance(row, record)]
