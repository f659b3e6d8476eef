"""How far one kind of rater agrees with the judge."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from statistics import fmean
from typing import Literal, NamedTuple

from jasocial.grading.intervals import Estimate, Tally, tally
from jasocial.opinions import agreement
from jasocial.opinions.opinion import Opinion, RaterKind
from jasocial.opinions.ratings import Rating
from jasocial.opinions.sample import BlindMail
from jasocial.record import Record
from jasocial.scoring.verdict import Verdict

# A screenful or two.
SHOWN_DISAGREEMENTS = 5
# Ranks closer than this share of the mails differ by little more than a five-point scale's ties.
FAR_APART = 0.5


class RatedMail(NamedTuple):
    """A mail with the opinions of one kind of rater."""

    name: str
    mail: BlindMail
    verdict: Verdict
    opinions: Sequence[Opinion | Rating]
    sendable_from: float | None
    """The least rating that means yes, where a rater did not say; None if the scale is unknown."""

    @property
    def ratings(self) -> list[float]:
        return self._by_rater(lambda opinion: opinion.rating)

    @property
    def votes(self) -> list[float]:
        """For each rater, 1 if they would send it."""
        return self._by_rater(self._vote)

    def _vote(self, opinion: Opinion | Rating) -> bool | None:
        if opinion.sendable is None and self.sendable_from is not None:
            return opinion.rating >= self.sendable_from
        return opinion.sendable

    def _by_rater(self, value: Callable[[Opinion | Rating], float | None]) -> list[float]:
        values = defaultdict(list)
        for opinion in self.opinions:
            if (said := value(opinion)) is not None:
                values[opinion.rater.casefold()].append(said)
        return [fmean(own) for own in values.values()]

    @property
    def majority(self) -> bool | None:
        """Whether most raters would send it; None if they are evenly split or silent."""
        lead = 2 * sum(self.votes) - len(self.votes)
        return lead > 0 if lead else None


class Disagreement(Record):
    """A mail on which the judge and the raters are far apart."""

    mail: str
    situation: str
    text: str
    score: float
    ready_to_send: bool
    findings: list[str]
    rating: float
    """The raters' mean."""
    sendable: bool | None
    """What most of them said."""
    comments: list[str]


class CorrectedShare(Record):
    """A run's ready-to-send share, by the judge and as the raters would find it."""

    run: str
    judge: Tally
    raters: Estimate
    passed_over: int
    """Mails without an opinion that come before the last rated one in the draw."""


class Panel(Record):
    """All people, or all models. The two are never averaged together."""

    rater_kind: RaterKind
    raters: list[str]
    mails: int
    rank_agreement: Estimate | None
    ready_agreement: Tally | None
    """Of the mails on which the raters have a majority, those where the judge says the same."""
    ready_kappa: float | None
    only_judge_would_send: int
    only_raters_would_send: int
    unsaid: int
    """Opinions that give a rating, but not whether the mail could be sent."""
    sendable_from: float | None
    """The least rating that was taken as yes for those."""
    shared_mails: int
    """Mails with more than one rater."""
    rating_alpha: float | None
    sendable_alpha: float | None
    disagreements: list[Disagreement]
    runs: list[CorrectedShare]


def panel(kind: RaterKind, rated: Sequence[RatedMail], runs: Sequence[CorrectedShare]) -> Panel:
    opinions = [opinion for mail in rated for opinion in mail.opinions]
    scores, ratings = [m.verdict.score for m in rated], [fmean(m.ratings) for m in rated]
    pairs = [(m.verdict.ready_to_send, said) for m in rated if (said := m.majority) is not None]
    return Panel(
        rater_kind=kind,
        raters=sorted({opinion.rater.casefold(): opinion.rater for opinion in opinions}.values()),
        mails=len(rated),
        rank_agreement=agreement.rank_agreement(scores, ratings),
        ready_agreement=tally(sum(a == b for a, b in pairs), len(pairs)) if pairs else None,
        ready_kappa=agreement.kappa(pairs),
        only_judge_would_send=pairs.count((True, False)),
        only_raters_would_send=pairs.count((False, True)),
        unsaid=sum(opinion.sendable is None for opinion in opinions),
        sendable_from=rated[0].sendable_from,
        shared_mails=sum(len(mail.ratings) > 1 for mail in rated),
        rating_alpha=agreement.alpha(mail.ratings for mail in rated),
        sendable_alpha=agreement.alpha(mail.votes for mail in rated),
        disagreements=_worst(rated, agreement.ranks(scores), agreement.ranks(ratings)),
        runs=list(runs),
    )


def _worst(
    rated: Sequence[RatedMail], by_score: Sequence[float], by_rating: Sequence[float]
) -> list[Disagreement]:
    """Those that only one side would send come first, then undecided ones ranked far apart.

    Where both sides say the same about sending, ranks differ by no more than taste.
    """
    apart = [
        (mail.majority is (not mail.verdict.ready_to_send), abs(a - b) / len(rated), mail)
        for mail, a, b in zip(rated, by_score, by_rating, strict=True)
        if mail.majority is not mail.verdict.ready_to_send
    ]
    apart.sort(key=lambda one: one[:2], reverse=True)
    worst = [mail for opposed, gap, mail in apart if opposed or gap >= FAR_APART]
    return [_disagreement(mail) for mail in worst[:SHOWN_DISAGREEMENTS]]


def _disagreement(rated: RatedMail) -> Disagreement:
    return Disagreement(
        mail=rated.name,
        situation=rated.mail.situation,
        text=rated.mail.text,
        score=rated.verdict.score,
        ready_to_send=rated.verdict.ready_to_send,
        findings=list(dict.fromkeys(finding.kind.value for finding in rated.verdict.findings)),
        rating=fmean(rated.ratings),
        sendable=rated.majority,
        comments=[
            f"{o.rater}: {o.comment}".removeprefix(": ") for o in rated.opinions if o.comment
        ],
    )


class Audit(Record):
    """The judge against second opinions."""

    version: Literal[1] = 1
    """The format's version."""
    judge: str
    panels: list[Panel]
    notes: list[str]
    """What was left out, and why."""
