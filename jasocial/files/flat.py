"""Verdicts as flat rows, and such rows as CSV or a workbook."""

import csv
import io
import json
import re
from collections.abc import Collection, Iterable, Mapping, Sequence
from itertools import chain
from tempfile import TemporaryFile
from typing import BinaryIO

from jasocial.files.formats import Format
from jasocial.files.headers import field_named
from jasocial.files.source import Value
from jasocial.findings.finding import Finding
from jasocial.scoring.verdict import Verdict

FlatRow = dict[str, Value]

VERDICT_COLUMNS = (
    "ready_to_send", "score", "paper_score", "layer_relation", "layer_function", "layer_honorific",
    "reads_as", "worst_severity", "kinds", "findings", "omitted_findings", "not_judged", "judge",
)  # fmt: skip
# What a spreadsheet runs when it opens a CSV file. A plain number is only a number.
FORMULA = re.compile(r"(?![-+]?\d+(?:\.\d+)?\Z)\s*[-+=@＝＋－＠]|[\t\r]")
TEXT_WIDTH = 60
TEXT_FIELDS = ("email", "situation", "findings")


def verdict_columns(verdict: Verdict) -> FlatRow:
    values = (
        verdict.ready_to_send,
        verdict.score,
        verdict.paper_score,
        *(score for _, score in verdict.layers),
        verdict.role_pair and verdict.role_pair.value,
        max((finding.severity for finding in verdict.findings), default=0),
        "; ".join(dict.fromkeys(finding.kind.value for finding in verdict.findings)),
        "\n".join(map(_in_words, verdict.findings)),
        sum(verdict.omitted_findings.values()),
        "; ".join(part.kind for part in verdict.set_aside),
        verdict.judge,
    )
    return dict(zip(VERDICT_COLUMNS, values, strict=True))


def _in_words(finding: Finding) -> str:
    wording = f"「{finding.text}」" if finding.text else ""
    correction = f" → {finding.suggestion}" if finding.suggestion else ""
    return f"{finding.kind.value}: {wording}{correction} {finding.why_ja}"


def own_columns(typed: Mapping[str, object], taken: Collection[str]) -> FlatRow:
    """An input row's columns. One whose name is `taken` gets input_ before it."""
    row: FlatRow = {}
    for name, value in typed.items():
        column = name
        while column in taken or (column != name and (column in typed or column in row)):
            column = f"input_{column}"
        row[column] = _cell(value)
    return row


def _cell(value: object) -> Value:
    if value is None or isinstance(value, str | int | float):
        return value
    if isinstance(value, list) and all(isinstance(item, str) for item in value):
        return "\n".join(value)
    return json.dumps(value, ensure_ascii=False)


def write_table(
    target: BinaryIO, form: Format, rows: Iterable[FlatRow], *, last: Sequence[str] = ()
) -> None:
    """Write every column that any row has, ending with the `last` ones.

    The header is known only after the last row, so the rows wait on disk.
    """
    columns: dict[str, None] = {}
    with TemporaryFile("w+", encoding="ascii") as waiting:
        for row in rows:
            columns |= dict.fromkeys(row)
            print(json.dumps(row), file=waiting)
        waiting.seek(0)
        header = [*(name for name in columns if name not in last), *last]
        cells = ([row.get(name) for name in header] for row in map(json.loads, waiting))
        if form is Format.XLSX:
            # openpyxl is slow to import, and most output is no workbook.
            from jasocial.files.workbook import Sheet, write_workbook

            widths = {name: TEXT_WIDTH for name in header if field_named(name) in TEXT_FIELDS}
            write_workbook(target, Sheet("mails", header, cells, widths))
        else:
            _write_csv(target, chain([header], cells))


def _write_csv(target: BinaryIO, rows: Iterable[Sequence[Value]]) -> None:
    # Without the byte-order mark, Japanese Excel reads UTF-8 as Shift-JIS.
    text = io.TextIOWrapper(target, encoding="utf-8-sig", errors="replace", newline="")
    csv.writer(text).writerows(map(_inert, row) for row in rows)
    text.detach()


def _inert(value: Value) -> Value:
    return f"'{value}" if isinstance(value, str) and FORMULA.match(value) else value
