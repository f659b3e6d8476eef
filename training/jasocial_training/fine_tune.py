"""Fine-tunes the encoder and all of its heads at once."""

import random
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
import torch
from rich.progress import track
from tokenizers import Tokenizer

from jasocial.layers.heads import Heads
from jasocial_training.examples import Example
from jasocial_training.network import embed, export_heads, make_heads

SENTENCES_A_STEP = 44
ENCODER_RATE, EMBEDDING_RATE, HEAD_RATE = 2e-4, 6e-4, 2e-3
WARM_UP = 0.06
# How often a mail is shown with each of `Example.titles`.
TITLE_ODDS = (0.7, 0.2, 0.1)
# A mail has twice a sentence's outputs, and a fifth as many examples to generalise from.
MAIL_WEIGHT = 0.7


def fine_tune(
    encoder: Any, tokenizer: Tokenizer, examples: Sequence[Example], *, epochs: int, seed: int
) -> Heads:
    torch.manual_seed(seed)
    chance = random.Random(seed)
    heads = make_heads(encoder.config.hidden_size, *(t.shape[-1] for t in examples[0].targets))
    steps = [step for _ in range(epochs) for step in _steps(examples, chance)]
    encoder.requires_grad_(True)
    optimizer = torch.optim.AdamW(
        [
            {"params": encoder.encoder.parameters(), "lr": ENCODER_RATE},
            {"params": encoder.get_input_embeddings().parameters(), "lr": EMBEDDING_RATE},
            {"params": heads.parameters(), "lr": HEAD_RATE},
        ],
        fused=True,
    )
    schedule = torch.optim.lr_scheduler.LambdaLR(
        optimizer, lambda step: min((step + 1) / (WARM_UP * len(steps)), 1 - step / len(steps))
    )
    encoder.train()
    for step in track(steps, "Fine-tuning"):
        vectors = embed(encoder, [tokenizer.encode(text).ids for e in step for text in e.texts])
        pooled = [
            torch.cat([own.mean(0), own.amax(0), torch.from_numpy(title)])
            for example, own in zip(step, vectors.split([len(e.texts) for e in step]), strict=True)
            for title in chance.choices(example.titles(chance), TITLE_ODDS)
        ]
        loss = _loss(heads["sentence"](vectors), [e.targets.sentences for e in step])
        loss += MAIL_WEIGHT * _loss(
            heads["mail"](torch.stack(pooled)), [e.targets.mail for e in step]
        )
        loss.backward()
        torch.nn.utils.clip_grad_norm_([*encoder.parameters(), *heads.parameters()], 1.0)
        optimizer.step()
        schedule.step()
        encoder.zero_grad()
        heads.zero_grad()
    encoder.eval()
    return export_heads(heads)


def _steps(examples: Sequence[Example], chance: random.Random) -> Iterator[list[Example]]:
    step: list[Example] = []
    for example in chance.sample(examples, len(examples)):
        step.append(example)
        if sum(len(member.texts) for member in step) >= SENTENCES_A_STEP:
            yield step
            step = []
    if step:
        yield step


def _loss(logits: Any, targets: Sequence[Any]) -> Any:
    target = torch.from_numpy(np.vstack(targets))
    known = ~target.isnan()
    loss = torch.nn.functional.binary_cross_entropy_with_logits(
        logits[known], target[known], reduction="sum"
    )
    return loss / SENTENCES_A_STEP
