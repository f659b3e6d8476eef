"""`jasocial serve`: one of the platform's services."""

from enum import StrEnum
from importlib import import_module
from typing import Annotated

import typer

from jasocial_cli.extras import require_extra


class Service(StrEnum):
    GATEWAY = "gateway"
    DISPENSER = "dispenser"
    JUDGE = "judge"
    AGGREGATOR = "aggregator"


def serve(name: Annotated[Service, typer.Argument(help="The service to run.")]) -> None:
    """Run one service of the platform, set up by `JASOCIAL_` environment variables."""
    require_extra("platform")
    import asyncio

    from jasocial_common.logs import log_as_json
    from jasocial_common.settings import load_settings

    settings = load_settings()
    log_as_json(name, settings.log_level)
    asyncio.run(import_module(f"jasocial_{name}.app").serve(settings))
