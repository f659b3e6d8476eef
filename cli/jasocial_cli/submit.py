"""`jasocial submit`"""

import os
from typing import TYPE_CHECKING, Annotated

import typer

from jasocial.errors import JaSocialError
from jasocial_cli.extras import has_extra
from jasocial_cli.model_options import ModelOptions, with_model_options
from jasocial_cli.options import Encoding

if TYPE_CHECKING:
    from jasocial_client.gateway import Gateway

KEY_VARIABLE = "JASOCIAL_API_KEY"
# Until a gateway has answered once, silence more likely means a wrong address than an outage.
FIRST_CONTACT_SECONDS = 3


@with_model_options
def submit(
    options: ModelOptions,
    gateway: Annotated[
        str | None,
        typer.Option(
            metavar="URL",
            envvar="JASOCIAL_GATEWAY_URL",
            help=f"The platform's address. Its key is read from `{KEY_VARIABLE}`.",
            show_default="the one that `jasocial up` runs",
        ),
    ] = None,
    season: Annotated[
        str | None, typer.Option(help="A season's id or name.", show_default="the newest open one")
    ] = None,
    examples: Annotated[
        bool, typer.Option("--examples", help="Submit the example sets to the demo season.")
    ] = False,
    new: Annotated[
        bool, typer.Option("--new", help="Make another attempt, though the model has one.")
    ] = False,
    close: Annotated[
        bool, typer.Option("--close", help="End the session even with prompts unanswered.")
    ] = False,
    encoding: Encoding = "utf-8",
) -> None:
    """Run a model against a platform, wait for its grade and print it.

    The same command resumes an interrupted session, or prints a finished one's grade.
    """
    from jasocial_cli.submitting import submit_examples, submit_model

    if examples:
        if options != ModelOptions():
            raise JaSocialError("--examples brings its own models: leave out the model's options")
        with _connect(gateway) as connection:
            submit_examples(connection, season, new=new)
    else:
        model = options.build(encoding)
        with _connect(gateway) as connection:
            submit_model(connection, model, season, new=new, close=close)


def _connect(url: str | None) -> "Gateway":
    from jasocial_cli.submitting import tell_outage
    from jasocial_client.gateway import Gateway, base_address

    key = os.environ.get(KEY_VARIABLE)
    if has_extra("platform"):
        from jasocial_infra.local import running

        # The local key goes to the local gateway, and to no other.
        if (own := running()) and (url is None or base_address(url) == own.url):
            url, key = own.url, key or own.key
    if url is None:
        raise JaSocialError(
            "no platform is running here: start one with `jasocial up` and wait until it is up, "
            "or give --gateway URL"
        )
    with Gateway(url, key, patience=FIRST_CONTACT_SECONDS) as probe:
        probe.seasons()
    if not key:
        raise JaSocialError(f"set {KEY_VARIABLE} to the key that the platform's operator gave you")
    return Gateway(url, key, on_retry=tell_outage)
