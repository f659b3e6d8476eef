"""Asking a model, with progress on the terminal."""

from collections import Counter
from collections.abc import Callable, Mapping

from rich.progress import BarColumn, MofNCompleteColumn, Progress, TextColumn, TimeRemainingColumn

from jasocial_cli.terminal import err, say
from jasocial_client.models.model import Failure, Model, Reply

# Without a terminal there is no bar, so a log gets this many lines instead.
LOGGED_STEPS = 10
SHOWN_CAUSES = 3


def ask(
    model: Model, prompts: Mapping[str, str], keep: Callable[[Reply], object], *, done: int = 0
) -> list[Failure]:
    """Hand each reply to `keep` as it comes. `done` prompts were answered earlier."""
    total, truncated, failures = done + len(prompts), 0, []
    columns = TextColumn("Asking"), BarColumn(), MofNCompleteColumn(), TimeRemainingColumn()
    with Progress(*columns, console=err, transient=True, disable=not err.is_terminal) as progress:
        bar = progress.add_task("", total=total, completed=done)
        for count, outcome in enumerate(model.answer(prompts), done + 1):
            if isinstance(outcome, Failure):
                failures.append(outcome)
            else:
                keep(outcome)
                truncated += outcome.truncated
            progress.advance(bar)
            if not err.is_terminal and count * LOGGED_STEPS % total < LOGGED_STEPS:
                say(f"Asked {count} of {total}")
    if truncated:
        say(f"{truncated} of the replies reached the token limit")
    for cause, count in Counter(failure.cause for failure in failures).most_common(SHOWN_CAUSES):
        say(f"{count} of the requests failed: {cause}")
    return failures
