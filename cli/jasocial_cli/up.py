"""`jasocial up`"""

import os
import shlex
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from jasocial_cli.extras import has_extra, require_extra
from jasocial_cli.options import JudgeFolder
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
) -> None:
    """Run the blind platform on this machine, with Kafka and MongoDB, until Ctrl-C.

    Its data is kept in your user data folder, or in the one that `JASOCIAL_DATA` names.
    """
    require_extra("platform")
    from jasocial_infra.up import bring_up, supervise

    if ui and not has_extra("ui"):
        say("No pages are served: for them, run `pip install '.[ui]'` in the JaSocial clone.")
        ui = False
    with (
        suppress(KeyboardInterrupt),
        bring_up(
            judges=judges, judge=judge, port=port, ui_port=ui_port if ui else None, tell=say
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
        ("Gateway", f"{platform.url}/docs"),
        ("Leaderboard", f"{platform.url}/v1/leaderboard"),
    ]
    judge = judge_id(platform.settings.judge)
    with Gateway(platform.url) as gateway:
        for season in (season for season in gateway.seasons() if season.open):
            notes = [f"{season.name} {season.id}".strip(), f"{season.prompts} prompts"]
            if season.name == DEMO_SEASON:
                notes.append("not blind: its secret is published")
            if season.judge != judge:
                notes.append(f"needs judge {season.judge}, which is not running")
            facts.append(("Season", ", ".join(notes)))
    if (key := platform.folder / KEY_FILE).exists():
        facts.append(("API key", f"in {key}"))
    facts.append(("Logs", str(platform.logs)))
    command = _command(platform.folder)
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
