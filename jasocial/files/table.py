"""CSV as spreadsheets save it."""

import csv
from collections.abc import Collection, Iterator
from itertools import islice

from jasocial.errors import JaSocialError
from jasocial.files.headers import JAPANESE, both_names, clash, field_named
from jasocial.files.source import MAX_LINE_CHARACTERS, BadRow, Fields, Source

SEPARATORS = ",\t;|"
# Room for a title, notes and empty rows above the header.
HEADER_WITHIN_LINES = 50


def table_rows(source: Source, required: Collection[str]) -> Iterator[Fields | BadRow]:
    """The rows under the header, which is the first line to name every required field."""
    csv.field_size_limit(MAX_LINE_CHARACTERS)
    lines = source.lines()
    above, separator, header = _find_header(source, lines, required)
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True)
    while True:
        start = above + reader.line_num + 1
        place = f"line {start}"
        try:
            cells = next(reader)
        except StopIteration:
            return
        except csv.Error as error:
            end = above + reader.line_num
            place = f"lines {start} to {end}" if end > start else place
            yield BadRow(place, f"a quoted cell is left open, broken or too long ({error})")
            continue
        text = "".join(cells)
        if not text.strip():
            continue
        values: dict[str, object] = dict(zip(header, cells, strict=False))
        if fault := source.fault(text):
            yield BadRow(place, fault)
        elif _heads_anew(cells, header, required):
            header = _header(source, start, cells)
        elif any(cell.strip() for cell in cells[len(header) :]):
            cause = f"{len(cells)} cells under {len(header)} headers: quote a cell that holds"
            yield BadRow(place, f"{cause} {separator!r}", values.get("id"))
        else:
            yield Fields(place, values)


def _heads_anew(cells: list[str], header: list[str], required: Collection[str]) -> bool:
    """A joined sheet's header, or the true one under a title such as メール.

    One cell that names a field is not enough: メール may be a value in some other column.
    """
    fields = [field_named(cell) for cell in cells]
    known = JAPANESE.keys() & fields
    return fields == header or (len(known) > 1 and known.issuperset(required))


def _header(source: Source, number: int, cells: list[str]) -> list[str]:
    if cause := clash(cells):
        raise JaSocialError(f"{source.name}, line {number}: {cause}")
    return [field_named(cell) for cell in cells]


def _find_header(
    source: Source, lines: Iterator[str], required: Collection[str]
) -> tuple[int, str, list[str]]:
    missing = set(required)
    fault = None
    for number, line in enumerate(islice(lines, HEADER_WITHIN_LINES), 1):
        if unreadable := source.fault(line):
            fault = fault or f"{source.name}, line {number}: {unreadable}"
            continue
        for separator in SEPARATORS:
            cells = next(csv.reader([line], delimiter=separator, skipinitialspace=True), [])
            missing = min(missing, set(required) - set(map(field_named, cells)), key=len)
            if not missing:
                return number, separator, _header(source, number, cells)
    names = ", ".join(map(both_names, sorted(missing)))
    raise JaSocialError(fault or f"{source.name} has no header with a column for {names}")
