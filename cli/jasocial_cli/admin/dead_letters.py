"""`jasocial admin dead-letter`."""

from typing import Annotated

import typer

from jasocial.errors import JaSocialError
from jasocial_cli.admin.calling import AsJson, operate, show_rows
from jasocial_cli.terminal import say

app = typer.Typer(help="Messages that a service gave up on.", no_args_is_help=True)


@app.command("list")
def list_(as_json: AsJson = False) -> None:
    """List the dead letters that have not been replayed."""
    from jasocial_operator.dead_letters import list_dead_letters

    shown = {"id", "session", "source", "service", "reason"}
    rows = [letter.model_dump(include=shown) for letter in operate(list_dead_letters)]
    show_rows(rows, as_json=as_json, if_none="There are no dead letters.")


@app.command()
def replay(
    ids: Annotated[list[str] | None, typer.Argument(help="The dead letters' ids.")] = None,
    every: Annotated[bool, typer.Option("--all", help="All that belong to a session.")] = False,
) -> None:
    """Publish dead letters again, once their cause is mended."""
    from jasocial_common.settings import load_settings
    from jasocial_operator.dead_letters import list_dead_letters, replay_dead_letters

    if bool(ids) == every:
        raise JaSocialError("give the ids of dead letters, or --all")
    ids = ids or [letter.id for letter in operate(list_dead_letters) if letter.session]
    say(f"Dead letters replayed: {operate(replay_dead_letters, load_settings(), ids)}")
