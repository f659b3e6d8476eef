"""Options that several commands share."""

import math
from pathlib import Path
from typing import Annotated

import typer

# The library's defaults, which a test holds equal: importing them would slow `--help` down.
REAL_PER_CELL = 5
DUMMY_PER_CELL = 3

JudgeFolder = Annotated[
    Path | None,
    typer.Option("--judge", metavar="DIR", help="A judge folder.", show_default="the shipped one"),
]
BankFile = Annotated[
    Path | None,
    typer.Option(
        "--bank", metavar="FILE", help="Scenarios, as JSONL or CSV.", show_default="the public bank"
    ),
]
Encoding = Annotated[
    str, typer.Option("--encoding", help="The encoding of input files: cp932 for Shift-JIS.")
]
RealPerCell = Annotated[
    int,
    typer.Option(
        "--real", metavar="N", min=1, help="Prompts that count, for each role pair and purpose."
    ),
]
DummyPerCell = Annotated[
    int,
    typer.Option(
        "--dummy", metavar="N", min=0, help="Prompts that don't, for each role pair and purpose."
    ),
]


def a_number(value: float | None) -> float | None:
    """For a float option: `nan` passes every range, and would pass every gate."""
    if value is not None and math.isnan(value):
        raise typer.BadParameter("not a number")
    return value
