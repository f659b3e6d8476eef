"""`jasocial report`"""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from jasocial.errors import JaSocialError
from jasocial_cli.admin.calling import operate
from jasocial_cli.extras import require_extra
from jasocial_cli.terminal import say
from jasocial_cli.view import Reveal, surveyed

if TYPE_CHECKING:
    from jasocial_common.mongo import Database
    from jasocial_ui.board import Source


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

    if season:
        require_extra("platform")
    source = operate(_season, season, reveal) if season else _runs(runs or [], reveal)
    out.parent.mkdir(parents=True, exist_ok=True)
    out.write_text(write(source), encoding="utf-8")
    seasons = source.board(None).seasons
    shown = "with their names" if reveal else "under aliases (--reveal shows names)"
    say(f"Wrote {out}: {sum(each.models for each in seasons)} graded, {shown}.")
    if any(each.blind for each in seasons):
        say("The season is blind, so its figures are those that the public sees.")


def _runs(paths: list[Path], reveal: bool) -> "Source":
    from jasocial_ui.runs import Runs

    found = surveyed(paths)
    for folder in found.ungraded:
        say(f"{folder} is left out: it has no grade yet")
    if not found.seasons:
        raise JaSocialError("none of these runs has a grade: finish one with `jasocial eval`")
    return Runs(paths, reveal=reveal)


async def _season(db: "Database", season: str, reveal: bool) -> "Source":
    from jasocial_common.seasons import find_season, list_seasons
    from jasocial_gateway.blindness import blind_seasons
    from jasocial_operator.grades import named_results
    from jasocial_ui.listing import Listing
    from jasocial_ui.stored import StoredResults

    stored = await find_season(db, season)
    results = await named_results(db, stored.season.id)
    listing = Listing(
        season=stored.season,
        name=stored.name,
        state="open" if stored.open else "ended",
        models=len(results),
        blind=stored.season.id in await blind_seasons(db, await list_seasons(db)),
    )
    return StoredResults(listing, results, reveal=reveal)
