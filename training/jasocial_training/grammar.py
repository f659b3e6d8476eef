"""Trains the grammar network, on correct sentences and on corruptions of them."""

import json
import random
import warnings
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import onnx
import torch
from rich.progress import track

from jasocial.findings.language.features import features_of
from jasocial.findings.language.grammar import UNKNOWN, VOCABULARY, Inputs
from jasocial.findings.lexicon import Lexicon
from jasocial.morphology import Token, tokenize
from jasocial_training.corruptions import Corrupter, Edit, edit_between
from jasocial_training.lexicon import DIMENSIONS

WIDTH, STATE = 96, 128
SENTENCES_A_STEP = 64
RATE = 4e-3
DROPOUT = 0.15
# A rarer spelling or lemma stays unknown, and this share of all is hidden, so that the network
# learns what to make of words that it never saw.
LEAST_COUNT, HIDDEN = 3, 0.15
# Where an error shows: at the words that it touches, or this many characters to either side.
REACH = 1
# Of the loss on a sentence's worst word, for its mean word that should be quiet.
QUIET_WEIGHT = 2.0


class Sample(NamedTuple):
    """A sentence, and which of its words an error touches."""

    tokens: Sequence[Token]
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
    chance = random.Random(seed)
    read = [(text, tokens) for text in dict.fromkeys(correct) if (tokens := tokenize(text))]
    counts = Counter(f for _, tokens in read for token in tokens for f in features_of(token))
    vocabulary = sorted(feature for feature, count in counts.items() if count >= LEAST_COUNT)
    inputs, corrupter = Inputs(vocabulary, lexicon), Corrupter(read, pairs)
    fixed = [Sample(tokens, [False] * len(tokens)) for _, tokens in read]
    fixed += [_spoilt(right, edit_between(right, wrong)) for right, wrong in pairs]
    network = _network(len(vocabulary) + 1)
    optimizer = torch.optim.AdamW(network.parameters(), weight_decay=0.05, fused=True)
    for epoch in track(range(epochs), "Learning grammar"):
        edits = ((text, corrupter.corrupt(text, tokens, chance)) for text, tokens in read)
        steps = list(_steps(fixed + [_spoilt(text, edit) for text, edit in edits if edit], chance))
        for number, step in enumerate(chance.sample(steps, len(steps))):
            optimizer.param_groups[0]["lr"] = RATE * (1 - (epoch + number / len(steps)) / epochs)
            _loss(network, inputs, step).backward()
            torch.nn.utils.clip_grad_norm_(network.parameters(), 1.0)
            optimizer.step()
            optimizer.zero_grad()
    _export(network, inputs, vocabulary, path)


def _spoilt(text: str, edit: Edit) -> Sample:
    tokens = tokenize(edit.apply(text))
    start, end = edit.start - REACH, edit.start + len(edit.text) + REACH
    return Sample(tokens, [token.start < end and token.end > start for token in tokens])


def _steps(samples: Sequence[Sample], chance: random.Random) -> Iterator[list[Sample]]:
    """Sentences of one length go together, so that none is padded."""
    by_length = defaultdict(list)
    for sample in chance.sample(samples, len(samples)):
        by_length[len(sample.tokens)].append(sample)
    for group in by_length.values():
        for start in range(0, len(group), SENTENCES_A_STEP):
            yield group[start : start + SENTENCES_A_STEP]


def _network(features: int) -> Any:
    nn = torch.nn
    parts = nn.ModuleDict(
        {
            "features": nn.Embedding(features, WIDTH),
            "meaning": nn.Linear(DIMENSIONS, WIDTH),
            "context": nn.LSTM(WIDTH, STATE, batch_first=True, bidirectional=True),
            "verdict": nn.Sequential(nn.Linear(2 * STATE, STATE), nn.ReLU(), nn.Linear(STATE, 1)),
            "dropout": nn.Dropout(DROPOUT),
        }
    )
    nn.init.normal_(parts["features"].weight, std=0.1)

    def forward(ids: Any, meanings: Any) -> Any:
        words = parts["features"](ids).sum(2) + parts["meaning"](meanings)
        return parts["verdict"](parts["context"](parts["dropout"](words))[0])[..., 0]

    parts.forward = forward
    return parts


def _loss(network: Any, inputs: Inputs, step: Sequence[Sample]) -> Any:
    each = [inputs.of(sample.tokens) for sample in step]
    ids, meanings = (torch.from_numpy(np.concatenate([x[name] for x in each])) for name in each[0])
    ids[..., :2][torch.rand(ids.shape[:2]) < HIDDEN] = UNKNOWN
    logits = network(ids, meanings)
    touched = torch.tensor([sample.touched for sample in step])
    broken = touched.any(1)
    worst = logits.masked_fill(broken[:, None] & ~touched, -torch.inf).amax(1)
    softplus = torch.nn.functional.softplus
    quiet = (softplus(logits) * ~touched).mean(1)
    loss = softplus(torch.where(broken, -worst, worst)) + QUIET_WEIGHT * quiet
    return loss.sum() / SENTENCES_A_STEP


def _export(network: Any, inputs: Inputs, vocabulary: Sequence[str], path: Path) -> None:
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
    onnx.save(model, path)
