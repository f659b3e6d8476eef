"""Excel workbooks (.xlsx), read as text and written so that text stays text."""

import re
import warnings
import zipfile
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import closing, contextmanager
from datetime import datetime, time
from itertools import chain
from pathlib import Path
from typing import BinaryIO, NamedTuple

from openpyxl import Workbook, load_workbook
from openpyxl.cell import WriteOnlyCell
from openpyxl.styles import Alignment, Font
from openpyxl.utils import get_column_letter
from openpyxl.utils.escape import unescape
from openpyxl.worksheet.datavalidation import DataValidation

from jasocial.errors import JaSocialError
from jasocial.files.source import Value, mended

# A workbook's strings are held whole. 100,000 mails of 400 characters fit.
MAX_UNPACKED_BYTES = 128 * 2**20
# Excel's own limits.
MAX_CELL_CHARACTERS, MAX_SHEET_ROWS, MAX_SHEET_COLUMNS, MAX_DIGITS = 32_767, 1_048_576, 16_384, 15
CUT = "…[cut: Excel's cells hold no more]"
# What XML can't hold, and an underscore that would be read as Excel's escape for it.
UNWRITABLE = re.compile("[\x00-\x08\x0b-\x1f\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4}_)")
DEFAULT_WIDTH = 16
BOLD, WRAPPED = Font(bold=True), Alignment(wrap_text=True, vertical="top")


class Sheet(NamedTuple):
    """A sheet to be written."""

    name: str
    header: Sequence[str]
    rows: Iterable[Sequence[Value]]
    widths: Mapping[str, int] = {}
    """By header, in characters. These columns wrap their text."""
    choices: Mapping[str, Sequence[str]] = {}
    """By header, the values of a drop-down list. None may hold a comma or a quotation mark."""


def write_workbook(target: Path | BinaryIO, *sheets: Sheet) -> None:
    """Write the sheets. No text becomes a formula, a number or a date."""
    book = Workbook(write_only=True)
    for sheet in sheets:
        _add_sheet(book, sheet)
    book.save(target)


def _add_sheet(book: Workbook, sheet: Sheet) -> None:
    if len(sheet.header) > MAX_SHEET_COLUMNS:
        raise JaSocialError(f"a sheet holds {MAX_SHEET_COLUMNS:,} columns: write CSV instead")
    page = book.create_sheet(sheet.name)
    page.freeze_panes = "A2"
    for number, name in enumerate(sheet.header, 1):
        letter = get_column_letter(number)
        page.column_dimensions[letter].width = sheet.widths.get(name, DEFAULT_WIDTH)
        if choices := sheet.choices.get(name):
            listed = DataValidation(
                type="list", formula1=f'"{",".join(choices)}"', allow_blank=True
            )
            listed.add(f"{letter}2:{letter}{MAX_SHEET_ROWS}")
            page.data_validations.append(listed)
    for number, row in enumerate(chain([sheet.header], sheet.rows), 1):
        if number > MAX_SHEET_ROWS:
            page.close()
            raise JaSocialError(f"a sheet holds {MAX_SHEET_ROWS:,} rows: write CSV instead")
        cells = [WriteOnlyCell(page, _writable(value)) for value in row]
        for name, cell in zip(sheet.header, cells, strict=True):
            if isinstance(cell.value, str):
                cell.data_type = "s"
            if number == 1:
                cell.font = BOLD
            elif name in sheet.widths:
                cell.alignment = WRAPPED
        page.append(cells)


def _writable(value: Value) -> Value:
    if isinstance(value, int | float) and not abs(value) < 10**MAX_DIGITS:
        return str(value)
    if not isinstance(value, str):
        return value
    text = UNWRITABLE.sub(lambda found: f"_x{ord(found[0]):04X}_", str(mended(value)))
    # Excel counts an emoji as two.
    units = text.encode("utf-16-le")
    if len(units) <= 2 * MAX_CELL_CHARACTERS:
        return text
    return units[: 2 * (MAX_CELL_CHARACTERS - len(CUT))].decode("utf-16-le", "ignore") + CUT


def read_sheets(path: Path) -> Iterator[tuple[str, Iterator[list[Value]]]]:
    """The name and rows of each visible sheet. A formula gives the value that Excel last showed."""
    with _blaming(path), path.open("rb") as file:
        if sum(part.file_size for part in zipfile.ZipFile(file).infolist()) > MAX_UNPACKED_BYTES:
            raise JaSocialError(
                f"{path} is over the limit of {MAX_UNPACKED_BYTES // 2**20} MiB unpacked: "
                "save its sheet as CSV"
            )
        # It warns of styles and extensions that it would lose on saving, which we never do.
        warnings.filterwarnings("ignore", module="openpyxl")
        with closing(load_workbook(file, read_only=True, data_only=True)) as book:
            for page in book.worksheets:
                if page.sheet_state == "visible":
                    # Some programs state a wrong size, and rows past it would be dropped.
                    page.reset_dimensions()
                    yield page.title, _rows(path, page.iter_rows(values_only=True))


def _rows(path: Path, rows: Iterable[Iterable[object]]) -> Iterator[list[Value]]:
    with _blaming(path):
        for number, row in enumerate(rows, 1):
            if number > MAX_SHEET_ROWS:
                raise ValueError("too many rows")
            yield [_value(cell) for cell in row]


def _value(cell: object) -> Value:
    if isinstance(cell, str):
        return str(mended(unescape(cell)))
    if isinstance(cell, datetime) and cell.time() == time():
        return cell.date().isoformat()
    if isinstance(cell, float) and cell.is_integer():
        return int(cell)
    return cell if cell is None or isinstance(cell, int | float) else str(cell)


@contextmanager
def _blaming(path: Path) -> Iterator[None]:
    """openpyxl raises whatever its zip and XML readers do."""
    try:
        yield
    except JaSocialError:
        raise
    except Exception as error:
        cause = error.strerror if isinstance(error, OSError) else None
        cause = cause or "it is damaged, has a password, or is no .xlsx workbook"
        raise JaSocialError(f"can't read {path}: {cause}") from error
