"""A short name for a text, or for what some files hold."""

import hashlib
from collections.abc import Iterable
from pathlib import Path

# 64 bits: short enough to read out, and no two judges, banks or seasons will ever share them.
ID_DIGITS = 16


def text_digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:ID_DIGITS]


def files_digest(paths: Iterable[Path], prefix: str = "") -> str:
    digest = hashlib.sha256(prefix.encode())
    for path in paths:
        with path.open("rb") as file:
            digest.update(hashlib.file_digest(file, "sha256").digest())
    return digest.hexdigest()[:ID_DIGITS]
