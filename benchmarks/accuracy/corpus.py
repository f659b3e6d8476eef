"""The corpus's own figures: its counts, its duplicates, and a second labelling's agreement."""

from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path

from jasocial.files.rows import read_records
from jasocial_training.agreement import Item, figures
from jasocial_training.corpus import LabelledMail, LabelledSentence

TRAINING = Path(__file__).parents[2] / "training"
FIELDS = ("functions", "moves", "honorifics")


def describe_corpus(mails: Sequence[LabelledMail]) -> Iterator[tuple[str, object]]:
    sentences = [sentence for mail in mails for sentence in mail.sentences]
    lengths = [len(mail.sentences) for mail in mails]
    yield "mails", dict(Counter(mail.split for mail in mails))
    yield "sentences", f"{len(sentences)}, {min(lengths)} to {max(lengths)} a mail"
    yield "duplicate mails", len(mails) - len({mail.text for mail in mails})
    yield "duplicate situations", len(mails) - len({mail.situation for mail in mails})
    yield "repeated sentences", len(sentences) - len({sentence.text for sentence in sentences})
    trained = {s.text for mail in mails if mail.split == "train" for s in mail.sentences}
    tested = [s.text for mail in mails if mail.split == "test" for s in mail.sentences]
    yield "test sentences also in train", f"{sum(t in trained for t in tested)} of {len(tested)}"
    yield "sentences with two functions", sum(len(s.functions) > 1 for s in sentences)
    for field in FIELDS:
        yield field, dict(Counter(str(tag) for s in sentences for tag in getattr(s, field)))
    first = {sentence.text: sentence for sentence in sentences}
    second = read_records(LabelledSentence, TRAINING / "second_labelling.jsonl")
    pairs = {
        field: [
            Item(
                mail="",
                text="",
                labelled=getattr(first[s.text], field),
                predicted=getattr(s, field),
            )
            for s in second
        ]
        for field in FIELDS
    }
    yield f"second labelling, {len(second)} sentences", figures(pairs)
