"""The two files that a review adds to a run folder. No grade reads them."""

import os
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Literal

from filelock import FileLock
from pydantic import PositiveInt

from jasocial.embedded.storage import LOCK, UNFINISHED, writing
from jasocial.opinions.opinion import Opinion
from jasocial.opinions.sample import RunMails
from jasocial.record import Record, parse

OPINIONS = "opinions.jsonl"
REVIEW = "review.json"


class Review(Record):
    """What the Review page shows of a run."""

    version: Literal[1] = 1
    """The format's version."""
    sample: PositiveInt
    """How many of its mails."""


def read_opinions(folder: Path) -> list[Opinion]:
    """Each rater's last opinion of each mail. A line that is still being written is passed over."""
    path = folder / OPINIONS
    *lines, _ = path.read_bytes().split(b"\n") if path.exists() else [b""]
    read = (parse(Opinion, line, f"{path}, line {n}") for n, line in enumerate(lines, 1) if line)
    return list({opinion.key: opinion for opinion in read}.values())


def keep(runs: Iterable[RunMails], opinions: Sequence[Opinion]) -> None:
    """Add each opinion to every run that has its mail, unless it stands there already."""
    for run in runs:
        if own := [opinion for opinion in opinions if opinion.mail in run.mails]:
            # Several raters may be saving at once.
            with writing(run.folder / OPINIONS), FileLock(run.folder / f"{LOCK}-opinions"):
                kept = {opinion.key: opinion for opinion in read_opinions(run.folder)}
                news = [o for o in own if o.key not in kept or not o.says_the_same(kept[o.key])]
                _append(run.folder / OPINIONS, news)


def _append(path: Path, opinions: Iterable[Opinion]) -> None:
    with path.open("a+b") as file:
        file.seek(0)
        # What follows the last line end was torn by a crash, and never acknowledged.
        file.truncate(file.read().rfind(b"\n") + 1)
        file.write("".join(f"{opinion.model_dump_json()}\n" for opinion in opinions).encode())
        file.flush()
        os.fsync(file.fileno())


def offer_on_page(folder: Path, sample: int) -> None:
    staged = folder / f"{UNFINISHED}-{REVIEW}"
    with writing(folder / REVIEW):
        staged.write_text(f"{Review(sample=sample).model_dump_json()}\n", "utf-8")
        staged.replace(folder / REVIEW)


def offered_on_page(folder: Path) -> int:
    path = folder / REVIEW
    return parse(Review, path.read_bytes(), str(path)).sample if path.exists() else 0
