"""`jasocial audit`."""

from pathlib import Path
from typing import Annotated, Literal

import typer

from jasocial.errors import JaSocialError
from jasocial_cli.options import Encoding, JudgeFolder, a_number


def audit(
    paths: Annotated[
        list[Path],
        typer.Argument(
            metavar="RUN...|FILE",
            help="Reviewed runs; a file of mails with a `rating` column; or labelled mails: "
            "our JSONL, the authors' JSON, or a folder.",
        ),
    ],
    judge: JudgeFolder = None,
    split: Annotated[
        Literal["train", "dev", "test"] | None,
        typer.Option(help="Only this part of labelled mails.", show_default="all"),
    ] = None,
    encoding: Encoding = "utf-8",
    role_pair: Annotated[
        str | None, typer.Option(metavar="PAIR", help="For a rated file's rows that have none.")
    ] = None,
    sendable_from: Annotated[
        float | None,
        typer.Option(
            metavar="X",
            callback=a_number,
            help="In a rated file, the least rating of a mail that could be sent.",
            show_default="4, on a scale of 1 to 5",
        ),
    ] = None,
    form: Annotated[
        Literal["text", "json"] | None,
        typer.Option("--format", help="For runs and rated files.", show_default="text"),
    ] = None,
) -> None:
    """Show how far a judge agrees with someone's ratings or labels, and where it does not."""
    from jasocial.judge import Judge
    from jasocial.opinions.rated_file import audit_file, holds_ratings
    from jasocial.opinions.rated_runs import audit_runs
    from jasocial.run import MANIFEST, find_runs
    from jasocial_cli.show.audit import show_audit

    file, folders = paths[0], find_runs(paths)
    for_rated = {"--role-pair": role_pair, "--sendable-from": sendable_from}
    if len(paths) > 1 or (folders[0] / MANIFEST).is_file():
        _refuse(
            {"--judge": judge, "--split": split, **for_rated}, "runs, which keep their verdicts"
        )
        found = audit_runs(folders)
    elif holds_ratings(file, encoding=encoding):
        _refuse({"--split": split}, "a rated file")
        found = audit_file(
            file, Judge(judge), encoding=encoding, role_pair=role_pair, sendable_from=sendable_from
        )
    else:
        _refuse({"--format": form, **for_rated}, f"{file}, which is no run and has no ratings")
        _audit_labels(file, judge, split, encoding)
        return
    show_audit(found, as_json=form == "json")


def _refuse(options: dict[str, object], what: str) -> None:
    for name, value in options.items():
        if value is not None:
            raise JaSocialError(f"{name} does not apply to {what}")


def _audit_labels(file: Path, judge: Path | None, split: str | None, encoding: str) -> None:
    from jasocial.layers.reader import Reader
    from jasocial_cli.show.agreement import show_agreement
    from jasocial_training.agreement import audit as compare
    from jasocial_training.corpus_file import read_corpus

    mails = [m for m in read_corpus(file, encoding=encoding) if split in (None, m.split)]
    if not mails:
        raise JaSocialError(f"{file} has no mail in the {split} split")
    show_agreement(compare(Reader.load(judge), mails))
