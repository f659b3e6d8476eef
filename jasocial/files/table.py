"""CSV as spreadsheets save it."""

import csv
from collections.abc import Collection, Iterator
from itertools import islice

from jasocial.errors import JaSocialError
from jasocial.files.headers import JAPANESE, both_names, field_named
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
        place = f"line {above + reader.line_num + 1}"
        try:
            cells = next(reader)
        except StopIteration:
            return
        except csv.Error as error:
            yield BadRow(place, f"a quoted cell is left open, broken or too long ({error})")
            continue
        text = "".join(cells)
        if not text.strip():
            continue
        values: dict[str, object] = {
            field: cell
            for field, cell in zip(header, cells, strict=False)
            # An empty cell leaves a field at its default, where it has one.
            if field in required or cell.strip()
        }
        if fault := source.fault(text):
            yield BadRow(place, fault)
        elif any(cell.strip() for cell in cells[len(header) :]):
            cause = f"{len(cells)} cells under {len(header)} headers: quote a cell that holds"
            yield BadRow(place, f"{cause} {separator!r}", values.get("id"))
        elif not all(field_named(str(values.get(field))) == field for field in required):
            # Anything but the header again, as where two sheets were joined.
            yield Fields(place, values)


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
            header = [field_named(cell) for cell in cells]
            missing = min(missing, set(required) - set(header), key=len)
            if missing:
                continue
            if twice := next((f for f in JAPANESE if header.count(f) > 1), None):
                names = " and ".join(f'"{cell}"' for cell in cells if field_named(cell) == twice)
                raise JaSocialError(f"{source.name}, line {number}: {names} both mean {twice}")
            return number, separator, header
    names = ", ".join(map(both_names, sorted(missing)))
    raise JaSocialError(fault or f"{source.name} has no header with a column for {names}")
