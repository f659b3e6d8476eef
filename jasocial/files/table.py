"""Tables as spreadsheets save them: CSV, and the sheets of a workbook."""

import csv
from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import chain, islice, zip_longest
from pathlib import Path
from typing import NamedTuple

from jasocial.errors import JaSocialError
from jasocial.files.headers import JAPANESE, both_names, clash, field_named
from jasocial.files.source import MAX_LINE_CHARACTERS, BadRow, Fields, Source

SEPARATORS = ",\t;|"
# Room for a title, notes and empty rows above the header.
HEADER_WITHIN_LINES = 50


class _Row(NamedTuple):
    place: str
    cells: Sequence[object]

    @property
    def texts(self) -> list[str]:
        return ["" if cell is None else str(cell) for cell in self.cells]


def table_rows(source: Source, required: Collection[str]) -> Iterator[Fields | BadRow]:
    """The rows under the header, which is the first line to name every required field."""
    lines = source.lines()
    missing, fault = set(required), None
    for number, line in enumerate(islice(lines, HEADER_WITHIN_LINES), 1):
        if unreadable := source.fault(line):
            fault = fault or f"{source.name}, line {number}: {unreadable}"
            continue
        for separator, cells in splits(line):
            if not (missing := min(missing, lacking(cells, required), key=len)):
                header = _Row(f"line {number}", cells)
                rows = _csv_rows(source, lines, separator, above=number)
                return _under_header(source.name, header, rows, required, separator)
    raise JaSocialError(fault or _no_header(source.name, missing))


def sheet_rows(path: Path, required: Collection[str]) -> Iterator[Fields | BadRow]:
    """The rows of every visible sheet that has the header. Other sheets are passed over."""
    # openpyxl is slow to import, and most files are not workbooks.
    from jasocial.files.workbook import read_sheets

    missing, found = set(required), False
    for name, cells in read_sheets(path):
        rows = (_Row(f'sheet "{name}", row {n}', each) for n, each in enumerate(cells, 1))
        for row in islice(rows, HEADER_WITHIN_LINES):
            lacks = lacking(row.texts, required)
            missing = min(missing, lacks, key=len)
            if not lacks:
                found = True
                yield from _under_header(str(path), row, rows, required)
                break
    if not found:
        raise JaSocialError(_no_header(str(path), missing))


def splits(line: str) -> Iterator[tuple[str, list[str]]]:
    """A line's cells, by each separator that it might have."""
    csv.field_size_limit(MAX_LINE_CHARACTERS)
    for separator in SEPARATORS:
        yield separator, next(csv.reader([line], delimiter=separator, skipinitialspace=True), [])


def lacking(cells: Iterable[str], required: Collection[str]) -> set[str]:
    return set(required) - set(map(field_named, cells))


def _no_header(name: str, missing: set[str]) -> str:
    return f"{name} has no header with a column for {', '.join(map(both_names, sorted(missing)))}"


def _csv_rows(
    source: Source, lines: Iterator[str], separator: str, *, above: int
) -> Iterator[_Row | BadRow]:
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
        fault = source.fault("".join(cells))
        yield BadRow(place, fault) if fault else _Row(place, cells)


def _under_header(
    name: str,
    header: _Row,
    rows: Iterable[_Row | BadRow],
    required: Collection[str],
    separator: str | None = None,
) -> Iterator[Fields | BadRow]:
    typed: list[str] = []
    fields: list[str] = []
    for row in chain([header], rows):
        if isinstance(row, BadRow):
            yield row
        elif not "".join(texts := row.texts).strip():
            continue
        elif row is header or _heads_anew(texts, fields, required):
            if cause := clash(texts):
                raise JaSocialError(f"{name}, {row.place}: {cause}")
            typed, fields = texts, [field_named(text) for text in texts]
        elif separator and "".join(texts[len(fields) :]).strip():
            cause = f"{len(texts)} cells under {len(fields)} headers: quote a cell that holds"
            named = dict(zip(fields, texts, strict=False)).get("id")
            yield BadRow(row.place, f"{cause} {separator!r}", named)
        else:
            # A workbook leaves out the empty cells at the end of a row.
            padded = texts if separator else texts + [""] * len(fields)
            values: dict[str, object] = dict(zip(fields, padded, strict=False))
            yield Fields(row.place, values, _own_columns(typed, row.cells))


def _own_columns(header: list[str], cells: Sequence[object]) -> dict[str, object]:
    """The cells as they came. One with no header, or a header used before, gets its number."""
    own: dict[str, object] = {}
    for number, (name, cell) in enumerate(zip_longest(header, cells), 1):
        if name or cell not in (None, ""):
            own[name if name and name not in own else f"{name or 'column'} {number}"] = cell
    return own


def _heads_anew(cells: list[str], header: list[str], required: Collection[str]) -> bool:
    """A joined sheet's header, or the true one under a title such as メール.

    One cell that names a field is not enough: メール may be a value in some other column.
    """
    fields = [field_named(cell) for cell in cells]
    known = JAPANESE.keys() & fields
    return fields == header or (len(known) > 1 and known.issuperset(required))
