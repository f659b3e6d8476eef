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
from jasocial.layers.relation import TITLE_CLASSES

# Most outputs are off: starting there saves the first steps from learning that.
PRIOR = -2.0


def embed(encoder: Any, sentences: Sequence[Sequence[int]]) -> Any:
    """Each sentence's mean token vector. Only attention sees padding, which saves a third."""
    rows = [torch.tensor(sentence) for sentence in sentences]
    ids = torch.nn.utils.rnn.pad_sequence(rows, batch_first=True, padding_value=-1)
    mask = ids >= 0
    places = mask.flatten().nonzero()[:, 0]

    def padded(packed: Any) -> Any:
        blank = packed.new_zeros(mask.numel(), packed.shape[1])
        return blank.index_copy(0, places, packed).unflatten(0, mask.shape)

    states = encoder.embeddings(input_ids=ids.clamp(min=0), token_type_ids=torch.zeros_like(ids))
    states = states.flatten(0, 1).index_select(0, places)
    for layer in encoder.encoder.layer:
        own = layer.attention.self
        query, key, value = (
            padded(part(states)).unflatten(2, (own.num_attention_heads, -1)).transpose(1, 2)
            for part in (own.query, own.key, own.value)
        )
        mixed = torch.nn.functional.scaled_dot_product_attention(
            query, key, value, attn_mask=mask[:, None, None]
        )
        attended = mixed.transpose(1, 2).flatten(2).flatten(0, 1).index_select(0, places)
        states = layer.feed_forward_chunk(layer.attention.output(attended, states))
    return padded(states).sum(1) / mask.sum(1, keepdim=True)


def make_heads(width: int, sentence_outputs: int, mail_outputs: int) -> Any:
    heads = torch.nn.ModuleDict(
        {
            "sentence": torch.nn.Linear(width, sentence_outputs),
            "mail": torch.nn.Linear(2 * width + len(TITLE_CLASSES), mail_outputs),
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

    projections = torch.nn.ModuleList(_joined(x.attention.self) for x in encoder.encoder.layer)

    def forward(ids: Any) -> Any:
        states = encoder.embeddings(input_ids=ids, token_type_ids=torch.zeros_like(ids))
        for layer, projection in zip(encoder.encoder.layer, projections, strict=True):
            attended = _attend(layer.attention.self, projection(states))
            states = layer.feed_forward_chunk(layer.attention.output(attended, states))
        return states.mean(1)

    module = torch.nn.ModuleList([encoder, projections])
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


def _joined(attention: Any) -> Any:
    """Query, key and value in one product. With `_attend`, it saves a tenth of a short call."""
    parts = (attention.query, attention.key, attention.value)
    joined = torch.nn.Linear(attention.query.in_features, 3 * attention.all_head_size)
    joined.load_state_dict(
        {name: torch.cat([getattr(part, name) for part in parts]) for name in ("weight", "bias")}
    )
    return joined


def _attend(attention: Any, projected: Any) -> Any:
    """Self-attention over one sentence, in shapes that the graph need not work out."""
    heads, size = attention.num_attention_heads, attention.attention_head_size
    query, key, value = projected.reshape(-1, 3 * heads, size).transpose(0, 1).split(heads)
    mixed = (query @ key.transpose(1, 2) * size**-0.5).softmax(-1) @ value
    return mixed.transpose(0, 1).reshape(1, -1, heads * size)
