"""`jasocial up`"""

import os
import shlex
import sys
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from jasocial.errors import JaSocialError
from jasocial_cli.extras import has_extra, require_extra
from jasocial_cli.options import (
    REAL_PER_CELL,
    BankFile,
    DummyPerCell,
    Encoding,
    JudgeFolder,
    RealPerCell,
)
from jasocial_cli.program import program
from jasocial_cli.terminal import literal, out, say

if TYPE_CHECKING:
    from jasocial_infra.platform import Platform

# Each takes about 400 MB, and a slip of the finger should not take the machine down.
MOST_JUDGES = 64


def up(
    judges: Annotated[int, typer.Option(min=1, max=MOST_JUDGES, help="Judge processes.")] = 1,
    judge: JudgeFolder = None,
    port: Annotated[int, typer.Option(min=1, max=65535, help="The gateway's port.")] = 8000,
    ui_port: Annotated[int, typer.Option(min=1, max=65535, help="The pages' port.")] = 8501,
    ui: Annotated[bool, typer.Option(help="Serve the pages too.")] = True,
    bank: BankFile = None,
    encoding: Encoding = "utf-8",
    real: RealPerCell = REAL_PER_CELL,
    dummy: DummyPerCell = None,
) -> None:
    """Run the blind platform on this machine, with Kafka and MongoDB, until Ctrl-C.

    Its data is kept in your user data folder, or in the one that `JASOCIAL_DATA` names.
    `--bank`, `--real` and `--dummy` shape the season that its first start opens.
    """
    if sys.platform == "win32":
        raise JaSocialError("`jasocial up` needs a Unix system, and has been run on Linux only")
    require_extra("platform")
    from jasocial.files.bank import read_bank
    from jasocial_infra.first import Wish
    from jasocial_infra.up import bring_up, supervise

    stated = (bank, real, dummy) != (None, REAL_PER_CELL, None)
    first = Wish(read_bank(bank, encoding=encoding), real, dummy, stated)
    if ui and not has_extra("ui"):
        say("No pages are served: for them, run `pip install '.[ui]'` in the JaSocial clone.")
        ui = False
    with (
        suppress(KeyboardInterrupt),
        bring_up(
            judges=judges,
            judge=judge,
            port=port,
            ui_port=ui_port if ui else None,
            first=first,
            tell=say,
        ) as platform,
    ):
        out.print(literal(_welcome(platform)), soft_wrap=True)
        supervise(platform, say)
    say("Stopped. The data is kept for the next start.")


def _welcome(platform: "Platform") -> str:
    from jasocial.card import judge_id
    from jasocial_client.attempt import DEMO_SEASON
    from jasocial_client.gateway import Gateway
    from jasocial_infra.local import KEY_FILE

    facts = [("Pages", service.url) for service in platform.services["ui"]]
    facts += [
        ("Gateway", platform.url),
        ("API pages", f"{platform.url}/docs"),
        ("Leaderboard", f"{platform.url}/v1/leaderboard"),
    ]
    judge, command = judge_id(platform.settings.judge), _command(platform.folder)
    with Gateway(platform.url) as gateway:
        for season in (season for season in gateway.seasons() if season.open):
            notes = [f"{season.name} {season.id}".strip(), f"{season.prompts} prompts"]
            if season.name == DEMO_SEASON:
                notes.append("not blind: its secret is published")
            facts.append(("Season", ", ".join(notes)))
            if season.judge != judge:
                mend = f"{command} admin season carry-on {season.id}"
                if folder := platform.settings.judge:
                    mend += f" --judge {shlex.quote(str(folder))}"
                facts.append(("", f"It needs judge {season.judge}, which is not running here."))
                facts.append(("", f"To go on under this one: {mend}"))
    if (key := platform.folder / KEY_FILE).exists():
        facts.append(("API key", f"in {key}"))
    facts.append(("Logs", str(platform.logs)))
    return "\n".join(
        [
            "\nJaSocial is up. Ctrl-C stops it.\n",
            *(f"  {label:<12} {fact}" for label, fact in facts),
            "\nNext, in another terminal:\n",
            f"  {command} submit --examples",
            f"  {command} submit --endpoint URL --model NAME",
            f"  {command} admin --help\n",
        ]
    )


def _command(data: Path) -> str:
    """This program, as it must be typed to find the same platform."""
    words = shlex.quote(program())
    if os.environ.get("JASOCIAL_DATA"):
        return f"JASOCIAL_DATA={shlex.quote(str(data))} {words}"
    return words
