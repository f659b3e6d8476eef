"""The rows of a JSONL, JSON or CSV file, as records."""

from collections.abc import Collection, Iterator
from pathlib import Path

from pydantic import ValidationError

from jasocial.errors import JaSocialError, describe
from jasocial.files.formats import Format, format_of
from jasocial.files.objects import json_rows, jsonl_rows
from jasocial.files.source import BadRow, Fields, open_source
from jasocial.files.table import table_rows
from jasocial.record import Stored

# Enough to show a pattern, without burying the first.
SHOWN_BAD_ROWS = 5


def read_rows(
    path: Path, form: Format, *, encoding: str, required: Collection[str]
) -> Iterator[Fields | BadRow]:
    """Stream the rows. A table's header is known by the `required` fields.

    Any other field that is null or blank is left out, so that it takes its default.
    """
    with open_source(path, encoding) as source:
        match form:
            case Format.CSV:
                rows = table_rows(source, required)
            case Format.JSON:
                rows = json_rows(source)
            case _:
                rows = jsonl_rows(source)
        for row in rows:
            yield row if isinstance(row, BadRow) else _without_blanks(row, required)


def _without_blanks(row: Fields, required: Collection[str]) -> Fields:
    def blank(value: object) -> bool:
        return value is None or (isinstance(value, str) and not value.strip())

    values = {k: value for k, value in row.values.items() if k in required or not blank(value)}
    return Fields(row.place, values)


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
    form = format_of(path) or Format.JSONL
    for row in read_rows(path, form, encoding=encoding, required=required):
        yield row.place, row if isinstance(row, BadRow) else validated(record, row)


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
