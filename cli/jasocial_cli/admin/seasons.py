"""`jasocial admin season`."""

from pathlib import Path
from typing import Annotated

import typer

from jasocial_cli.admin.calling import AsJson, operate, show_rows
from jasocial_cli.admin.keys import MOST
from jasocial_cli.options import (
    REAL_PER_CELL,
    BankFile,
    DummyPerCell,
    Encoding,
    JudgeFolder,
    RealPerCell,
)
from jasocial_cli.terminal import say
from jasocial_operator.defaults import QUOTA, SESSION_SECONDS

# No session needs longer, and a slip could put its deadline past the calendar's end.
MINUTES_A_YEAR = 365 * 24 * 60

app = typer.Typer(help="Seasons: a bank, a judge, sizes and a secret.", no_args_is_help=True)

SeasonId = Annotated[str, typer.Argument(help="The season's id or name.")]


@app.command()
def start(
    name: Annotated[str, typer.Option(help="A public label.")] = "",
    bank: BankFile = None,
    encoding: Encoding = "utf-8",
    judge: JudgeFolder = None,
    real: RealPerCell = REAL_PER_CELL,
    dummy: DummyPerCell = None,
    quota: Annotated[int, typer.Option(min=0, max=MOST, help="Sessions for each key.")] = QUOTA,
    minutes: Annotated[
        int,
        typer.Option(min=1, max=MINUTES_A_YEAR, help="From a session's opening to its deadline."),
    ] = SESSION_SECONDS // 60,
    rules: Annotated[
        Path | None, typer.Option(metavar="FILE", help="The R-Map's `bands` and `cells`, as JSON.")
    ] = None,
) -> None:
    """Start a season with a fresh secret, and print its id. New sessions go to it by default."""
    from jasocial.files.bank import read_bank
    from jasocial.files.rules import read_rules
    from jasocial_operator.seasons import start_season

    season = operate(
        start_season,
        read_bank(bank, encoding=encoding),
        judge=judge,
        name=name,
        real_per_cell=real,
        dummy_per_cell=dummy,
        rules=read_rules(rules) if rules else None,
        quota=quota,
        session_seconds=minutes * 60,
    )
    print(season.id)
    say(f"It deals {season.prompts} prompts, and needs judge {season.judge} to be running.")


@app.command("carry-on")
def carry_on(season: SeasonId, judge: JudgeFolder = None) -> None:
    """End a season and open its like under this judge, and print the new id.

    The bank, name, sizes and terms stay; the secret is new. The old grades stay in the old season.
    """
    from jasocial_operator.seasons import carry_on_season

    new = operate(carry_on_season, season, judge=judge)
    print(new.id)
    say(f"The old season has ended, and the new one needs judge {new.judge} to be running.")


@app.command("list")
def list_(as_json: AsJson = False) -> None:
    """List the seasons: open ones first, then newest first."""
    from jasocial_common.seasons import list_seasons
    from jasocial_common.settings import load_settings
    from jasocial_operator.judges import stranded_seasons

    rows = [
        stored.season.model_dump(include={"id", "judge"})
        | {"prompts": stored.season.prompts}
        | stored.model_dump(include={"name", "open", "quota", "regrade_of"})
        for stored in operate(list_seasons)
    ]
    show_rows(rows, as_json=as_json, if_none="There are no seasons.")
    for season in operate(stranded_seasons, load_settings()):
        say(
            f"Season {season.id} is open, but its judge {season.judge} is not running. Start that "
            f"judge, or run: jasocial admin season carry-on {season.id}"
        )


@app.command()
def end(season: SeasonId) -> None:
    """Take no new sessions. Those under way run on, and the leaderboard stays."""
    from jasocial_operator.seasons import end_season

    say(f"Season {operate(end_season, season).id} has ended.")


@app.command()
def purge(
    season: SeasonId, yes: Annotated[bool, typer.Option("--yes", help="Don't ask.")] = False
) -> None:
    """Delete a finished season's mail texts for good. Its grades stay."""
    from jasocial_operator.seasons import purge_season

    if not yes:
        typer.confirm("The season can never be regraded after this. Purge it?", abort=True)
    say(f"Outputs purged: {operate(purge_season, season)}")
