"""The formats in which `eval` and `compare` print their result."""

from enum import StrEnum
from typing import Annotated

import typer

from jasocial_cli.terminal import complain, escaped

# Apart from 1 (no grade) and 2 (usage), so that CI can tell a bad model from an outage.
GATE_MISSED = 3


class ReportFormat(StrEnum):
    TEXT = "text"
    JSON = "json"
    MARKDOWN = "markdown"


FormatOption = Annotated[
    ReportFormat,
    typer.Option("--format", help="json for a program, markdown for a pull request."),
]


def emit(document: str) -> None:
    """Not through rich, which would wrap it."""
    print(escaped(document))


def exit_if_missed(failures: list[str]) -> None:
    if failures:
        complain("; ".join(failures))
        raise typer.Exit(GATE_MISSED)
