"""`jasocial train`."""

from pathlib import Path
from typing import Annotated

import typer

from jasocial_cli.extras import require_extra
from jasocial_cli.options import Encoding
from jasocial_cli.terminal import out as console
from jasocial_cli.terminal import say

BASE = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"


def train(
    corpus: Annotated[
        Path, typer.Argument(help="Labelled mails: our JSONL, the authors' JSON, or a folder.")
    ],
    out: Annotated[Path, typer.Option(metavar="DIR", help="The judge folder to write.")],
    base: Annotated[
        str, typer.Option(metavar="NAME_OR_FOLDER", help="A Hugging Face encoder.")
    ] = BASE,
    layers: Annotated[int, typer.Option(min=1, help="How many of its layers to keep.")] = 4,
    epochs: Annotated[int, typer.Option(min=1, help="Passes over the corpus.")] = 5,
    sentences: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="More labelled sentences to learn from, without mails."),
    ] = None,
    good_mails: Annotated[
        Path | None,
        typer.Option(
            metavar="FILE",
            help="Faultless mails, as `score` reads them, on which to count false alarms.",
            show_default="the test split",
        ),
    ] = None,
    provenance: Annotated[
        str | None,
        typer.Option(
            help="Who wrote and labelled the corpus, for the model card.",
            show_default="the corpus's file name",
        ),
    ] = None,
    encoding: Encoding = "utf-8",
) -> None:
    """Fine-tune a judge on labelled mails."""
    require_extra("train")
    from jasocial.files.rows import read_records
    from jasocial_training.corpus import LabelledSentence
    from jasocial_training.corpus_file import read_corpus
    from jasocial_training.false_alarms import GoodMail

    mails = read_corpus(corpus, encoding=encoding)
    more = read_records(LabelledSentence, sentences, encoding=encoding) if sentences else []
    good = read_records(GoodMail, good_mails, encoding=encoding) if good_mails else []
    # After the files, so that a bad row does not wait for torch.
    from jasocial_training.train import train as build

    card = build(
        mails,
        out,
        base=base,
        layers=layers,
        epochs=epochs,
        corpus=provenance or corpus.name,
        sentences=more,
        good_mails=good,
    )
    console.print_json(card.model_dump_json())
    say(f"Wrote {out}. Use it with --judge {out}")
