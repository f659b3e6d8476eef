"""Writing a run folder so that a kill at any moment leaves it usable."""

import os
import shutil
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from jasocial.errors import JaSocialError
from jasocial.record import Record
from jasocial.run import ANSWERS, GRADE, Answer, read_lines

LOCK = ".lock"
UNFINISHED = ".unfinished"
# How the names begin that a kill may leave behind.
OWN = (LOCK, UNFINISHED)


@contextmanager
def locked(folder: Path) -> Iterator[None]:
    """The system drops the lock with its process, so a crash leaves none behind."""
    try:
        held = FileLock(folder / LOCK).acquire(blocking=False)
    except Timeout:
        raise JaSocialError(f"another jasocial is writing {folder}") from None
    with held:
        yield


@contextmanager
def writing(path: Path) -> Iterator[None]:
    """A full disk's error names no file by itself."""
    try:
        yield
    except OSError as error:
        raise JaSocialError(f"can't write {path}: {error.strerror}") from error


@contextmanager
def replacing(folder: Path, names: Iterable[str]) -> Iterator[dict[str, Path]]:
    """Where to write each file. They take their places only once all are whole."""
    staged = {name: folder / f"{UNFINISHED}{number or ''}" for number, name in enumerate(names)}
    try:
        yield staged
        for name, path in staged.items():
            path.replace(folder / name)
    finally:
        for path in staged.values():
            path.unlink(missing_ok=True)


def write_whole(folder: Path, files: Mapping[str, Iterable[Record]]) -> None:
    """Replace files, and drop the grade that rested on the old ones."""
    with replacing(folder, files) as staged:
        for name, records in files.items():
            indent = 2 if name.endswith(".json") else None
            with writing(folder / name), staged[name].open("wb") as file:
                file.writelines(f"{r.model_dump_json(indent=indent)}\n".encode() for r in records)
                file.flush()
                os.fsync(file.fileno())
        (folder / GRADE).unlink(missing_ok=True)


def copy_files(folder: Path, kept: Path, names: Iterable[str]) -> None:
    with replacing(kept, names) as staged:
        for name, path in staged.items():
            with writing(kept / name):
                kept.mkdir(parents=True, exist_ok=True)
                shutil.copyfile(folder / name, path)


def append_answer(folder: Path, answer: Answer) -> None:
    with writing(folder / ANSWERS), (folder / ANSWERS).open("ab") as file:
        file.write(f"{answer.model_dump_json()}\n".encode())


def recover_answers(folder: Path) -> dict[str, Answer]:
    """The answers by prompt. A last line that a crash tore is cut off, to be asked again."""
    path = folder / ANSWERS
    with path.open("a+b") as file:
        file.seek(0)
        file.truncate(sum(len(line) for line in file if line.endswith(b"\n")))
    return {answer.prompt: answer for answer in read_lines(Answer, path)}
