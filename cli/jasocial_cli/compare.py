"""`jasocial compare`."""

from pathlib import Path
from typing import Annotated

import typer

from jasocial.errors import JaSocialError
from jasocial_cli.options import a_number
from jasocial_cli.show.report_format import FormatOption, ReportFormat, emit, exit_if_missed


def compare(
    runs: Annotated[list[Path], typer.Argument(help="Run folders, or folders that hold them.")],
    baseline: Annotated[
        Path | None,
        typer.Option(metavar="RUN", help="Exit with 3 if the one run is worse than this one."),
    ] = None,
    margin: Annotated[
        float,
        typer.Option(
            metavar="X", min=0, max=1, callback=a_number, help="The loss of fitness to tolerate."
        ),
    ] = 0,
    show: Annotated[
        int,
        typer.Option(metavar="N", min=0, help="How many of the prompts that got worse to show."),
    ] = 10,
    output_format: FormatOption = ReportFormat.TEXT,
) -> None:
    """Rank some runs and test their differences, or hold one run to a baseline."""
    from jasocial.run import find_runs

    folders = find_runs(runs)
    if baseline is None:
        if margin:
            raise JaSocialError("--margin needs --baseline RUN")
        _rank(folders, output_format)
    elif len(folders) == 1:
        _gate(folders[0], baseline, margin, show, output_format)
    else:
        raise JaSocialError(f"--baseline is compared with one run, and {len(folders)} are given")


def _rank(folders: list[Path], output_format: ReportFormat) -> None:
    from jasocial.embedded.summary import rank_runs
    from jasocial_cli.show.leaderboard import show_leaderboard
    from jasocial_cli.show.markdown import ranking_markdown

    ranking = rank_runs(folders)
    if output_format is ReportFormat.JSON:
        emit(ranking.model_dump_json(indent=2))
    elif output_format is ReportFormat.MARKDOWN:
        emit(ranking_markdown(ranking))
    else:
        show_leaderboard(ranking)


def _gate(run: Path, baseline: Path, margin: float, show: int, output_format: ReportFormat) -> None:
    from jasocial.embedded.regression import hold_to_baseline
    from jasocial_cli.show.markdown import regression_markdown
    from jasocial_cli.show.regression import show_regression

    result = hold_to_baseline(run, baseline, margin=margin)
    if output_format is ReportFormat.JSON:
        emit(result.model_dump_json(indent=2))
    elif output_format is ReportFormat.MARKDOWN:
        emit(regression_markdown(result, show))
    else:
        show_regression(result, show)
    exit_if_missed(result.failures)
