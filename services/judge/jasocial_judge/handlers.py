"""Judging outputs. A judge is never told which of them count."""

import asyncio
from collections import Counter
from collections.abc import Callable, Sequence
from functools import lru_cache, partial

from jasocial import Judge
from jasocial.grading.mark import Mark
from jasocial.scoring.verdict import Verdict
from jasocial_common.events import Event, LongOutputSubmitted, OutputSubmitted, VerdictIssued
from jasocial_common.intake import Publish
from jasocial_common.logs import log
from jasocial_common.outage import persist
from jasocial_judge.allowance import Allowance

# Many times an ordinary verdict. It bounds an event, and a report with six worked examples.
MAX_VERDICT_BYTES = 256 * 1024
# A forgotten session merely gets a new allowance.
REMEMBERED_SESSIONS = 4096


class Queues:
    """Each queue judges on a thread of its own, so that a long output shares the core with
    ordinary ones, and the event loop keeps sending Kafka its heartbeats."""

    def __init__(self, judge: Judge, publish: Publish) -> None:
        self._judge = judge
        self._publish = publish
        self._allowance = lru_cache(REMEMBERED_SESSIONS)(lambda session: Allowance())

    async def judge_outputs(self, events: Sequence[OutputSubmitted]) -> None:
        """Those of a session that has spent its allowance move to the queue for long ones."""
        await self._work(self._judge_or_move, events)

    async def judge_long_outputs(self, events: Sequence[LongOutputSubmitted]) -> None:
        await self._work(partial(issue_verdict, self._judge), events)

    def _judge_or_move(self, output: OutputSubmitted) -> Event:
        allowance = self._allowance(output.session)
        if allowance.is_spent:
            return LongOutputSubmitted(**dict(output))
        with allowance.charged():
            return issue_verdict(self._judge, output)

    async def _work(
        self, step: Callable[[OutputSubmitted], Event], events: Sequence[OutputSubmitted]
    ) -> None:
        own = [event for event in events if event.judge == self._judge.id]
        outcomes = await asyncio.to_thread(lambda: [step(output) for output in own])
        # Or each retry in an outage would judge the batch again.
        await persist(partial(self._publish, outcomes))
        judged = Counter(event.session for event in outcomes if isinstance(event, VerdictIssued))
        for session, count in judged.items():
            log.info("judged %d outputs", count, extra={"session": session})


def issue_verdict(judge: Judge, output: OutputSubmitted) -> VerdictIssued:
    verdict = judge.judge(output.text, output)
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
