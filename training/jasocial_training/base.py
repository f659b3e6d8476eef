"""A pretrained encoder, cut down to Japanese and to its first layers."""

import json
import re
from typing import Any

import torch
from tokenizers import Tokenizer
from transformers import AutoModel, AutoTokenizer

from jasocial.errors import JaSocialError

JAPANESE = re.compile(r"[\u3000-\u30ff\u4e00-\u9fff]")
# Vocabularies list common pieces first. These hold the special tokens, whose ids must not move,
# and the commonest Latin pieces, which spell any name or English word.
FIRST_PIECES = 1500


def load_base(name: str) -> tuple[Any, Tokenizer]:
    """The whole encoder with a vocabulary for Japanese at large, not just for one corpus."""
    try:
        model = AutoModel.from_pretrained(name, attn_implementation="eager")
        tokenizer = AutoTokenizer.from_pretrained(name)
    except (OSError, ValueError) as error:
        raise JaSocialError(f"can't load the base encoder {name}: {error}") from error
    if not hasattr(tokenizer, "backend_tokenizer"):
        raise JaSocialError(f"{name} has no tokenizer.json, which a judge needs")
    if not hasattr(getattr(model, "encoder", None), "layer"):
        raise JaSocialError(f"{name} is not an encoder of the BERT or RoBERTa family")
    spec = json.loads(tokenizer.backend_tokenizer.to_str())
    spec["padding"] = spec["truncation"] = None
    if kept := _trim(spec):
        embeddings = model.get_input_embeddings()
        model.set_input_embeddings(torch.nn.Embedding.from_pretrained(embeddings.weight[kept]))
    return model.eval(), Tokenizer.from_str(json.dumps(spec))


def keep_layers(model: Any, layers: int) -> None:
    model.encoder.layer = model.encoder.layer[:layers]
    model.config.num_hidden_layers = len(model.encoder.layer)
    model.pooler = None


def _trim(spec: dict[str, Any]) -> list[int]:
    """Drop other languages' pieces in place, and give the old ids that stay. BPE is left whole."""
    model = spec["model"]
    if model["type"] not in ("Unigram", "WordPiece"):
        return []
    vocabulary = model["vocab"]
    unigram = model["type"] == "Unigram"
    pieces = [p for p, _ in vocabulary] if unigram else sorted(vocabulary, key=vocabulary.get)
    kept = [i for i, piece in enumerate(pieces) if i < FIRST_PIECES or _written_in_japan(piece)]
    if unigram:
        model["vocab"] = [vocabulary[old] for old in kept]
    else:
        model["vocab"] = {pieces[old]: new for new, old in enumerate(kept)}
    spec["added_tokens"] = [token for token in spec["added_tokens"] if token["id"] < FIRST_PIECES]
    return kept


def _written_in_japan(piece: str) -> bool:
    text = piece.removeprefix("##").removeprefix("▁")
    if len(text) == 1 and "\U0001f300" <= text <= "\U0001faff":
        return True
    # Shift-JIS holds the characters that Japanese uses, and none that only Chinese does.
    if text.encode("cp932", "ignore").decode("cp932") != text:
        return False
    return bool(JAPANESE.search(text)) or len(text) == 1 or (text.isdigit() and len(text) == 2)
