"""How a run ended."""

from pathlib import Path

from jasocial.embedded.running import Outcome
from jasocial.embedded.summary import Evaluation
from jasocial.grading.grade import COMPLETE_PERCENT, is_complete
from jasocial_cli.show import run_words
from jasocial_cli.show.grade import show_grade
from jasocial_cli.show.markdown import evaluation_markdown
from jasocial_cli.show.report_format import ReportFormat, emit
from jasocial_cli.terminal import literal, out


def show_evaluation(result: Evaluation, output_format: ReportFormat) -> None:
    """Print the grade, if there is one, and what qualifies it."""
    if output_format is ReportFormat.JSON:
        emit(result.model_dump_json(indent=2))
    elif output_format is ReportFormat.MARKDOWN:
        emit(evaluation_markdown(result))
    else:
        if result.grade:
            show_grade(result.grade, result.model)
        out.print(run_words.answered(result))
        if usage := result.usage:
            out.print(f"Tokens: {run_words.tokens(usage)}\nLatency: {run_words.latency(usage)}")
        for caveat in run_words.caveats(result):
            out.print(caveat, style="yellow")
        out.print(literal(f"Run folder: {result.folder}"), soft_wrap=True)


def why_ungraded(outcome: Outcome, folder: Path) -> str:
    state = f"{folder} is incomplete: {outcome.answered} of {outcome.prompts} prompts are answered"
    if is_complete(outcome.answered, outcome.prompts):
        return (
            f"{state}, and a failed request is not the model's answer.\nRun `jasocial eval` again "
            "to ask the rest, or add --grade-anyway to count them as non-answers."
        )
    return (
        f"{state}, and a grade needs {COMPLETE_PERCENT}%.\nRun `jasocial eval` again to ask the "
        "rest. An answers file needs the --bank, --real and --dummy of its `jasocial prompts`."
    )
