"""The kinds of file that hold rows or a mail."""

from enum import StrEnum
from pathlib import Path


class Format(StrEnum):
    JSONL = "jsonl"
    JSON = "json"
    CSV = "csv"
    XLSX = "xlsx"
    EML = "eml"
    TEXT = "text"


SUFFIXES = {
    ".jsonl": Format.JSONL,
    ".ndjson": Format.JSONL,
    ".json": Format.JSON,
    ".csv": Format.CSV,
    ".tsv": Format.CSV,
    ".xlsx": Format.XLSX,
    ".xlsm": Format.XLSX,
    ".eml": Format.EML,
}


def format_of(path: Path) -> Format | None:
    return SUFFIXES.get(path.suffix.lower())
