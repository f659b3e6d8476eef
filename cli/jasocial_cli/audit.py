"""`jasocial audit`."""

from pathlib import Path
from typing import Annotated, Literal

import typer

from jasocial_cli.options import Encoding, JudgeFolder


def audit(
    file: Annotated[
        Path, typer.Argument(help="Labelled mails: our JSONL, the authors' JSON, or a folder.")
    ],
    judge: JudgeFolder = None,
    split: Annotated[
        Literal["train", "dev", "test"] | None,
        typer.Option(help="Only this part of the file.", show_default="all"),
    ] = None,
    encoding: Encoding = "utf-8",
) -> None:
    """Show how far a judge agrees with someone's labels, and where it does not."""
    from jasocial.errors import JaSocialError
    from jasocial.layers.reader import Reader
    from jasocial_cli.show.agreement import show_agreement
    from jasocial_training.agreement import audit as compare
    from jasocial_training.corpus_file import read_corpus

    mails = [m for m in read_corpus(file, encoding=encoding) if split in (None, m.split)]
    if not mails:
        raise JaSocialError(f"{file} has no mail in the {split} split")
    show_agreement(compare(Reader.load(judge), mails))
