"""Running `jasocial` as a user would."""

import io
import json
import shutil
import sys
from contextlib import redirect_stderr, redirect_stdout
from typing import NamedTuple
from unittest.mock import patch

from jasocial.card import CARD, SHIPPED
from jasocial_cli.app import main

JASOCIAL = [sys.executable, "-m", "jasocial_cli"]


class Result(NamedTuple):
    code: int
    out: str
    err: str

    @property
    def rows(self):
        return [json.loads(line) for line in self.out.splitlines()]


def jasocial(*arguments):
    """In this process, which saves a second of imports for each call."""
    out, err = io.TextIOWrapper(io.BytesIO(), "utf-8", write_through=True), io.StringIO()
    argv = ["jasocial", *map(str, arguments)]
    with patch.object(sys, "argv", argv), redirect_stdout(out), redirect_stderr(err):
        try:
            main()
        except SystemExit as ended:
            return Result(ended.code, out.buffer.getvalue().decode(), err.getvalue())
    raise AssertionError("the command did not exit")


def write_jsonl(path, rows):
    lines = (json.dumps(row, ensure_ascii=False) + "\n" for row in rows)
    path.write_text("".join(lines), encoding="utf-8")
    return path


def other_judge(folder):
    """The shipped judge under another id."""
    shutil.copytree(SHIPPED, folder)
    with (folder / CARD).open("a") as card:
        card.write("\n")
    return folder
