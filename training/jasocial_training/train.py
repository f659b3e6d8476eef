"""From a labelled corpus to a judge folder."""

import random
import shutil
import tempfile
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from jasocial.card import (
    CARD,
    ENCODER,
    FILES,
    GRAMS,
    HEADS,
    IDEAL_TAGS,
    LEXICON,
    TOKENIZER,
    ModelCard,
)
from jasocial.errors import JaSocialError
from jasocial.false_alarms import FalseAlarms
from jasocial.findings.lexicon import Lexicon
from jasocial.layers.encoder import Encoder, load_tokenizer
from jasocial.layers.grams import Grams
from jasocial.layers.heads import Heads
from jasocial.layers.reader import Reader
from jasocial_training.agreement import audit, figures
from jasocial_training.base import keep_layers, load_base
from jasocial_training.calibrate import blend, fit_detectors
from jasocial_training.corpus import LabelledMail, LabelledSentence, read_counterexamples
from jasocial_training.examples import Example, from_counterexamples, from_mail, from_sentence
from jasocial_training.false_alarms import GoodMail, count_false_alarms
from jasocial_training.fine_tune import fine_tune
from jasocial_training.grams import fit_grams
from jasocial_training.ideal import ideal_tags
from jasocial_training.lexicon import write_lexicon
from jasocial_training.network import export_encoder

SEED = 0
# Fine-tuning sees no more counterexamples than this, so that a trial on a few mails is quick.
# The n-gram model, which takes seconds, sees all.
COUNTEREXAMPLES_A_MAIL = 10


def train(
    mails: Sequence[LabelledMail],
    out: Path,
    *,
    base: str,
    layers: int,
    epochs: int,
    corpus: str,
    sentences: Sequence[LabelledSentence] = (),
    good_mails: Sequence[GoodMail] = (),
) -> ModelCard:
    """Write a judge. Its false alarms are counted on `good_mails`, or else on the test split."""
    splits = Counter(mail.split for mail in mails)
    if not (splits["train"] and splits["test"]):
        raise JaSocialError(
            f"training needs mails to learn from and to test on, and the corpus has "
            f"{splits['train']} for train and {splits['test']} for test"
        )
    out.mkdir(parents=True, exist_ok=True)
    own = [*map(from_mail, mails), *map(from_sentence, sentences)]
    others = from_counterexamples(read_counterexamples())
    # A failure on the way leaves the judge that was in `out` whole.
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        heads = learn(own, others, folder, base, layers, epochs)
        reader = tune(heads, mails, own + others, folder)
        test = [mail for mail in mails if mail.split == "test"]
        card = ModelCard(
            base=base,
            encoder_layers=layers,
            corpus=corpus,
            mails={str(split): count for split, count in splits.items()},
            figures=figures(audit(reader, test)),
            false_alarms=FalseAlarms(mails=0, counts=(0, 0, 0, 0)),
        )
        (folder / CARD).write_text(card.model_dump_json(), encoding="utf-8")
        card = count_false_alarms(folder, good_mails or list(map(GoodMail.of, test)))
        for name in FILES:
            shutil.copyfile(folder / name, out / name)
    return card


def learn(
    own: list[Example], others: list[Example], folder: Path, base: str, layers: int, epochs: int
) -> Heads:
    """Write the tokenizer, the lexicon and the encoder, from the corpus and the counterexamples."""
    own, others = ([e for e in examples if e.split == "train"] for examples in (own, others))
    encoder, tokenizer = load_base(base)
    tokenizer.save(str(folder / TOKENIZER), pretty=False)
    tokenizer = load_tokenizer(folder / TOKENIZER)
    write_lexicon(encoder, tokenizer, [e for e in own + others if e.role_pair], folder / LEXICON)
    keep_layers(encoder, layers)
    random.Random(SEED).shuffle(others)
    examples = own + others[: COUNTEREXAMPLES_A_MAIL * sum(bool(e.role_pair) for e in own)]
    heads = fine_tune(encoder, tokenizer, examples, epochs=epochs, seed=SEED)
    export_encoder(encoder, folder / ENCODER)
    return heads


def tune(
    heads: Heads, mails: Sequence[LabelledMail], examples: Sequence[Example], folder: Path
) -> Reader:
    """Write the rest, calibrated on what the int8 encoder really gives."""
    train, dev = ([e for e in examples if e.split == split] for split in ("train", "dev"))
    reader = Reader(Encoder(folder), heads, fit_grams(train))
    blend(reader, dev)
    reader.grams.save(folder / GRAMS)
    reader.grams = Grams.load(folder / GRAMS)
    read = [(example, reader.read(example.mail)) for example in dev]
    fit_detectors(reader, Lexicon(folder / LEXICON, reader.encoder.tokenizer), train, read)
    np.savez(folder / HEADS, allow_pickle=False, **heads.matrices)
    ideal = ideal_tags([mail for mail in mails if mail.split == "train"], read)
    (folder / IDEAL_TAGS).write_text(ideal.model_dump_json(), encoding="utf-8")
    return reader
