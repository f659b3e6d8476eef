"""The published rubric. Its texts are by language, `en` and `ja`."""

import tomllib
from pathlib import Path

_RUBRIC = tomllib.loads(Path(__file__).with_suffix(".toml").read_text("utf-8"))

VERSION: int = _RUBRIC["version"]
TASK: dict[str, str] = _RUBRIC["task"]
SENDABLE: dict[str, str] = _RUBRIC["sendable"]
RATINGS: dict[int, dict[str, str]] = {int(n): words for n, words in _RUBRIC["ratings"].items()}
# The rubric's 3 needs mending and its 4 does not. It stands in where a rater gave only a rating.
SENDABLE_FROM = 4
INSTRUCTIONS: str = _RUBRIC["model"]["instructions"].format(
    task=TASK["en"],
    ratings="\n".join(f"{rating}: {words['en']}" for rating, words in RATINGS.items()),
    sendable=SENDABLE["en"],
)
