"""`jasocial regrade`."""

from pathlib import Path
from typing import Annotated

import typer

from jasocial.errors import JaSocialError
from jasocial_cli.admin.calling import operate
from jasocial_cli.extras import require_extra
from jasocial_cli.options import JudgeFolder
from jasocial_cli.terminal import out, say


def regrade(
    runs: Annotated[
        list[Path] | None, typer.Argument(help="Run folders, or folders that hold them.")
    ] = None,
    season: Annotated[
        str | None, typer.Option(help="A platform season's id or name, in place of run folders.")
    ] = None,
    judge: JudgeFolder = None,
) -> None:
    """Judge stored answers again, asking no model and keeping the earlier grades."""
    if runs and not season:
        _regrade_runs(runs, judge)
    elif season and not runs:
        _regrade_season(season, judge)
    else:
        raise JaSocialError("name either run folders or --season")


def _regrade_runs(runs: list[Path], judge: Path | None) -> None:
    from jasocial.embedded.regrading import regrade_run
    from jasocial.judge import Judge
    from jasocial.run import EARLIER, find_runs
    from jasocial_cli.show.changes import show_changes
    from jasocial_cli.show.outcome import why_ungraded

    scorer = Judge(judge)
    changes, ungraded = [], []
    for folder in find_runs(runs):
        model, before, outcome = regrade_run(folder, scorer)
        if outcome.truncated:
            say(
                f"{folder}: {outcome.truncated} stored replies were cut off by the token limit, "
                "and are judged as they stand; `jasocial eval --max-tokens N` asks for them again."
            )
        if outcome.graded:
            changes.append((model, before, outcome.graded.grade))
        else:
            ungraded.append(why_ungraded(outcome, folder))
    show_changes(changes)
    if any(before and before.season != after.season for _, before, after in changes):
        out.print(f"The earlier grades are kept under {EARLIER}/ in each run folder.")
    if ungraded:
        raise JaSocialError("\n".join(ungraded))


def _regrade_season(season: str, judge: Path | None) -> None:
    require_extra("platform")
    from jasocial_cli.show.changes import show_changes
    from jasocial_operator.regrade import regrade_season

    def progress(done: int, total: int) -> None:
        say(f"Judged {done} of {total} sessions")

    result = operate(regrade_season, season, judge=judge, on_session=progress)
    show_changes([(change.model, change.before, change.after) for change in result.grades])
    out.print(f"The new grades are season {result.season.id}; the earlier ones stay in theirs.")
