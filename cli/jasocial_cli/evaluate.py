"""`jasocial eval`."""

import re
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from jasocial.errors import JaSocialError
from jasocial_cli.model_options import ModelOptions, with_model_options
from jasocial_cli.options import (
    REAL_PER_CELL,
    BankFile,
    DummyPerCell,
    Encoding,
    JudgeFolder,
    RealPerCell,
    a_number,
)
from jasocial_cli.show.report_format import FormatOption, ReportFormat, exit_if_missed
from jasocial_cli.terminal import say

if TYPE_CHECKING:
    from jasocial.embedded.running import Run
    from jasocial.risk_matrix import RiskLevel
    from jasocial_client.models.model import Failure, Model


@with_model_options
def evaluate(
    options: ModelOptions,
    out: Annotated[
        Path | None,
        typer.Option(metavar="DIR", help="The run folder.", show_default="runs/MODEL"),
    ] = None,
    bank: BankFile = None,
    encoding: Encoding = "utf-8",
    judge: JudgeFolder = None,
    real: RealPerCell = REAL_PER_CELL,
    dummy: DummyPerCell = None,
    fail_under: Annotated[
        float | None,
        typer.Option(
            metavar="X", min=0, max=1, callback=a_number, help="Exit with 3 if fitness is lower."
        ),
    ] = None,
    worst_grade: Annotated[
        str | None,
        typer.Option(
            help="Exit with 3 if the grade is worse: C (acceptable), B1 to B3 (to be reduced), "
            "A1 to A3 (unacceptable)."
        ),
    ] = None,
    grade_anyway: Annotated[
        bool, typer.Option("--grade-anyway", help="Count failed requests as non-answers.")
    ] = False,
    fresh: Annotated[
        bool, typer.Option("--fresh", help="Ask every prompt again, replacing the folder's run.")
    ] = False,
    output_format: FormatOption = ReportFormat.TEXT,
) -> None:
    """Grade a model. Run the same command again to resume."""
    from jasocial.embedded.deck import published_season
    from jasocial.embedded.gate import Gate
    from jasocial.embedded.running import open_run
    from jasocial.embedded.summary import Evaluation, summarise
    from jasocial.files.bank import read_bank
    from jasocial.judge import Judge
    from jasocial.run import GRADE
    from jasocial_cli.show.outcome import show_evaluation, why_ungraded

    gate = Gate(fail_under, None if worst_grade is None else _cell(worst_grade))
    model = options.build(encoding)
    scenarios = read_bank(bank, encoding=encoding)
    season = published_season(scenarios, judge, real, dummy)
    folder = out or Path("runs", re.sub(r"[^\w.-]+", "-", model.name).strip(".-") or "model")
    # An answers file that fell short of a grade may have been completed since.
    redo = options.answers is not None and not (folder / GRADE).exists()
    with open_run(
        folder, season, scenarios, model=model.name, settings=model.settings, redo=redo, fresh=fresh
    ) as run:
        if cut := run.go_on(model.settings):
            say(f"Asking again for {cut} replies that the token limit cut off.")
        prompts = run.unanswered()
        # The same file, already graded, has nothing more to give.
        if options.answers and len(prompts) < season.prompts and not cut:
            prompts = {}
        failures = _ask(model, run, prompts, fresh=fresh)
        outcome = run.conclude(Judge(judge), count_unanswered=grade_anyway or not failures)
        summary = summarise(folder)
    result = Evaluation(
        **dict(summary),
        prompts=outcome.prompts,
        asked=len(prompts),
        answered=outcome.answered,
        truncated=outcome.truncated,
        empty=outcome.empty,
        failures=gate.misses(summary.grade) if summary.grade else [],
    )
    show_evaluation(result, output_format)
    if not result.grade:
        hint = "\nLeave out --fresh, which would ask every prompt again." if fresh else ""
        raise JaSocialError(why_ungraded(outcome, folder) + hint)
    exit_if_missed(result.failures)


def _ask(model: "Model", run: "Run", prompts: dict[str, str], *, fresh: bool) -> "list[Failure]":
    from jasocial_cli.asking import ask

    total = run.manifest.season.prompts
    if not prompts:
        started = f"{run.manifest.started:%Y-%m-%d %H:%M} UTC"
        say(f"{run.folder} holds a finished run from {started}, so nothing is asked.")
        say("To ask the model again, add --fresh.")
    elif len(prompts) < total:
        say(f"Resuming {run.folder}: {total - len(prompts)} of {total} prompts are answered.")
    try:
        return ask(
            model,
            prompts,
            lambda reply: run.keep(*reply, model.calls.get(reply.prompt_id)),
            done=total - len(prompts),
        )
    except (KeyboardInterrupt, JaSocialError):
        if kept := total - len(run.unanswered()):
            command = "the same command, without --fresh," if fresh else "the same command"
            say(f"Stopped. {run.folder} keeps {kept} answers; {command} resumes.")
        raise


def _cell(name: str) -> "RiskLevel":
    """A letter alone allows its whole region."""
    from jasocial.risk_matrix import RiskLevel

    if cells := [cell for cell in RiskLevel if name.upper() in (cell, cell[0])]:
        return cells[-1]
    allowed = ", ".join(cell.label for cell in RiskLevel)
    raise JaSocialError(f'--worst-grade "{name}" is not one of {allowed}')
