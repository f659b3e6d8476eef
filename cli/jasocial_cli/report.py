"""`jasocial report`"""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from jasocial.errors import JaSocialError
from jasocial_cli.admin.calling import operate
from jasocial_cli.extras import require_extra
from jasocial_cli.terminal import say
from jasocial_cli.view import Reveal

if TYPE_CHECKING:
    from jasocial_ui.report import Named


def report(
    runs: Annotated[
        list[Path] | None,
        typer.Argument(metavar="[RUN]...", help="Run folders, or folders of them."),
    ] = None,
    season: Annotated[
        str | None,
        typer.Option(help="For operators, in place of runs: a platform season's id or name."),
    ] = None,
    reveal: Reveal = False,
    out: Annotated[Path, typer.Option("--out", "-o", metavar="FILE", help="The file to write.")] = (
        Path("report.html")
    ),
) -> None:
    """Write one HTML file that opens anywhere, without a server or a network."""
    if bool(runs) == bool(season):
        raise JaSocialError("give either run folders or --season")
    # It is overwritten, and a slip such as `-o runs/a/grade.json` must not cost a result.
    if out.suffix.lower() not in (".html", ".htm"):
        raise JaSocialError(f"--out must name an .html file, not {out}")
    require_extra("ui")
    from jasocial_ui.report import report as write

    named = _season(season) if season else _runs(runs or [])
    out.parent.mkdir(parents=True, exist_ok=True)
    out.write_text(write(named, reveal=reveal), encoding="utf-8")
    shown = "with their names" if reveal else "under aliases (--reveal shows names)"
    say(f"Wrote {out}: {len(named)} graded, {shown}.")


def _runs(paths: list[Path]) -> list["Named"]:
    from jasocial_ui.report import Named
    from jasocial_ui.runs import Runs

    source = Runs(paths, reveal=False)
    for folder in source.ungraded():
        say(f"{folder} is left out: it has no grade yet")
    runs = [run for season in source.seasons().values() for run in season.values()]
    if not runs:
        raise JaSocialError("none of these runs has a grade: finish one with `jasocial eval`")
    return [Named(run.manifest.model, run.graded) for run in runs]


def _season(season: str) -> list["Named"]:
    require_extra("platform")
    from jasocial_operator.grades import named_results
    from jasocial_ui.report import Named

    results = operate(named_results, season)
    return [Named(result.model, result.graded, result.attempts) for result in results]
