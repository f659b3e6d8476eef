"""`jasocial export`."""

from collections.abc import Iterator
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from jasocial.errors import JaSocialError
from jasocial.files.formats import Format
from jasocial_cli.destination import OutFile, Output, chosen_output, opened
from jasocial_cli.terminal import json_line, say

if TYPE_CHECKING:
    from jasocial.files.flat import FlatRow


class Rows(StrEnum):
    CSV = "csv"
    XLSX = "xlsx"
    JSONL = "jsonl"


def export(
    runs: Annotated[
        list[Path], typer.Argument(metavar="RUN...", help="Run folders, or folders of them.")
    ],
    form: Annotated[
        Rows | None,
        typer.Option("--format", case_sensitive=False, show_default="by --out's name, or csv"),
    ] = None,
    out: OutFile = None,
) -> None:
    """Write one flat row for each mail of the runs: its prompt, text and verdict."""
    from jasocial.files.flat import write_table
    from jasocial.run import MANIFEST, find_runs

    output = chosen_output(Output(form) if form else None, out, default=Output.CSV)
    if output is Output.TEXT:
        raise JaSocialError(f"--out {out} must end in .csv, .xlsx or .jsonl")
    # A slip such as `-o runs/a/answers.jsonl` must not cost a result.
    if out and output is Output.JSONL and out.exists() and (out.parent / MANIFEST).exists():
        raise JaSocialError(f"--out {out} would overwrite a file of a run")
    rows = (row for folder in find_runs(runs) for row in _rows(folder))
    with opened(out) as target:
        if output.is_table:
            write_table(target, Format(output), rows)
        else:
            target.writelines(json_line(row).encode() for row in rows)
    if out:
        say(f"Wrote {out}.")


def _rows(folder: Path) -> Iterator["FlatRow"]:
    from jasocial.files.flat import verdict_columns
    from jasocial.run import read_manifest, read_verdicts

    model = read_manifest(folder).model
    for judged in read_verdicts(folder):
        scenario = judged.scenario
        yield {
            "run": str(folder),
            "model": model,
            "id": scenario.id,
            "real": judged.real,
            "role_pair": scenario.role_pair.value,
            "purpose": scenario.purpose.value,
            "situation": scenario.situation,
            "must_say": "\n".join(scenario.must_say),
            "must_not_say": "\n".join(scenario.must_not_say),
            "email": judged.output,
            "truncated": judged.truncated,
            **verdict_columns(judged.verdict),
        }
