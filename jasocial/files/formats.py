"""The kinds of file that hold rows or a mail."""

from enum import StrEnum
from pathlib import Path


class Format(StrEnum):
    JSONL = "jsonl"
    JSON = "json"
    CSV = "csv"
    TEXT = "text"


SUFFIXES = {
    ".jsonl": Format.JSONL,
    ".ndjson": Format.JSONL,
    ".json": Format.JSON,
    ".csv": Format.CSV,
    ".tsv": Format.CSV,
}


def format_of(path: Path) -> Format | None:
    return SUFFIXES.get(path.suffix.lower())
