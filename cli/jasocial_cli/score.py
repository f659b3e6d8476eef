"""`jasocial score`."""

import os
import sys
from contextlib import closing
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from jasocial.errors import JaSocialError
from jasocial.files.formats import Format, format_of
from jasocial.tags import Purpose, RolePair
from jasocial_cli.options import Encoding, JudgeFolder
from jasocial_cli.terminal import complain, out

if TYPE_CHECKING:
    from jasocial.scoring.fitness import Weights


class Output(StrEnum):
    TEXT = "text"
    JSONL = "jsonl"


def score(
    file: Annotated[
        Path, typer.Argument(help="JSONL, CSV, JSON or one mail as text; - is standard input.")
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
        Output,
        typer.Option("--format", case_sensitive=False, help="A report, or a line for each row."),
    ] = Output.TEXT,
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
    from jasocial.parallel import available_cores, ordered_map
    from jasocial_cli.scoring import Scorer, Screen

    typed = file == Path("-") and sys.stdin.isatty()
    plain = role_pair or typed or file.suffix.lower() == ".txt"
    form = input_format or format_of(file) or (Format.TEXT if plain else Format.JSONL)
    if form is Format.TEXT and not role_pair:
        raise JaSocialError(
            "give --role-pair for a plain mail, or --input-format for a file of rows"
        )
    rows = read_mails(
        file, form, encoding=encoding, role_pair=role_pair, purpose=purpose, situation=situation
    )
    screen = Screen(out.width, out.color_system) if output is Output.TEXT else None
    scorer = Scorer(judge, _weights(weights), screen)
    judge_id = scorer.judge.id
    judged, bad, total = 0, 0, 0.0
    with closing(ordered_map(scorer, rows, workers=workers or available_cores())) as results:
        for result in results:
            print(result.printed, end="", flush=True)
            if result.error:
                bad += 1
                complain(result.error)
            else:
                judged += 1
                total += result.score
    if screen and judged:
        mean = f"{judged} mails, mean score {total / judged:.3f}. " if judged > 1 else ""
        out.print(f"{mean}Judge {judge_id}", style="dim")
    if bad:
        raise JaSocialError(f"{bad} of {judged + bad} rows could not be judged")
    if not judged:
        raise JaSocialError("the input holds no rows")


def _weights(text: str) -> "Weights":
    from jasocial.scoring.fitness import Weights

    try:
        return Weights.model_validate(dict(zip(Weights.model_fields, text.split(","), strict=True)))
    except ValueError:
        raise JaSocialError(
            f'--weights "{text}" must be three numbers, such as 2,1,1: none negative, not all 0'
        ) from None
