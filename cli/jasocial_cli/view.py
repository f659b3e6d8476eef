"""`jasocial view`"""

from pathlib import Path
from typing import Annotated

import typer

from jasocial_cli.extras import require_extra
from jasocial_cli.options import JudgeFolder
from jasocial_cli.terminal import say

Reveal = Annotated[bool, typer.Option("--reveal", help="Show models' names, not their aliases.")]


def view(
    runs: Annotated[
        list[Path], typer.Argument(metavar="RUN...", help="Run folders, or folders of them.")
    ],
    reveal: Reveal = False,
    port: Annotated[int, typer.Option(min=1, max=65535, help="The port, on 127.0.0.1.")] = 8501,
    judge: JudgeFolder = None,
) -> None:
    """Show runs in the browser: leaderboard, radar charts, R-Maps and every mail."""
    require_extra("ui")
    from jasocial.card import judge_folder
    from jasocial_infra.ports import LOOPBACK, require_free
    from jasocial_ui.runs import Runs
    from jasocial_ui.server import Site, serve

    source = Runs(runs, reveal=reveal)
    # A bad folder is better named here and now than hinted at on a page.
    source.seasons()
    for folder in source.ungraded():
        say(f"{folder} has no grade yet: it will appear when it has one")
    site = Site(runs=tuple(runs), reveal=reveal, judge=judge_folder(judge) if judge else None)
    require_free(port, "choose another with --port")
    say(f"Open http://{LOOPBACK}:{port} in a browser. Ctrl-C stops it.")
    serve(site, host=LOOPBACK, port=port)
