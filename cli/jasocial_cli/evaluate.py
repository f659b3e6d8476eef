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
from jasocial_cli.terminal import complain, say

if TYPE_CHECKING:
    from jasocial.risk_matrix import RiskLevel

# Apart from 1 (no grade) and 2 (usage), so that CI can tell a bad model from an outage.
GATE_MISSED = 3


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
) -> None:
    """Grade a model. Run the same command again to resume."""
    from jasocial.embedded.deck import published_season
    from jasocial.embedded.gate import Gate
    from jasocial.embedded.running import open_run
    from jasocial.files.bank import read_bank
    from jasocial.judge import Judge
    from jasocial.run import GRADE
    from jasocial_cli.asking import ask
    from jasocial_cli.show.outcome import show_outcome

    gate = Gate(fail_under, None if worst_grade is None else _cell(worst_grade))
    model = options.build(encoding)
    scenarios = read_bank(bank, encoding=encoding)
    season = published_season(scenarios, judge, real, dummy)
    folder = out or Path("runs", re.sub(r"[^\w.-]+", "-", model.name).strip(".-") or "model")
    # An answers file that fell short of a grade may have been completed since.
    redo = options.answers is not None and not (folder / GRADE).exists()
    with open_run(
        folder, season, scenarios, model=model.name, settings=model.settings, redo=redo
    ) as run:
        prompts = run.unanswered()
        if done := season.prompts - len(prompts):
            say(f"Resuming {folder}: {done} of {season.prompts} prompts are answered.")
            if options.answers:  # The same file, already graded, has nothing more to give.
                prompts = {}
        try:
            failures = ask(model, prompts, lambda reply: run.keep(*reply), done=done)
        except (KeyboardInterrupt, JaSocialError):
            if kept := season.prompts - len(run.unanswered()):
                say(f"Stopped. {folder} keeps {kept} answers; the same command resumes.")
            raise
        outcome = run.conclude(Judge(judge), count_unanswered=grade_anyway or not failures)
    if misses := gate.misses(show_outcome(outcome, model.name, folder)):
        complain("; ".join(misses))
        raise typer.Exit(GATE_MISSED)


def _cell(name: str) -> "RiskLevel":
    """A letter alone allows its whole region."""
    from jasocial.risk_matrix import RiskLevel

    if cells := [cell for cell in RiskLevel if name.upper() in (cell, cell[0])]:
        return cells[-1]
    allowed = ", ".join(cell.label for cell in RiskLevel)
    raise JaSocialError(f'--worst-grade "{name}" is not one of {allowed}')
