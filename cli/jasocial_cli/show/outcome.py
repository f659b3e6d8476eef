"""How a run ended."""

from pathlib import Path

from jasocial.embedded.running import Outcome
from jasocial.errors import JaSocialError
from jasocial.grading.grade import COMPLETE_PERCENT, Grade, is_complete
from jasocial_cli.show.grade import show_grade
from jasocial_cli.terminal import literal, out


def show_outcome(outcome: Outcome, name: str, folder: Path) -> Grade:
    """Print the grade and what qualifies it, or raise the reason that there is none."""
    if outcome.graded:
        show_grade(outcome.graded.grade, name)
    cut = f"{outcome.truncated} cut off by the token limit"
    out.print(
        f"{outcome.answered} of {outcome.prompts} prompts answered: {outcome.empty} empty, {cut}."
    )
    if outcome.truncated:
        advice = "A truncated reply is judged as it stands; a higher --max-tokens may be fairer."
        out.print(advice, style="yellow")
    if not outcome.graded:
        raise JaSocialError(why_ungraded(outcome, folder))
    if outcome.answered < outcome.prompts:
        out.print("An unanswered real prompt counts as a non-answer.", style="yellow")
    out.print(literal(f"Run folder: {folder}"), soft_wrap=True)
    return outcome.graded.grade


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
