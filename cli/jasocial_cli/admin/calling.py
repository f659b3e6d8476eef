"""What the operator's commands share: calling the platform, and printing what it holds."""

import sys
from collections.abc import Awaitable, Callable, Mapping, Sequence
from typing import TYPE_CHECKING, Annotated, Concatenate, ParamSpec, TypeVar

import typer
from rich.table import Column, Table

from jasocial_cli.terminal import json_line, literal, out, say

if TYPE_CHECKING:
    from jasocial_common.mongo import Database

Options = ParamSpec("Options")
Result = TypeVar("Result")

AsJson = Annotated[bool, typer.Option("--json", help="Print JSON lines in place of a table.")]


def operate(
    function: "Callable[Concatenate[Database, Options], Awaitable[Result]]",
    /,
    *args: Options.args,
    **kwargs: Options.kwargs,
) -> Result:
    import logging

    from jasocial_common.settings import load_settings
    from jasocial_operator.run import run

    # Its own account of a failed connection would come before our one sentence.
    logging.getLogger("aiokafka").setLevel(logging.CRITICAL)
    return run(load_settings(), function, *args, **kwargs)


def show_rows(rows: Sequence[Mapping[str, object]], *, as_json: bool, if_none: str) -> None:
    if not rows:
        say(if_none)
    elif as_json:
        for row in rows:
            out.file.write(json_line(row))
    else:
        table = Table(*(Column(name, overflow="fold") for name in rows[0]), box=None)
        for row in rows:
            table.add_row(*(literal("-" if v is None else str(v)) for v in row.values()))
        # As wide as it needs: an id that is cut or folded can't be copied.
        table.width = out.measure(table, options=out.options.update_width(sys.maxsize)).maximum
        out.print(table, crop=False)
