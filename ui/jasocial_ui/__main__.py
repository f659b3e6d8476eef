"""`python -m jasocial_ui` serves the pages from a gateway's public routes."""

from typing import Annotated

import typer

from jasocial.errors import JaSocialError
from jasocial_client.gateway import Gateway
from jasocial_ui.server import LOOPBACK, Site, serve


def main(
    gateway: Annotated[str, typer.Option(envvar="JASOCIAL_GATEWAY_URL", help="The gateway's URL.")],
    host: Annotated[str, typer.Option(envvar="JASOCIAL_UI_HOST")] = LOOPBACK,
    port: Annotated[int, typer.Option(envvar="JASOCIAL_UI_PORT", min=1, max=65535)] = 8501,
) -> None:
    """Serve the anonymised pages of a JaSocial platform."""
    try:
        Gateway(gateway).close()
    except JaSocialError as error:
        raise typer.BadParameter(str(error), param_hint="--gateway") from error
    serve(Site(gateway=gateway), host=host, port=port)


if __name__ == "__main__":
    typer.run(main)
