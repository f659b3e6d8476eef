"""Options that several commands share."""

import math
from pathlib import Path
from typing import Annotated, Any

import typer

# The library's defaults, which a test holds equal: importing them would slow `--help` down.
REAL_PER_CELL = 5
DUMMY_PER_CELL = 3

JudgeFolder = Annotated[
    Path | None,
    typer.Option("--judge", metavar="DIR", help="A judge folder.", show_default="the shipped one"),
]
BANK_HELP = "paper, business, hard, all, or a JSONL or CSV file of scenarios."
BankFile = Annotated[
    str | None, typer.Option("--bank", metavar="NAME|FILE", help=BANK_HELP, show_default="paper")
]
Encoding = Annotated[
    str, typer.Option("--encoding", help="The encoding of input files: cp932 for Shift-JIS.")
]


def _real_count(typed: str | int) -> int | str:
    if typed == "all":
        return typed
    if not str(typed).isdecimal() or int(typed) < 1:
        raise typer.BadParameter(f'"{typed}" is neither a whole number from 1 up nor all')
    return int(typed)


# A number or "all": typer takes no union of types.
RealPerCell = Annotated[
    Any,
    typer.Option(
        "--real",
        metavar="N|all",
        parser=_real_count,
        help="Prompts that count, for each role pair and purpose; all takes every scenario.",
    ),
]
DummyPerCell = Annotated[
    int | None,
    typer.Option(
        "--dummy",
        metavar="N",
        min=0,
        help="Prompts that don't, for each role pair and purpose.",
        show_default=f"{DUMMY_PER_CELL}, or none with --real all",
    ),
]


def a_number(value: float | None) -> float | None:
    """For a float option: `nan` passes every range, and would pass every gate."""
    if value is not None and math.isnan(value):
        raise typer.BadParameter("not a number")
    return value
