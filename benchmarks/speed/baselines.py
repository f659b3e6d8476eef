"""The whole judge against BERT-base alone. Random weights take as long as trained ones."""

import time
from collections.abc import Sequence
from itertools import groupby
from typing import Any

import torch
from transformers import BertConfig, BertModel

from benchmarks.speed.command import median_run
from benchmarks.speed.machine import CORES
from benchmarks.speed.workload import Figures, Workload
from jasocial.card import TOKENIZER, judge_folder
from jasocial.layers.encoder import load_tokenizer

Sentences = Sequence[list[int]]

# The authors' design: one model reads each sentence for the relation, and four more tag it.
PASSES, PADDED_TOKENS = 5, 256
# Padded, every sentence costs the same, so a few mails tell the cost of all.
PADDED_MAILS = 3
# Larger batches are no faster on a CPU.
BATCH = 64


def measure(workload: Workload) -> Figures:
    torch.set_num_threads(CORES)
    model = BertModel(BertConfig(), add_pooling_layer=False).eval()
    tokenizer = load_tokenizer(judge_folder(workload.judge) / TOKENIZER)
    mails = [[tokenizer.encode(s.text).ids for s in mail.sentences] for mail in workload.mails]
    sentences = [sentence for mail in mails for sentence in mail]
    ours = median_run(workload).rate
    yield "jasocial score", f"{ours:.1f} mails/s"
    yield "tokens", f"{sum(map(len, sentences)) / len(sentences):.1f} a sentence"
    with torch.inference_mode():
        # Untimed: the first call sets up threads and memory.
        _unpadded(model, mails[0])
        fair = len(mails) / _unpadded(model, sentences)
        yield "one unpadded pass", f"{fair:.2f} mails/s; ratio {ours / fair:.1f}"
        few = mails[: 1 if workload.quick else PADDED_MAILS]
        a_sentence = sum(_padded(model, mail) for mail in few) / sum(map(len, few))
        a_mail = a_sentence * len(sentences) / len(mails)
        yield "the authors' design", f"{a_mail:.2f} s a mail; ratio {ours * a_mail:.0f}"


def _unpadded(model: Any, sentences: Sentences) -> float:
    """Sentences of one length, from any mail, make a batch: no token is padding."""
    start = time.perf_counter()
    for _, alike in groupby(sorted(sentences, key=len), key=len):
        for ids in torch.tensor(list(alike)).split(BATCH):
            model(input_ids=ids)
    return time.perf_counter() - start


def _padded(model: Any, mail: Sentences) -> float:
    ids = torch.tensor([sentence + [-1] * (PADDED_TOKENS - len(sentence)) for sentence in mail])
    start = time.perf_counter()
    for _ in range(PASSES):
        model(input_ids=ids.clamp(min=0), attention_mask=ids >= 0)
    return time.perf_counter() - start
