"""Drops the attention heads and feed-forward units that a fine-tuned encoder can do without.

Most of them serve other languages and tasks than ours. Those that explain most of each layer's
output stay, and least squares gives them the work of the rest.
"""

import random
from collections.abc import Sequence
from typing import Any

import torch

from jasocial_training.network import embed

# Together they leave 28% of the arithmetic. Below that, the rest of the judge sets the speed.
KEPT_ATTENTION, KEPT_UNITS = 1 / 3, 1 / 4
# About 50,000 tokens, or thirty for each unit to choose from.
SAMPLED_SENTENCES = 3000
SENTENCES_A_CALL = 32
# Keeps the least squares solvable on a trial's few sentences.
RIDGE = 1e-4


def prune(encoder: Any, sentences: Sequence[Sequence[int]], *, seed: int) -> None:
    """Narrow each layer in place, given the token ids of sentences that it has to read."""
    sample = random.Random(seed).sample(sentences, min(len(sentences), SAMPLED_SENTENCES))
    encoder.requires_grad_(False)
    layers = encoder.encoder.layer
    outputs = [part.dense for x in layers for part in (x.attention.output, x.output)]
    inputs: dict[Any, list[Any]] = {output: [] for output in outputs}
    hooks = [
        output.register_forward_pre_hook(lambda module, given: inputs[module].append(given[0]))
        for output in outputs
    ]
    for start in range(0, len(sample), SENTENCES_A_CALL):
        embed(encoder, sample[start : start + SENTENCES_A_CALL])
    for hook in hooks:
        hook.remove()
    for layer in layers:
        own, mixed, fed = layer.attention.self, layer.attention.output.dense, layer.output.dense
        size = own.attention_head_size
        kept = _narrow(mixed, torch.cat(inputs.pop(mixed)), size, KEPT_ATTENTION)
        own.num_attention_heads, own.all_head_size = len(kept) // size, len(kept)
        for part in (own.query, own.key, own.value):
            _set(part, part.weight[kept], part.bias[kept])
        kept = _narrow(fed, torch.cat(inputs.pop(fed)), 1, KEPT_UNITS)
        units = layer.intermediate.dense
        _set(units, units.weight[kept], units.bias[kept])


def _narrow(linear: Any, inputs: Any, size: int, share: float) -> Any:
    """Keep a share of the layer's inputs, in groups of `size`, and refit it on them.

    Each step takes the group that best explains what those before it leave of the output.
    """
    mean, covariance = inputs.mean(0), inputs.T.cov().double()
    covariance += RIDGE * covariance.diag().mean() * torch.eye(len(mean))
    cross = covariance @ linear.weight.T.double()
    groups = torch.arange(len(mean)).reshape(-1, size)
    left, unexplained, chosen = covariance.clone(), cross.clone(), []
    for _ in range(round(share * len(groups))):
        blocks, parts = left[groups[:, :, None], groups[:, None]], unexplained[groups]
        best = int((torch.linalg.solve(blocks, parts) * parts).sum((1, 2)).argmax())
        through = torch.linalg.solve(blocks[best], left[groups[best]]).T
        unexplained.addmm_(through, parts[best], alpha=-1)
        left.addmm_(through, left[groups[best]], alpha=-1)
        chosen.append(groups[best])
        groups = torch.cat([groups[:best], groups[best + 1 :]])
    kept = torch.cat(chosen)
    weight = torch.linalg.solve(covariance[kept][:, kept], cross[kept]).T.float()
    _set(linear, weight, linear(mean) - weight @ mean[kept])
    return kept


def _set(linear: Any, weight: Any, bias: Any) -> None:
    linear.weight, linear.bias = (torch.nn.Parameter(x.contiguous()) for x in (weight, bias))
    linear.out_features, linear.in_features = weight.shape
