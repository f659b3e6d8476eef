"""JaSocial for Inspect: `inspect eval jasocial/mail --model ...`.

It lives in this package because Inspect names a task after the package that defines it.
"""

from pathlib import Path

from inspect_ai import Task, task
from inspect_ai.dataset import MemoryDataset, Sample
from inspect_ai.model import GenerateConfig, ModelOutput
from inspect_ai.scorer import (
    Metric,
    SampleScore,
    Score,
    Scorer,
    Target,
    Value,
    mean,
    metric,
    scorer,
    stderr,
)
from inspect_ai.solver import TaskState, generate

from jasocial.bank.season import REAL_PER_CELL, RealCount
from jasocial.embedded.cut_off import STARVED, starved
from jasocial.embedded.deck import published_deck, published_season
from jasocial.errors import JaSocialError
from jasocial.false_alarms import FalseAlarms
from jasocial.files.bank import read_bank
from jasocial.grading.rmap import Fault, map_risks
from jasocial.judge import Judge
from jasocial.risk_matrix import RMapRules
from jasocial.sampling import MAX_TOKENS, TEMPERATURE

# In each sample's metadata, since a metric sees only the samples that were scored.
DEALT = "jasocial_prompts"

# One filtered reply must not end a run, and a dead provider should. Inspect wants a float.
MOST_FAILED_SAMPLES = 16.0
CUT_OFF = ("max_tokens", "model_length")


@metric
def ready_to_send() -> Metric:
    """The share of mails with nothing moderate or worse."""

    def compute(scores: list[SampleScore]) -> Value:
        ready = sum((sample.score.metadata or {})["ready_to_send"] for sample in scores)
        return ready / max(1, len(scores))

    return compute


@metric
def truncated() -> Metric:
    """How many replies the token limit cut off."""

    def compute(scores: list[SampleScore]) -> Value:
        return sum((sample.score.metadata or {})["truncated"] for sample in scores)

    return compute


@metric
def rmap() -> Metric:
    """The R-Map grade in words, with its risk from 0 (C acceptable) to 6 (A3 unacceptable).

    With failed samples or `--limit` there is none: `incomplete` counts the prompts left out.
    """

    def compute(scores: list[SampleScore]) -> Value:
        noted = [sample.score.metadata or {} for sample in scores]
        if not noted:
            return {}
        dealt = (scores[0].sample_metadata or {}).get(DEALT, len(scores))
        if len(scores) < dealt:
            return {"incomplete": dealt - len(scores)}
        cell = map_risks(
            [list(map(Fault.model_validate, one["verdict"]["findings"])) for one in noted],
            false_alarms=FalseAlarms.model_validate(noted[0]["false_alarms"]),
            rules=RMapRules(),
        ).cell
        return {cell.label: cell.risk}

    return compute


def _require_answer(output: ModelOutput) -> None:
    """Fail the sample where the provider or the token limit, not the model, left no mail."""
    stop = output.stop_reason if output.choices and not output.error else "content_filter"
    # Inspect reports a reason that it doesn't know, such as Gemini's filters, as unknown.
    if stop == "content_filter" or (stop == "unknown" and starved(output.completion)):
        raise JaSocialError("the provider withheld the reply, so there is nothing to judge")
    if stop in CUT_OFF and starved(output.completion):
        raise JaSocialError(STARVED)


@scorer(metrics=[ready_to_send(), mean(), stderr(), truncated(), rmap()])
def fitness(judge: str | None = None) -> Scorer:
    """Judge a sample whose metadata has `role_pair`, and perhaps a scenario's other fields."""
    judging = Judge(judge)

    async def score(state: TaskState, target: Target) -> Score:
        _require_answer(state.output)
        verdict = judging.score(
            state.output.completion,
            role_pair=state.metadata.get("role_pair", ""),
            purpose=state.metadata.get("purpose"),
            situation=state.metadata.get("situation"),
            must_say=state.metadata.get("must_say", ()),
            must_not_say=state.metadata.get("must_not_say", ()),
        )
        return Score(
            value=verdict.score,
            explanation="\n".join(f"{f.kind}: {f.why_en}" for f in verdict.findings),
            metadata={
                "verdict": verdict.model_dump(mode="json"),
                "ready_to_send": verdict.ready_to_send,
                "truncated": state.output.stop_reason in CUT_OFF,
                "false_alarms": judging.card.false_alarms.model_dump(mode="json"),
            },
        )

    return score


@task
def mail(
    real: RealCount = REAL_PER_CELL,
    bank: str | None = None,
    encoding: str = "utf-8",
    judge: str | None = None,
) -> Task:
    """The prompts that count in `jasocial eval`. Dummies never do, so none is asked.

    `bank` is a file, or one of paper, business, hard and all. `real` is a number, or all.
    """
    if real != "all" and not isinstance(real, int):
        raise JaSocialError(f'real "{real}" is neither a whole number nor all')
    scenarios = read_bank(bank or None, encoding=encoding)
    season = published_season(scenarios, Path(judge) if judge else None, real, dummy=0)
    samples = [
        Sample(
            input=card.scenario.situation,
            id=card.scenario.id,
            metadata=card.scenario.model_dump(mode="json") | {DEALT: season.prompts},
        )
        for card in published_deck(season, scenarios)
    ]
    return Task(
        dataset=MemoryDataset(samples, name=f"jasocial-{season.bank}"),
        solver=generate(),
        fail_on_error=MOST_FAILED_SAMPLES,
        scorer=fitness(judge),
        config=GenerateConfig(temperature=TEMPERATURE, max_tokens=MAX_TOKENS),
        metadata={"judge": season.judge, "bank": season.bank},
    )
