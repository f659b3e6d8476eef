"""A user's file as text, within stated limits."""

import re
import sys
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from itertools import chain, islice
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
# ISO-2022-JP is made of ASCII's bytes, so it decodes as UTF-8 without a fault.
ISO_2022_ESCAPE = re.compile(r"\x1b\$(?:[@B]|\([DOQ])")
UNREAD = dict.fromkeys((".xls", ".xlsb", ".ods", ".numbers"), "save it as .xlsx or CSV") | (
    dict.fromkeys((".msg", ".mbox", ".pst"), "save each mail as .eml")
)


def mended(value: object) -> object:
    """Replace half an emoji, which a token limit can leave in JSON and nothing can store."""
    if isinstance(value, str):
        return value.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    return value


# What one cell of a table holds.
Value = str | int | float | bool | None
Output = Annotated[str | None, BeforeValidator(mended)]


class Fields(NamedTuple):
    """A row as it was read."""

    place: str
    values: dict[str, object]
    typed: Mapping[str, object] = {}
    """Every column, under the name that the file gave it."""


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
        self._peeked: list[str] = []

    def lines(self) -> Iterator[str]:
        """Every line. One past the limit is cut short, and `fault` then reports it."""
        return chain(self._peeked, self._unread_lines())

    def peek(self, most: int) -> Iterator[str]:
        """The first lines, which `lines` will give again."""
        for line in islice(self._unread_lines(), most):
            self._peeked.append(line)
            yield line

    def _unread_lines(self) -> Iterator[str]:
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
        if fault := self._encoding_fault(text):
            raise JaSocialError(f"{self.name}: {fault}")
        return text.removeprefix("\ufeff")

    def fault(self, row: str) -> str | None:
        """Why a row's text can't be used, if so."""
        if len(row.removesuffix("\n")) > MAX_LINE_CHARACTERS:
            return f"the row is over the limit of {MAX_LINE_CHARACTERS:,} characters"
        if fault := self._encoding_fault(row):
            return fault
        if "\0" in row:
            return "the row holds a NUL character; if the file is UTF-16, use --encoding utf-16"
        return None

    def _encoding_fault(self, text: str) -> str | None:
        if ISO_2022_ESCAPE.search(text):
            return f"the text is not {self._encoding}; use --encoding iso-2022-jp"
        return self.misencoded() if UNDECODED.search(text) else None

    def misencoded(self) -> str:
        return (
            f"the text is not {self._encoding}; use --encoding cp932 for Shift-JIS, as Japanese "
            "Excel saves CSV, --encoding utf-16 for its Unicode Text, and none for UTF-8"
        )


@contextmanager
def open_source(path: Path, encoding: str) -> Iterator[Source]:
    piped = path == STANDARD_INPUT
    name = "standard input" if piped else str(path)
    if advice := UNREAD.get(path.suffix.lower()):
        raise JaSocialError(f"can't read {name}: {advice}")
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
