"""`jasocial admin`: the operator's commands."""

import typer

from jasocial_cli.admin import dead_letters, grades, keys, seasons
from jasocial_cli.admin.calling import operate
from jasocial_cli.extras import require_extra
from jasocial_cli.terminal import say

admin = typer.Typer(no_args_is_help=True)
admin.add_typer(keys.app, name="key")
admin.add_typer(seasons.app, name="season")
admin.add_typer(grades.app, name="grade")
admin.add_typer(dead_letters.app, name="dead-letter")


@admin.callback()
def _admin() -> None:
    """Operate a platform: the one that `jasocial up` runs, or the one that `JASOCIAL_` names."""
    require_extra("platform")


@admin.command()
def resend() -> None:
    """Publish every unfinished session again, after Kafka has lost messages."""
    from jasocial_operator.sessions import resend_sessions

    say(f"Unfinished sessions queued again: {operate(resend_sessions)}")


@admin.command()
def asyncapi() -> None:
    """Print the AsyncAPI document of the events."""
    from jasocial_common.asyncapi import asyncapi

    print(asyncapi())
