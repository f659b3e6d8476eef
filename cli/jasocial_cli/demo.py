"""`jasocial demo`."""

import shlex
from pathlib import Path
from typing import Annotated

import typer

from jasocial.errors import JaSocialError
from jasocial_cli.options import JudgeFolder
from jasocial_cli.program import program
from jasocial_cli.terminal import literal, say
from jasocial_cli.terminal import out as console


def demo(
    out: Annotated[Path, typer.Option(metavar="DIR", help="Where the four run folders go.")] = Path(
        "runs/demo"
    ),
    judge: JudgeFolder = None,
) -> None:
    """Grade four example answer sets, and print their leaderboard."""
    from jasocial.bank.scenario import Bank
    from jasocial.embedded.deck import published_season
    from jasocial.embedded.running import open_run
    from jasocial.embedded.summary import rank_runs
    from jasocial.judge import Judge
    from jasocial_cli.show.leaderboard import show_leaderboard
    from jasocial_cli.show.outcome import why_ungraded
    from jasocial_client.models.answers import AnswersFile
    from jasocial_examples import ANSWER_SETS

    bank, scorer = Bank.public(), Judge(judge)
    season = published_season(bank, judge, real=1, dummy=1)
    folders = []
    for name, path in ANSWER_SETS.items():
        say(f"Grading {name}")
        model, folder = AnswersFile(path), out / path.stem
        with open_run(folder, season, bank, model=name, settings=model.settings, redo=True) as run:
            for reply in model.answer(run.unanswered()):
                run.keep(*reply)
            outcome = run.conclude(scorer, count_unanswered=False)
        if not outcome.graded:
            raise JaSocialError(why_ungraded(outcome, folder))
        folders.append(folder)
    show_leaderboard(rank_runs(folders))
    console.print("\nThese are model-written examples of four styles, not results of real models.")
    console.print("To read every mail and its verdict in a browser:")
    command = shlex.join([program(), "view", str(out), "--reveal"])
    console.print(literal(f"  {command}", "bold"), soft_wrap=True)
