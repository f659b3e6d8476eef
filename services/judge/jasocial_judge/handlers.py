"""Judging outputs. A judge is never told which of them count."""

import asyncio
from collections import Counter
from collections.abc import Sequence
from concurrent.futures import Executor

from jasocial_common.events import OutputSubmitted, VerdictIssued
from jasocial_common.intake import Publish
from jasocial_common.logs import log

from jasocial import Judge
from jasocial.grading.mark import Mark
from jasocial.scoring.verdict import Verdict

# Many times an ordinary verdict. It bounds an event, and a report with six worked examples.
MAX_VERDICT_BYTES = 256 * 1024


async def judge_outputs(
    judge: Judge,
    worker: Executor,
    publish: Publish,
    events: Sequence[OutputSubmitted],
    *,
    turn: int,
) -> None:
    """After each `turn` outputs, whoever else waits for the worker goes first."""

    def issue(outputs: list[OutputSubmitted]) -> list[VerdictIssued]:
        return [issue_verdict(judge, output) for output in outputs]

    mine = [event for event in events if event.judge == judge.id]
    verdicts = []
    for start in range(0, len(mine), turn):
        # Off the event loop, which must keep sending Kafka its heartbeats.
        verdicts += await asyncio.wrap_future(worker.submit(issue, mine[start : start + turn]))
    await publish(verdicts)
    for session, count in Counter(event.session for event in mine).items():
        log.info("judged %d outputs", count, extra={"session": session})


def issue_verdict(judge: Judge, output: OutputSubmitted) -> VerdictIssued:
    verdict = judge.score(
        output.text, role_pair=output.role_pair, purpose=output.purpose, situation=output.situation
    )
    return VerdictIssued(
        session=output.session,
        prompt=output.prompt,
        judge=judge.id,
        mark=Mark.of(verdict),
        verdict=_abridged(verdict),
    )


def _abridged(verdict: Verdict) -> Verdict:
    """Drop what was set aside and then the mail's own words, as far as needed. Scores stay."""
    if _fits(verdict) or _fits(verdict := verdict.model_copy(update={"set_aside": []})):
        return verdict
    wordless = {"sentence": None, "text": "", "start": None, "end": None, "suggestion": ""}
    # The worst come first, and so are the ones left standing.
    kinds = {finding.kind: finding for finding in reversed(verdict.findings)}
    findings = sorted(kinds.values(), key=lambda finding: -finding.severity)
    return verdict.model_copy(
        update={
            "subject": "",
            "addressee": "",
            "signature": "",
            "sentences": [],
            "findings": [finding.model_copy(update=wordless) for finding in findings],
        }
    )


def _fits(verdict: Verdict) -> bool:
    return len(verdict.model_dump_json().encode()) <= MAX_VERDICT_BYTES
