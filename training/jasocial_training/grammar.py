"""Trains the grammar network, on correct sentences and on corruptions of them."""

import json
import random
import warnings
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import onnx
import torch
from onnxruntime.quantization import quantize_dynamic
from rich.progress import track

from jasocial.findings.language.features import features_of
from jasocial.findings.language.grammar import VOCABULARY, Inputs
from jasocial.findings.lexicon import Lexicon
from jasocial.morphology import tokenize
from jasocial_training.corruptions import Corrupter, Edit, edit_between
from jasocial_training.lexicon import DIMENSIONS

WIDTH, STATE = 48, 64
SENTENCES_A_STEP = 64
RATE, FEATURE_RATE = 5e-3, 0.04
DROPOUT = 0.15
# A value seen less often stays unknown, so that the network learns how often correct text has
# something new.
LEAST_COUNT = 3
# This share of the features is hidden, so that no sentence is learnt by heart.
HIDDEN = 0.2
# Where an error shows: at the words that it touches, or this many characters to either side.
REACH = 1
# Of the loss on a sentence's worst word, for its mean word that should be quiet.
QUIET_WEIGHT = 2.0


class Sample(NamedTuple):
    """A sentence, and which of its words an error touches."""

    inputs: Mapping[str, Any]
    touched: list[bool]


def train_grammar(
    correct: Sequence[str],
    pairs: Sequence[tuple[str, str]],
    lexicon: Lexicon,
    path: Path,
    *,
    epochs: int,
    seed: int,
) -> None:
    """`pairs` holds a correct sentence and a broken one. Each epoch corrupts afresh."""
    torch.manual_seed(seed)
    torch.sparse.check_sparse_tensor_invariants.disable()
    chance = random.Random(seed)
    read = [(text, tokens) for text in dict.fromkeys(correct) if (tokens := tokenize(text))]
    columns = zip(*(word for _, tokens in read for word in features_of(tokens)), strict=True)
    vocabulary = [[v for v, n in Counter(column).items() if n >= LEAST_COUNT] for column in columns]
    inputs, corrupter = Inputs(vocabulary, lexicon), Corrupter(read, pairs)
    fixed = [Sample(inputs.of(tokens), [False] * len(tokens)) for _, tokens in read]
    fixed += [_spoilt(right, edit_between(right, wrong), inputs) for right, wrong in pairs] * 2
    network = _network(inputs.size)
    # A step touches few of the features, so their rows have an optimizer that skips the others.
    features, *dense = network.parameters()
    optimizers = (torch.optim.AdamW(dense, RATE), torch.optim.Adagrad([features], FEATURE_RATE))
    for epoch in track(range(epochs), "Learning grammar"):
        edits = ((text, corrupter.corrupt(text, tokens, chance)) for text, tokens in read)
        steps = list(
            _steps(fixed + [_spoilt(text, edit, inputs) for text, edit in edits if edit], chance)
        )
        for number, step in enumerate(chance.sample(steps, len(steps))):
            left = 1 - (epoch + number / len(steps)) / epochs
            _loss(network, step).backward()
            torch.nn.utils.clip_grad_norm_(dense, 1.0)
            for optimizer in optimizers:
                optimizer.param_groups[0]["lr"] = optimizer.defaults["lr"] * left
                optimizer.step()
                optimizer.zero_grad()
    _export(network, inputs, vocabulary, path)


def _spoilt(text: str, edit: Edit, inputs: Inputs) -> Sample:
    tokens = tokenize(edit.apply(text))
    start, end = edit.start - REACH, edit.start + len(edit.text) + REACH
    return Sample(inputs.of(tokens), [token.start < end and token.end > start for token in tokens])


def _steps(samples: Sequence[Sample], chance: random.Random) -> Iterator[list[Sample]]:
    """Sentences of one length go together, so that none is padded."""
    by_length = defaultdict(list)
    for sample in chance.sample(samples, len(samples)):
        by_length[len(sample.touched)].append(sample)
    for group in by_length.values():
        for start in range(0, len(group), SENTENCES_A_STEP):
            yield group[start : start + SENTENCES_A_STEP]


def _network(features: int) -> Any:
    nn = torch.nn
    parts = nn.ModuleDict(
        {
            "features": nn.Embedding(features, WIDTH, padding_idx=0, sparse=True),
            "meaning": nn.Linear(DIMENSIONS, WIDTH),
            "context": nn.LSTM(WIDTH, STATE, batch_first=True, bidirectional=True),
            "verdict": nn.Sequential(nn.Linear(2 * STATE, STATE), nn.ReLU(), nn.Linear(STATE, 1)),
            "dropout": nn.Dropout(DROPOUT),
        }
    )
    nn.init.normal_(parts["features"].weight[1:], std=0.03)

    def forward(ids: Any, meanings: Any) -> Any:
        words = parts["features"](ids).sum(2) + parts["meaning"](meanings)
        return parts["verdict"](parts["context"](parts["dropout"](words))[0])[..., 0]

    parts.forward = forward
    return parts


def _loss(network: Any, step: Sequence[Sample]) -> Any:
    each = [sample.inputs for sample in step]
    ids, meanings = (torch.from_numpy(np.concatenate([x[name] for x in each])) for name in each[0])
    logits = network(ids * (torch.rand(ids.shape) > HIDDEN), meanings)
    touched = torch.tensor([sample.touched for sample in step])
    broken = touched.any(1)
    worst = logits.masked_fill(broken[:, None] & ~touched, -torch.inf).amax(1)
    softplus = torch.nn.functional.softplus
    quiet = (softplus(logits) * ~touched).mean(1)
    loss = softplus(torch.where(broken, -worst, worst)) + QUIET_WEIGHT * quiet
    return loss.sum() / SENTENCES_A_STEP


def _export(network: Any, inputs: Inputs, vocabulary: Sequence[Sequence[str]], path: Path) -> None:
    example = inputs.of(tokenize("例の文です。"))
    with warnings.catch_warnings():
        # The tracing exporter warns that it is deprecated, and of batches that we never send.
        warnings.simplefilter("ignore")
        torch.onnx.export(
            network.eval(),
            tuple(map(torch.from_numpy, example.values())),
            path,
            input_names=list(example),
            dynamic_axes={name: {1: "words"} for name in example},
            opset_version=17,
            dynamo=False,
        )
    model = onnx.load(path)
    onnx.helper.set_model_props(model, {VOCABULARY: json.dumps(vocabulary, ensure_ascii=False)})
    quantize_dynamic(model, path, op_types_to_quantize=["Gather"])
