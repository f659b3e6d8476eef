"""A user's file as text, within stated limits."""

import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated, NamedTuple, TextIO

from pydantic import BeforeValidator

from jasocial.errors import JaSocialError

STANDARD_INPUT = Path("-")
# The largest output that the judge takes, 256 KiB, fits even with every byte escaped.
MAX_LINE_CHARACTERS = 2_000_000
# A JSON file is held whole. This is some 20 times the authors' corpus.
MAX_FILE_CHARACTERS = 64_000_000
# What `surrogateescape` makes of a byte that the encoding lacks.
UNDECODED = re.compile("[\udc80-\udcff]")
SPREADSHEETS = (".xlsx", ".xlsm", ".xls", ".ods", ".numbers")


def mended(value: object) -> object:
    """Replace half an emoji, which a token limit can leave in JSON and nothing can store."""
    if isinstance(value, str):
        return value.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    return value


Output = Annotated[str | None, BeforeValidator(mended)]


class Fields(NamedTuple):
    """A row as it was read."""

    place: str
    values: dict[str, object]


class BadRow(NamedTuple):
    """A row that can't be used. Its neighbours still can."""

    place: str
    cause: str
    id: object = None

    def __str__(self) -> str:
        return f"{self.place}: {self.cause}"


class Source:
    """An open file. Bytes that don't decode are kept, so that they spoil their own row alone."""

    def __init__(self, name: str, file: TextIO, encoding: str) -> None:
        self.name = name
        self._file = file
        self._encoding = encoding

    def lines(self) -> Iterator[str]:
        """Every line. One past the limit is cut short, and `fault` then reports it."""
        most = MAX_LINE_CHARACTERS + len("\ufeff\n")
        while line := self._file.readline(most):
            rest, length = line, len(line)
            while len(rest) == most and not rest.endswith("\n"):
                rest = self._file.readline(most)
                length += len(rest)
                if length > MAX_FILE_CHARACTERS:
                    raise JaSocialError(f"{self.name}: {self.fault(line)}")
            # On any line, since files get joined with `cat`.
            yield line.removeprefix("\ufeff")

    def whole(self, limit: int = MAX_FILE_CHARACTERS) -> str:
        text = self._file.read(limit + 1)
        if len(text) > limit:
            raise JaSocialError(f"{self.name} is over the limit of {limit:,} characters")
        if UNDECODED.search(text):
            raise JaSocialError(f"{self.name}: {self.misencoded()}")
        return text.removeprefix("\ufeff")

    def fault(self, row: str) -> str | None:
        """Why a row's text can't be used, if so."""
        if len(row.removesuffix("\n")) > MAX_LINE_CHARACTERS:
            return f"the row is over the limit of {MAX_LINE_CHARACTERS:,} characters"
        if UNDECODED.search(row):
            return self.misencoded()
        if "\0" in row:
            return "the row holds a NUL character; if the file is UTF-16, use --encoding utf-16"
        return None

    def misencoded(self) -> str:
        return (
            f"the text is not {self._encoding}; use --encoding cp932 for Shift-JIS, as Japanese "
            "Excel saves CSV, --encoding utf-16 for its Unicode Text, and none for UTF-8"
        )


@contextmanager
def open_source(path: Path, encoding: str) -> Iterator[Source]:
    piped = path == STANDARD_INPUT
    name = "standard input" if piped else str(path)
    if path.suffix.lower() in SPREADSHEETS:
        raise JaSocialError(f"{name} is a workbook: save its sheet as CSV")
    try:
        target = sys.stdin.fileno() if piped else path
        file = open(target, encoding=encoding, errors="surrogateescape", closefd=not piped)  # noqa: SIM115
    except LookupError as error:
        raise JaSocialError(f'encoding "{encoding}" is unknown; try utf-8 or cp932') from error
    except OSError as error:
        raise JaSocialError(f"can't read {name}: {error.strerror}") from error
    with file:
        source = Source(name, file, encoding)
        try:
            yield source
        except UnicodeError as error:
            raise JaSocialError(f"{name}: {source.misencoded()}") from error
