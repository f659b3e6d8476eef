"""`jasocial admin key`."""

from typing import Annotated

import typer

from jasocial_cli.admin.calling import AsJson, operate, show_rows
from jasocial_cli.terminal import say
from jasocial_operator.defaults import REQUESTS_A_MINUTE

# Far past any use, and within what MongoDB stores.
MOST = 10**9

app = typer.Typer(help="API keys and their limits.", no_args_is_help=True)

Name = Annotated[str, typer.Argument(help="The key's owner.")]
Quota = Annotated[
    int | None,
    typer.Option(min=0, max=MOST, help="Sessions a season, in place of the season's own quota."),
]
RATE = typer.Option(min=1, max=MOST, help="Requests a minute.")


@app.command()
def create(name: Name, quota: Quota = None, rate: Annotated[int, RATE] = REQUESTS_A_MINUTE) -> None:
    """Make a key and print it. Only its hash is stored."""
    from jasocial_operator.keys import create_key

    print(operate(create_key, name, quota=quota, rate=rate))
    say("Keep it now: it can't be shown again.")


@app.command("list")
def list_(as_json: AsJson = False) -> None:
    """List the keys."""
    from jasocial_operator.keys import list_keys

    rows = [
        key.model_dump(mode="json", exclude={"version", "digest"}) for key in operate(list_keys)
    ]
    show_rows(rows, as_json=as_json, if_none="There are no keys.")


@app.command()
def limit(name: Name, quota: Quota = None, rate: Annotated[int | None, RATE] = None) -> None:
    """Set a key's quota of sessions, or its request rate."""
    from jasocial_operator.keys import limit_key

    operate(limit_key, name, quota=quota, rate=rate)
    say(f"Changed the limits of {name}.")


@app.command()
def revoke(name: Name) -> None:
    """Refuse a key from now on. Its grades stay."""
    from jasocial_operator.keys import revoke_key

    operate(revoke_key, name)
    say(f"Revoked {name}.")
