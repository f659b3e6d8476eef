"""The encoder with its heads, in torch, and its export."""

import tempfile
import warnings
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
import torch
from onnxruntime.quantization import QuantType, quantize_dynamic

from jasocial.layers.heads import Heads
from jasocial.layers.relation import TITLES
from jasocial_training.examples import MAIL_OUTPUTS, SENTENCE_OUTPUTS

# Sentences of like length run together, so that little of the work is padding.
GROUP = 16
# Most outputs are off: starting there saves the first steps from learning that.
PRIOR = -2.0


def embed(encoder: Any, sentences: Sequence[Sequence[int]], together: int = GROUP) -> Any:
    """Each sentence's mean token vector."""
    order = sorted(range(len(sentences)), key=lambda index: len(sentences[index]))
    vectors = []
    for start in range(0, len(order), together):
        group = [torch.tensor(sentences[index]) for index in order[start : start + together]]
        ids = torch.nn.utils.rnn.pad_sequence(group, batch_first=True, padding_value=-1)
        mask = ids >= 0
        states = encoder(input_ids=ids.clamp(min=0), attention_mask=mask).last_hidden_state
        vectors.append((states * mask[..., None]).sum(1) / mask.sum(1, keepdim=True))
    return torch.cat(vectors)[torch.tensor(order).argsort()]


def make_heads(width: int) -> Any:
    heads = torch.nn.ModuleDict(
        {
            "sentence": torch.nn.Linear(width, SENTENCE_OUTPUTS),
            "mail": torch.nn.Linear(2 * width + len(TITLES), MAIL_OUTPUTS),
        }
    )
    for head in heads.values():
        torch.nn.init.zeros_(head.weight)
        torch.nn.init.constant_(head.bias, PRIOR)
    return heads


def export_heads(heads: Any) -> Heads:
    return Heads(
        {
            name: np.vstack([head.weight.detach().numpy().T, head.bias.detach().numpy()])
            for name, head in heads.items()
        }
    )


def export_encoder(encoder: Any, path: Path) -> None:
    """Write it in int8, for one unpadded sentence a call."""

    def forward(ids: Any) -> Any:
        states = encoder.embeddings(input_ids=ids, token_type_ids=torch.zeros_like(ids))
        for layer in encoder.encoder.layer:
            states = layer(states)
        return states.mean(1)

    module = torch.nn.ModuleList([encoder])
    module.forward = forward
    with tempfile.TemporaryDirectory() as scratch, warnings.catch_warnings():
        # The tracing exporter warns that it is deprecated; its heir needs one more package.
        warnings.simplefilter("ignore")
        full = Path(scratch) / path.name
        torch.onnx.export(
            module.eval(),
            (torch.arange(5, 12)[None],),
            full,
            input_names=["ids"],
            dynamic_axes={"ids": {1: "tokens"}},
            opset_version=17,
            dynamo=False,
        )
        # Without VNNI, full-range products saturate, and results would differ between CPUs.
        quantize_dynamic(
            full, path, weight_type=QuantType.QInt8, per_channel=True, reduce_range=True
        )
