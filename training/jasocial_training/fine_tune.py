"""Fine-tunes the encoder and all of its heads at once."""

import random
from collections.abc import Sequence
from typing import Any

import numpy as np
import torch
from rich.progress import track
from tokenizers import Tokenizer

from jasocial.layers.encoder import without_names
from jasocial.layers.heads import MAIL_HEADS, Heads
from jasocial.layers.relation import TITLES, title_of
from jasocial.morphology import tokenize
from jasocial_training.examples import WRONG_REGISTER, Example
from jasocial_training.network import embed, export_heads, make_heads

TEXTS_A_STEP = 16
ENCODER_RATE, HEAD_RATE = 2e-4, 2e-3
WARM_UP = 0.08
# How often a name line loses its title, and how often it gets a random one. The wording must
# carry layer 1: models leave titles out, and a title must not rescue a chatty mail.
UNTITLED, MISTITLED = 0.25, 0.1
# A rare sentence, such as an insult, would otherwise count for little beside whole mails.
SENTENCE_WEIGHT = 0.4


def fine_tune(
    encoder: Any, tokenizer: Tokenizer, examples: Sequence[Example], *, epochs: int, seed: int
) -> Heads:
    torch.manual_seed(seed)
    chance = random.Random(seed)
    # Frozen, the words that the corpus lacks stay where they were among those that it has.
    encoder.get_input_embeddings().requires_grad_(False)
    heads = make_heads(encoder.config.hidden_size)
    encoded = [
        (e, [tokenizer.encode(without_names(t, tokenize(t))).ids for t in e.mail.sentences])
        for e in examples
    ]
    steps = []
    for _ in range(epochs):
        chance.shuffle(encoded)
        steps += [encoded[i : i + TEXTS_A_STEP] for i in range(0, len(encoded), TEXTS_A_STEP)]
    optimizer = torch.optim.AdamW(
        [
            {"params": [p for p in encoder.parameters() if p.requires_grad], "lr": ENCODER_RATE},
            {"params": heads.parameters(), "lr": HEAD_RATE},
        ],
        fused=True,
    )
    schedule = torch.optim.lr_scheduler.LambdaLR(
        optimizer, lambda step: min((step + 1) / (WARM_UP * len(steps)), 1 - step / len(steps))
    )
    encoder.train()
    for step in track(steps, "Fine-tuning"):
        vectors = embed(encoder, [ids for _, sentences in step for ids in sentences])
        parts = vectors.split([len(sentences) for _, sentences in step])
        loss = sum(_loss(heads, e, own, chance) for (e, _), own in zip(step, parts, strict=True))
        torch.autograd.backward(loss / len(step))
        torch.nn.utils.clip_grad_norm_([*encoder.parameters(), *heads.parameters()], 1.0)
        optimizer.step()
        schedule.step()
        optimizer.zero_grad()
    encoder.eval()
    return export_heads(heads)


def _loss(heads: Any, example: Example, sentences: Any, chance: random.Random) -> Any:
    title = title_of(example.mail.addressee)
    draw = chance.random()
    if draw < UNTITLED:
        title = np.zeros_like(title)
    elif draw < UNTITLED + MISTITLED or example.kind in WRONG_REGISTER:
        title = np.eye(len(TITLES), dtype=np.float32)[chance.randrange(len(TITLES))]
    whole = torch.cat([sentences.mean(0), sentences.amax(0), torch.from_numpy(title)])
    total = 0.0
    for head, values in example.targets.items():
        target = torch.from_numpy(values)
        known = ~target.isnan()
        logits = heads[head](whole if head in MAIL_HEADS else sentences)
        loss = torch.nn.functional.binary_cross_entropy_with_logits(
            logits[known], target[known], reduction="sum"
        )
        total += loss if head in MAIL_HEADS or len(sentences) == 1 else SENTENCE_WEIGHT * loss
    return total
