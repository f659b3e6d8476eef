"""Writing a run folder so that a kill at any moment leaves it usable."""

import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from jasocial.errors import JaSocialError
from jasocial.record import Record
from jasocial.run import ANSWERS, Answer, read_lines

LOCK = ".lock"
UNFINISHED = ".unfinished"


@contextmanager
def locked(folder: Path) -> Iterator[None]:
    """The system drops the lock with its process, so a crash leaves none behind."""
    try:
        held = FileLock(folder / LOCK).acquire(blocking=False)
    except Timeout:
        raise JaSocialError(f"another jasocial is writing {folder}") from None
    with held:
        yield


def write_whole(path: Path, records: Iterable[Record], *, indent: int | None = None) -> None:
    """A reader finds the old file or the new one, never a part."""
    unfinished = path.with_name(UNFINISHED)
    with unfinished.open("wb") as file:
        file.writelines(f"{record.model_dump_json(indent=indent)}\n".encode() for record in records)
        file.flush()
        os.fsync(file.fileno())
    unfinished.replace(path)


def append_answer(folder: Path, answer: Answer) -> None:
    with (folder / ANSWERS).open("ab") as file:
        file.write(f"{answer.model_dump_json()}\n".encode())


def recover_answers(folder: Path) -> dict[str, Answer]:
    """The answers by prompt. A last line that a crash tore is cut off, to be asked again."""
    path = folder / ANSWERS
    with path.open("a+b") as file:
        file.seek(0)
        file.truncate(sum(len(line) for line in file if line.endswith(b"\n")))
    return {answer.prompt: answer for answer in read_lines(Answer, path)}
