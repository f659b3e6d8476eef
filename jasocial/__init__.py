"""Measures whether a language model writes socially fitting Japanese e-mail."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from jasocial.errors import JaSocialError
    from jasocial.findings.finding import Finding
    from jasocial.judge import Judge
    from jasocial.layers.sentence import Sentence
    from jasocial.scoring.fitness import Weights
    from jasocial.scoring.verdict import Verdict
    from jasocial.tags import Purpose, RolePair

__all__ = [
    "Finding", "JaSocialError", "Judge", "Purpose", "RolePair", "Sentence", "Verdict", "Weights",
]  # fmt: skip

_HOMES = {
    "Finding": "findings.finding",
    "JaSocialError": "errors",
    "Judge": "judge",
    "Purpose": "tags",
    "RolePair": "tags",
    "Sentence": "layers.sentence",
    "Verdict": "scoring.verdict",
    "Weights": "scoring.fitness",
}


def __getattr__(name: str) -> object:
    """Import on first use, so that `--help` and the gateway never load the encoder's libraries."""
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)
