"""`jasocial view`"""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from jasocial.errors import JaSocialError
from jasocial_cli.extras import require_extra
from jasocial_cli.options import JudgeFolder
from jasocial_cli.terminal import say

if TYPE_CHECKING:
    from jasocial_ui.runs import Survey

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
    from jasocial_ui.server import Site, serve

    found = surveyed(runs)
    for cause in found.damaged:
        say(f"A run is left out: {cause}")
    for folder in found.ungraded:
        say(f"{folder} has no grade yet: it will appear when it has one")
    site = Site(runs=tuple(runs), reveal=reveal, judge=judge_folder(judge) if judge else None)
    require_free(port, "choose another with --port")
    say(f"Open http://{LOOPBACK}:{port} in a browser. Ctrl-C stops it.")
    if not reveal:
        say("Models go by aliases; --reveal shows their names.")
    serve(site, host=LOOPBACK, port=port)


def surveyed(paths: list[Path]) -> "Survey":
    """A mistyped path, or nothing but damaged runs, is better named now than hinted at later."""
    from jasocial.run import MANIFEST, find_runs
    from jasocial_ui.runs import Runs

    for folder in find_runs(paths):
        if not (folder / MANIFEST).is_file():
            raise JaSocialError(f"{folder} is not a run folder: it has no {MANIFEST}")
    found = Runs(paths, reveal=False).survey()
    if found.damaged and not (found.seasons or found.ungraded):
        raise JaSocialError("\n".join(found.damaged))
    return found
