"""Answering the client of release 0.1.0, which fails on any label that was added since."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Annotated, TypeVar

from fastapi import Depends, Request, Response

from jasocial.record import Record
from jasocial.tags import Function, Kind, Purpose, RolePair, Tag
from jasocial_common.api import LABELS_HEADER
from jasocial_common.labels import KEY, Path, leave_out

# How many labels each vocabulary that has grown had then. New ones are added at the end.
KNOWN: dict[type[Tag], int] = {RolePair: 6, Purpose: 8, Function: 9, Kind: 13}
RELEASE = "0.1.0"

Answer = TypeVar("Answer", bound=Record)


@dataclass(frozen=True)
class Vocabulary:
    """Called with an answer, it gives what the one who asked can read of it."""

    released: bool

    def __call__(self, answer: Answer) -> Answer:
        if not self.released:
            return answer
        data = _with_lists(answer.model_dump())
        leave_out(data, list(_newer_labels(data, ())))
        return type(answer).model_validate(data)


async def _reader(request: Request, response: Response) -> Vocabulary:
    """That client sends no such header. It is known by httpx's name with a Content-Type on a GET.

    Anyone else who sends none, such as curl, gets every label.
    """
    response.headers["Vary"] = f"{LABELS_HEADER}, User-Agent, Content-Type"
    headers = request.headers
    if wanted := headers.get(LABELS_HEADER):
        return Vocabulary(released=wanted == RELEASE)
    httpx = headers.get("User-Agent", "").startswith("python-httpx/")
    return Vocabulary(released=httpx and "Content-Type" in headers)


def _with_lists(data: object) -> object:
    """A tuple can't lose an item."""
    if isinstance(data, dict):
        return {key: _with_lists(value) for key, value in data.items()}
    return list(map(_with_lists, data)) if isinstance(data, list | tuple) else data


def _newer_labels(data: object, path: Path) -> Iterator[Path]:
    if isinstance(data, dict):
        for key, value in data.items():
            yield from _newer_labels(key, (*path, key, KEY))
            yield from _newer_labels(value, (*path, key))
    elif isinstance(data, list):
        for index, value in enumerate(data):
            yield from _newer_labels(value, (*path, index))
    elif isinstance(data, Tag) and type(data) in KNOWN and data.position >= KNOWN[type(data)]:
        yield path


Reader = Annotated[Vocabulary, Depends(_reader)]
