"""`python -m jasocial_ui` serves the pages from a gateway's public routes."""

from typing import Annotated

import typer

from jasocial_ui.server import LOOPBACK, Site, serve


def main(
    gateway: Annotated[str, typer.Option(envvar="JASOCIAL_GATEWAY_URL", help="The gateway's URL.")],
    host: Annotated[str, typer.Option(envvar="JASOCIAL_UI_HOST")] = LOOPBACK,
    port: Annotated[int, typer.Option(envvar="JASOCIAL_UI_PORT", min=1, max=65535)] = 8501,
) -> None:
    """Serve the anonymised pages of a JaSocial platform."""
    if not gateway.startswith(("http://", "https://")):
        raise typer.BadParameter("it must start with http:// or https://", param_hint="--gateway")
    serve(Site(gateway=gateway), host=host, port=port)


if __name__ == "__main__":
    typer.run(main)
