"""The judge against second opinions, for the terminal."""

from collections.abc import Iterator

from rich.padding import Padding

from jasocial.grading.intervals import Estimate, Share
from jasocial.opinions.agreement import FEWEST_RANKED
from jasocial.opinions.panel import Audit, CorrectedShare, Disagreement, Panel
from jasocial_cli.show.run_words import clipped
from jasocial_cli.terminal import json_line, literal, out

TITLES = {"person": "People", "model": "Language models, not people"}
WOULD = {True: "would send", False: "would not send", None: "no majority on sending"}


def show_audit(audit: Audit, *, as_json: bool) -> None:
    """The disagreements come first, so that the figures stay on the screen."""
    if as_json:
        out.file.write(json_line(audit.model_dump(mode="json")))
        return
    for panel in audit.panels:
        if panel.disagreements:
            _line(f"{TITLES[panel.rater_kind]}: the worst disagreements\n", "bold")
        for one in panel.disagreements:
            _disagreement(one)
    for panel in audit.panels:
        raters = ", ".join(name or "unnamed" for name in panel.raters)
        _line(f"{TITLES[panel.rater_kind]}: {raters}. Mails rated: {panel.mails}", "bold")
        for line in _figures(panel):
            _line(f"  {line}")
        _line("")
    for note in audit.notes:
        _line(note)
    _line(f"Intervals are 95%. Judge {audit.judge}. Opinions never change a grade.", "dim")


def _line(text: str, style: str = "") -> None:
    out.print(literal(text, style), soft_wrap=True)


def _disagreement(one: Disagreement) -> None:
    found = ", ".join(one.findings) or "no finding"
    _line(f"Mail {one.mail}", "bold")
    _line(f"  Judge: {one.score:.2f}, {WOULD[one.ready_to_send]} ({found})")
    _line(f"  Raters: {one.rating:.3g}, {WOULD[one.sendable]}")
    for text, style in (
        *((c, "italic") for c in one.comments),
        (one.situation, "dim"),
        (one.text, ""),
    ):
        if text:
            out.print(Padding.indent(literal(clipped(text), style), 4))
    _line("")


def _figures(panel: Panel) -> Iterator[str]:
    if rho := panel.rank_agreement:
        yield f"Rank agreement with the score: {rho.mean:.2f} ({rho.low:.2f} to {rho.high:.2f})"
    else:
        yield f"Rank agreement needs {FEWEST_RANKED} mails, with ratings and scores that differ"
    if same := panel.ready_agreement:
        yield (
            f"Agreement on ready to send: {same.count} of {same.mails}, "
            f"{_percent(same.share, same)}, kappa {_figure(panel.ready_kappa)}"
        )
        yield (
            f"  only the judge would send {panel.only_judge_would_send}, only the raters "
            f"{panel.only_raters_would_send}; no majority on {panel.mails - same.mails}"
        )
    else:
        yield "Agreement on ready to send: no mail has a majority of raters"
    if panel.unsaid:
        taken = "give --sendable-from, as the scale is unknown"
        if panel.sendable_from is not None:
            taken = f"a rating from {panel.sendable_from:g} is taken as yes"
        yield f"  opinions that don't say whether to send: {panel.unsaid}; {taken}"
    if panel.shared_mails:
        yield (
            f"Raters with each other: alpha {_figure(panel.rating_alpha)} on ratings, "
            f"{_figure(panel.sendable_alpha)} on sending; mails shared: {panel.shared_mails}"
        )
    else:
        yield "Raters with each other: no mail has two raters"
    for run in panel.runs:
        yield from _shares(run)


def _shares(run: CorrectedShare) -> Iterator[str]:
    judge, raters = run.judge, run.raters
    yield f"Ready to send in {run.run}"
    yield f"  by the judge: {_percent(judge.share, judge)} of {judge.mails}"
    yield f"  as these raters would find it: {_percent(raters.mean, raters)}, from {raters.mails}"
    if run.passed_over:
        yield (
            f"  drawn but not rated: {run.passed_over}; "
            "the estimate holds only if they were left out by chance"
        )


def _percent(share: float, interval: Estimate | Share) -> str:
    return f"{share:.0%} ({interval.low:.0%} to {interval.high:.0%})"


def _figure(value: float | None) -> str:
    return "undefined" if value is None else f"{value:.2f}"
