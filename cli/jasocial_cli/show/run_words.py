"""A run's settings, cost and gate in words, for the terminal and for Markdown alike."""

import json
from collections.abc import Iterator

from pydantic import JsonValue

from jasocial.embedded.regression import Regression, Written
from jasocial.embedded.summary import Evaluation
from jasocial.grading.comparison import Difference, Entry
from jasocial.grading.intervals import ALPHA
from jasocial.usage import Usage
from jasocial_cli.show.words import SEVERITIES, interval, percent

# Longer than any ordinary mail or prompt. A loop must not bury the rest of a report.
SHOWN_CHARACTERS = 1000


def clipped(text: str) -> str:
    rest = len(text) - SHOWN_CHARACTERS
    return f"{text[:SHOWN_CHARACTERS]}… ({rest:,} more characters)" if rest > 0 else text


def setting(value: JsonValue) -> str:
    if value is None:
        return "none"
    return clipped(value if isinstance(value, str) else json.dumps(value, ensure_ascii=False))


def place(entry: Entry) -> str:
    return f"{entry.rank}{'=' if entry.tied else ''}"


def p_value(p: float) -> str:
    return "p < 0.001" if p < 0.001 else f"p = {p:.3f}"


def tested(gap: Difference) -> str:
    return f"{'significant' if gap.significant else 'not significant'}, {p_value(gap.p)}"


def tokens(usage: Usage | None) -> str:
    if usage is None:
        return "not reported"
    counts = {
        "in": usage.prompt_tokens,
        "out": usage.completion_tokens,
        "of them reasoning": usage.reasoning_tokens or None,
    }
    return ", ".join(f"{n:,} {what}" for what, n in counts.items() if n is not None) or tokens(None)


def latency(usage: Usage | None) -> str:
    if usage is None:
        return "not measured"
    return f"median {usage.median_seconds:.2f} s, 95% within {usage.p95_seconds:.2f} s"


def figures(result: Regression) -> dict[str, list[str]]:
    """Each figure of the baseline, then of the run."""
    runs = result.baseline, result.run
    grades = [run.grade for run in runs if run.grade]
    rows = {
        "Ready to send [95%]": [percent(grade.ready_to_send) for grade in grades],
        "Fitness [95%]": [interval(grade.fitness) for grade in grades],
        "R-Map": [g.label + (" (provisional)" if g.provisional else "") for g in grades],
    }
    if any(run.usage for run in runs):
        rows["Tokens"] = [tokens(run.usage) for run in runs]
        rows["Latency"] = [latency(run.usage) for run in runs]
    return rows


def found(written: Written) -> list[str]:
    """Each distinct finding, with its words."""
    said = (f"{f.kind}: {f.text}" if f.text else str(f.kind) for f in written.findings)
    return list(dict.fromkeys(said))


def caveats(result: Evaluation) -> Iterator[str]:
    if result.sent and "temperature" not in result.sent:
        yield "No temperature was sent, so another run may get other answers."
    if result.truncated:
        yield (
            "A mail that was cut off is judged as it stands. With a higher --max-tokens, the same "
            "command asks again for just those."
        )
    if result.grade and result.answered < result.prompts:
        yield "An unanswered real prompt counts as a non-answer."
    if not result.asked:
        yield (
            "No model was asked: this is the result of answers that were stored earlier. If the "
            "model behind this name has changed, add --fresh."
        )


def answered(result: Evaluation) -> str:
    cut = f"{result.truncated} cut off by the token limit"
    return f"{result.answered} of {result.prompts} prompts answered: {result.empty} empty, {cut}."


def gate_verdict(result: Regression) -> str:
    if result.failures:
        return f"The gate fails: {'; '.join(result.failures)}."
    margin = f" by more than {result.margin:g}" if result.margin else ""
    return f"The gate passes: the run is not significantly worse{margin}."


def gate_reasons(result: Regression) -> Iterator[str]:
    gap = result.difference
    yield f"Fitness, run minus baseline: {interval(gap, '+')}, {tested(gap)}."
    # The same mails count at every severity up to their own, so only the gravest is told.
    for fall in {(fall.gained, fall.mended): fall for fall in result.falls}.values():
        chance = "more than chance" if fall.p < ALPHA else "within chance"
        yield (
            f"The R-Map fell at {SEVERITIES[fall.severity]} or worse: {fall.gained} more mails, "
            f"{fall.mended} mended; {chance}, {p_value(fall.p)}."
        )
    yield f"Of {gap.mails} prompts, {len(result.worse)} got worse and {result.better} got better."
