"""What a file holds, where its name does not say: standard input, or Excel's .txt."""

import re
from collections.abc import Collection

from jasocial.files.formats import Format
from jasocial.files.headers import JAPANESE, field_named
from jasocial.files.source import Source
from jasocial.files.table import HEADER_WITHIN_LINES, lacking, splits

MIME_HEADER = re.compile(
    r"^(?:mime-version: 1|content-transfer-encoding: \S|content-type: (?:text|multipart)/"
    r"|subject: =\?)",
    re.IGNORECASE | re.MULTILINE,
)


def format_of_rows(source: Source, required: Collection[str]) -> Format:
    """A table if its header comes before any JSON row. It reads no further than it must."""
    for line in source.peek(HEADER_WITHIN_LINES):
        if line.lstrip().startswith("{") or source.fault(line):
            break
        if any(not lacking(cells, required) for _, cells in splits(line)):
            return Format.CSV
    return Format.JSONL


def format_behind_text(text: str) -> Format:
    """The format of a text that was taken for one plain mail."""
    lines = [line for line in text.split("\n", HEADER_WITHIN_LINES)[:HEADER_WITHIN_LINES] if line]
    if MIME_HEADER.search(text.partition("\n\n")[0]):
        return Format.EML
    if len(lines) > 1 and all(line.startswith("{") and line.endswith("}") for line in lines):
        return Format.JSONL
    for number, line in enumerate(lines):
        for _, cells in splits(line):
            known = JAPANESE.keys() & map(field_named, cells)
            # Further down, a mail may have a table of its own with a column for メール.
            if "email" in known and (len(known) > 1 or (not number and len(cells) > 1)):
                return Format.CSV
    return Format.TEXT
