"""Where `score` and `export` write their rows, and in which format."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from enum import StrEnum
from pathlib import Path
from typing import Annotated, BinaryIO

import typer

from jasocial.errors import JaSocialError


class Output(StrEnum):
    TEXT = "text"
    JSONL = "jsonl"
    CSV = "csv"
    XLSX = "xlsx"

    @property
    def is_table(self) -> bool:
        return self in (Output.CSV, Output.XLSX)


SUFFIXES = {".txt": Output.TEXT, ".jsonl": Output.JSONL, ".csv": Output.CSV, ".xlsx": Output.XLSX}

OutFile = Annotated[
    Path | None,
    typer.Option(
        "--out", "-o", metavar="FILE", help="The file to write.", show_default="standard output"
    ),
]


def chosen_output(stated: Output | None, out: Path | None, *, default: Output) -> Output:
    if out is None:
        if stated is Output.XLSX and sys.stdout.isatty():
            raise JaSocialError("a workbook can't be shown in a terminal: give --out FILE.xlsx")
        return stated or default
    if output := stated or SUFFIXES.get(out.suffix.lower()):
        return output
    raise JaSocialError(f"--out {out} ends in none of {', '.join(SUFFIXES)}: give --format")


@contextmanager
def opened(out: Path | None) -> Iterator[BinaryIO]:
    """Standard output, or a file that replaces `out` only once it is whole."""
    if out is None:
        yield sys.stdout.buffer
        return
    if out.exists() and not out.is_file():
        raise JaSocialError(f"--out {out} is no plain file: redirect standard output to it")
    out.parent.mkdir(parents=True, exist_ok=True)
    partial = out.with_name(f"{out.name}.partial")
    try:
        with partial.open("wb") as target:
            yield target
        partial.replace(out)
    finally:
        partial.unlink(missing_ok=True)
