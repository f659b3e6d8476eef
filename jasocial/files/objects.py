"""JSONL, and JSON that holds a list of rows."""

import json
from collections.abc import Iterator

from jasocial.errors import JaSocialError
from jasocial.files.headers import clash, field_named
from jasocial.files.source import BadRow, Fields, Source

# A value as short as {} takes some 20 times its text in memory, so characters are no bound.
MAX_JSON_MARKS = 2_000_000


def jsonl_rows(source: Source) -> Iterator[Fields | BadRow]:
    for number, line in enumerate(source.lines(), 1):
        place = f"line {number}"
        if number == 1 and line.strip() in ("[", "{"):
            raise JaSocialError(
                f"{source.name} is JSON spread over lines, not a row on each line: name it .json"
            )
        if fault := source.fault(line):
            yield BadRow(place, fault)
        elif line.strip():
            try:
                yield _row(place, _loads(line.strip()))
            except json.JSONDecodeError as error:
                yield BadRow(place, f"not JSON: {error.msg}, at column {error.colno}")


def json_rows(source: Source) -> Iterator[Fields | BadRow]:
    try:
        document = _document(source)
    except MemoryError:
        # One emoji makes Python keep four bytes for every character of the file.
        raise JaSocialError(
            f"{source.name} does not fit in memory: save it as JSONL, with a row on each line"
        ) from None
    for number, item in enumerate(document if isinstance(document, list) else [document], 1):
        yield _row(f"item {number}", item)


def _document(source: Source) -> object:
    text = source.whole()
    if sum(map(text.count, ",[{")) > MAX_JSON_MARKS:
        raise JaSocialError(
            f"{source.name} is over the limit of {MAX_JSON_MARKS:,} commas and opening brackets: "
            "save it as JSONL, with a row on each line"
        )
    try:
        return _loads(text)
    except json.JSONDecodeError as error:
        hint = "; with a row on each line, name it .jsonl" if error.msg == "Extra data" else ""
        raise JaSocialError(
            f"{source.name}, line {error.lineno}: not JSON: {error.msg}{hint}"
        ) from error


def _loads(text: str) -> object:
    try:
        # A tab typed into a string is meant as a tab.
        return json.loads(text, strict=False)
    except json.JSONDecodeError:
        raise
    except (RecursionError, ValueError) as error:
        raise json.JSONDecodeError("nested too deeply, or a number too long", text, 0) from error


def _row(place: str, item: object) -> Fields | BadRow:
    if not isinstance(item, dict):
        return BadRow(place, "a row must be a JSON object, in { }")
    # A field under its own name wins over another key that could mean it.
    renamed = {key: value for key, value in item.items() if field_named(key) not in item}
    if cause := clash(renamed):
        return BadRow(place, cause, item.get("id"))
    return Fields(place, {field_named(key): value for key, value in renamed.items()} | item, item)
