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
    GRAMMAR,
    GRAMS,
    HEADS,
    IDEAL_TAGS,
    LEXICON,
    TOKENIZER,
    Labels,
    ModelCard,
    files_of,
)
from jasocial.errors import JaSocialError
from jasocial.false_alarms import FalseAlarms
from jasocial.findings.language.grammar import Grammar
from jasocial.findings.lexicon import Lexicon
from jasocial.findings.tact.lapses import LAPSES
from jasocial.layers.encoder import Encoder, load_tokenizer
from jasocial.layers.grams import Grams
from jasocial.layers.heads import Columns, Heads
from jasocial.layers.reader import Reader
from jasocial.mail.sentences import split_sentences
from jasocial.tags import Kind, Purpose, RolePair
from jasocial_training.agreement import audit, figures
from jasocial_training.base import keep_layers, load_base
from jasocial_training.calibrate import blend, fit_detectors
from jasocial_training.corpus import (
    LabelledMail,
    LabelledSentence,
    Pair,
    read_counterexamples,
    read_pairs,
)
from jasocial_training.examples import (
    Example,
    from_counterexamples,
    from_mail,
    from_pairs,
    from_sentence,
)
from jasocial_training.false_alarms import GoodMail, count_false_alarms
from jasocial_training.fine_tune import fine_tune
from jasocial_training.grammar import train_grammar
from jasocial_training.grams import fit_grams
from jasocial_training.ideal import ideal_tags
from jasocial_training.lexicon import write_lexicon
from jasocial_training.network import export_encoder
from jasocial_training.prune import prune

SEED = 0
# The encoder and the grammar network see no more counterexamples than this, so that a trial on a
# few mails is quick. The n-gram model, which takes seconds, sees all.
COUNTEREXAMPLES_A_MAIL = 16
# The grammar network is far quicker than the encoder, and starts from nothing.
GRAMMAR_EPOCHS_AN_EPOCH = 2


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
    columns = Columns(labels_of(mails))
    own = [from_mail(m, columns) for m in mails] + [from_sentence(s, columns) for s in sentences]
    pairs = read_pairs()
    others = from_counterexamples(read_counterexamples(), columns) + from_pairs(pairs, columns)
    taught = _taught(own, others)
    # A failure on the way leaves the judge that was in `out` whole.
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        heads = learn(taught, folder, base, layers, epochs)
        learn_grammar(taught, pairs, folder, epochs * GRAMMAR_EPOCHS_AN_EPOCH)
        reader = tune(heads, mails, own + others, folder)
        test = [mail for mail in mails if mail.split == "test"]
        card = ModelCard(
            labels=columns.labels,
            base=base,
            encoder_layers=layers,
            corpus=corpus,
            mails={str(split): count for split, count in splits.items()},
            figures=figures(audit(reader, test)),
            false_alarms=FalseAlarms(mails=0, counts=(0, 0, 0, 0)),
        )
        (folder / CARD).write_text(card.model_dump_json(), encoding="utf-8")
        card = count_false_alarms(folder, good_mails or list(map(GoodMail.of, test)))
        for name in files_of(folder):
            shutil.copyfile(folder / name, out / name)
    return card


def labels_of(mails: Sequence[LabelledMail]) -> Labels:
    """The paper's labels, which the counterexamples always teach, and the corpus's others."""
    paper = Labels()
    pairs = {*paper.role_pairs, *(mail.role_pair for mail in mails)}
    purposes = {*paper.purposes, *(mail.purpose for mail in mails)} - {Purpose.OTHER}
    return Labels(
        role_pairs=tuple(pair for pair in RolePair if pair in pairs),
        purposes=tuple(purpose for purpose in Purpose if purpose in purposes),
        lapses=tuple(LAPSES),
    )


def _taught(own: Sequence[Example], others: Sequence[Example]) -> list[Example]:
    own, others = ([e for e in examples if e.split == "train"] for examples in (own, others))
    random.Random(SEED).shuffle(others)
    return own + others[: COUNTEREXAMPLES_A_MAIL * sum(bool(e.role_pair) for e in own)]


def learn(examples: Sequence[Example], folder: Path, base: str, layers: int, epochs: int) -> Heads:
    """Write the tokenizer, the lexicon and the encoder."""
    encoder, tokenizer = load_base(base)
    tokenizer.save(str(folder / TOKENIZER), pretty=False)
    tokenizer = load_tokenizer(folder / TOKENIZER)
    write_lexicon(encoder, tokenizer, [e for e in examples if e.role_pair], folder / LEXICON)
    keep_layers(encoder, layers)
    # The first round shows which parts the task needs, and the second mends what pruning cost.
    fine_tune(encoder, tokenizer, examples, epochs=epochs, seed=SEED)
    prune(encoder, [tokenizer.encode(text).ids for e in examples for text in e.texts], seed=SEED)
    heads = fine_tune(encoder, tokenizer, examples, epochs=epochs, seed=SEED)
    export_encoder(encoder, folder / ENCODER)
    return heads


def learn_grammar(
    examples: Sequence[Example], pairs: Sequence[Pair], folder: Path, epochs: int
) -> None:
    """A tactless mail, a casual one and a prompt are all correct Japanese."""
    faulty = (Kind.BROKEN_JAPANESE, Kind.UNNATURAL)
    correct = [text for e in examples if e.kind not in faulty for text in e.mail.sentences]
    correct += [text for e in examples for text in split_sentences(e.situation.text)]
    broken = [(p.right, p.wrong) for p in pairs if (p.split, p.fault) == ("train", faulty[0])]
    lexicon = Lexicon(folder / LEXICON, load_tokenizer(folder / TOKENIZER))
    train_grammar(correct, broken, lexicon, folder / GRAMMAR, epochs=epochs, seed=SEED)


def tune(
    heads: Heads, mails: Sequence[LabelledMail], examples: Sequence[Example], folder: Path
) -> Reader:
    """Write the rest, calibrated on what the int8 encoder really gives."""
    train, dev = ([e for e in examples if e.split == split] for split in ("train", "dev"))
    labels = examples[0].labels
    reader = Reader(Encoder(folder), heads, fit_grams(train), labels)
    blend(reader, dev)
    reader.grams.save(folder / GRAMS)
    reader.grams = Grams.load(folder / GRAMS)
    read = [(example, reader.read(example.mail)) for example in dev]
    lexicon = Lexicon(folder / LEXICON, reader.encoder.tokenizer)
    fit_detectors(reader, lexicon, Grammar(folder / GRAMMAR, lexicon), train, read)
    np.savez(folder / HEADS, allow_pickle=False, **heads.matrices)
    ideal = ideal_tags([mail for mail in mails if mail.split == "train"], read, labels)
    (folder / IDEAL_TAGS).write_text(ideal.model_dump_json(), encoding="utf-8")
    return reader
