"""`jasocial score`."""

import os
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from jasocial.errors import JaSocialError
from jasocial.files.formats import Format
from jasocial.tags import Purpose, RolePair
from jasocial_cli import terminal
from jasocial_cli.destination import OutFile, Output, chosen_output
from jasocial_cli.options import Encoding, JudgeFolder

if TYPE_CHECKING:
    from jasocial.scoring.fitness import Weights


def score(
    file: Annotated[
        Path,
        typer.Argument(
            help="JSONL, CSV, JSON, .xlsx, .eml, a folder of .eml, or one mail as text; "
            "- is standard input."
        ),
    ] = Path("-"),
    role_pair: Annotated[
        str | None, typer.Option(help=f"For rows without one: {', '.join(RolePair)}.")
    ] = None,
    purpose: Annotated[
        str | None, typer.Option(help=f"For rows without one: {', '.join(Purpose)}.")
    ] = None,
    situation: Annotated[
        str | None, typer.Option(help="For rows without one: what the writer was asked.")
    ] = None,
    output: Annotated[
        Output | None,
        typer.Option(
            "--format",
            case_sensitive=False,
            help="A report, a line for each row, or a table that keeps the input's columns.",
            show_default="by --out's name, or text",
        ),
    ] = None,
    out: OutFile = None,
    input_format: Annotated[
        Format | None, typer.Option(case_sensitive=False, show_default="by the file's name")
    ] = None,
    encoding: Encoding = "utf-8",
    judge: JudgeFolder = None,
    weights: Annotated[
        str, typer.Option(help="Of the relation, function and honorific layers.")
    ] = "1,1,1",
    workers: Annotated[
        int | None,
        typer.Option(metavar="N", min=1, help="Processes.", show_default="one for each core"),
    ] = None,
) -> None:
    """Judge mails: each sentence's tags, the score and the findings."""
    # Each worker has a core to itself, so numpy's own threads would only compete with the others.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    from jasocial.files.mails import read_mails
    from jasocial.judge import Judge
    from jasocial.parallel import available_cores
    from jasocial_cli.scoring import Scorer, Screen, score_rows

    if file == Path("-") and sys.stdin.isatty() and not (role_pair or input_format):
        raise JaSocialError("give a file of mails, or --role-pair to type one mail")
    output = chosen_output(output, out, default=Output.TEXT)
    if out and out.exists() and file.exists() and out.samefile(file):
        raise JaSocialError(f"--out {out} would overwrite the input")
    mails = read_mails(
        file,
        input_format,
        encoding=encoding,
        role_pair=role_pair,
        purpose=purpose,
        situation=situation,
    )
    screen = Screen(terminal.out.width, None if out else terminal.out.color_system)
    scorer = Scorer(Judge(judge, weights=_weights(weights)), output, screen)
    score_rows(scorer, mails, out, workers=workers or available_cores())


def _weights(text: str) -> "Weights":
    from jasocial.scoring.fitness import Weights

    try:
        return Weights.model_validate(dict(zip(Weights.model_fields, text.split(","), strict=True)))
    except ValueError:
        raise JaSocialError(
            f'--weights "{text}" must be three numbers, such as 2,1,1: none negative, not all 0'
        ) from None
