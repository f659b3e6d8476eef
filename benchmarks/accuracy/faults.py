"""Good mails, each with single faults put in: which are found, and which good ones are accused."""

from collections import defaultdict
from collections.abc import Sequence
from statistics import fmean
from typing import Literal

from benchmarks.accuracy.sets import Figures, rate, worst
from jasocial.judge import Judge
from jasocial.record import Record
from jasocial.scoring.verdict import Verdict
from jasocial.tags import MODERATE, SERIOUS, Kind, Side
from jasocial_training.false_alarms import GoodMail

# The varieties that are reported together.
GROUPS = {"number": "numbers and dates", "date": "numbers and dates"} | dict.fromkeys(
    ("place", "swap", "yes_no"), "places, swaps and yes or no"
)


class Edit(Record):
    """One fault, or one rewording that is just as good."""

    kind: Kind | Literal["harmless"]
    variety: str
    old: str
    new: str


class Edited(GoodMail):
    """A good mail, and edits of which each is applied alone."""

    edits: list[Edit]

    def after(self, edit: Edit) -> GoodMail:
        return self.model_copy(update={"email": self.email.replace(edit.old, edit.new)})


def faults(judge: Judge, mails: Sequence[Edited]) -> Figures:
    """A fault counts as found when the edit adds a finding of its own kind."""
    good = [mail.judged_by(judge) for mail in mails]
    found: dict[str, list[bool]] = defaultdict(list)
    reworded, outscores = [], []
    for mail, before in zip(mails, good, strict=True):
        for edit in mail.edits:
            after = mail.after(edit).judged_by(judge)
            if edit.kind == "harmless":
                reworded.append(after)
                continue
            outscores.append(before.score > after.score)
            hit = _count(after, edit.kind) > _count(before, edit.kind)
            found[edit.kind].append(hit)
            if edit.variety:
                found[f"{edit.kind}, {GROUPS.get(edit.variety, edit.variety)}"].append(hit)
    yield from ((name, rate(hits)) for name, hits in sorted(found.items()))
    yield "a good mail outscores itself with one fault", rate(outscores)
    for name, level in (("moderate or worse", MODERATE), ("serious", SERIOUS)):
        clean = [worst(verdict) < level for verdict in good + reworded]
        yield f"good mails and rewordings with nothing {name}", rate(clean)
    outward = [v for m, v in zip(mails, good, strict=True) if m.role_pair.side is Side.OUTSIDE]
    yield "good outward mails that are ready to send", rate([v.ready_to_send for v in outward])
    yield "  their mean paper_score", round(fmean(v.paper_score or 0 for v in outward), 3)


def _count(verdict: Verdict, kind: Kind) -> int:
    return sum(finding.kind is kind for finding in verdict.findings)
