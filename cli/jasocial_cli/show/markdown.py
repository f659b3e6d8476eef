"""Results as GitHub's Markdown, in which users' text stays text."""

import re
import string
from collections.abc import Iterable, Iterator, Sequence

from jasocial.embedded.regression import Pair, Regression
from jasocial.embedded.summary import Evaluation, Ranking
from jasocial.grading.grade import Grade
from jasocial_cli.show import run_words
from jasocial_cli.show.grade import PROVISIONAL
from jasocial_cli.show.run_words import clipped, setting
from jasocial_cli.show.words import SEVERITIES, both, interval, percent
from jasocial_cli.terminal import escaped

# What ends a code span or a table's cell, in one renderer or another.
UNSAFE_IN_A_SPAN = re.compile(r"[`|\\<]")
ENTITIES = {ord(sign): f"&#{ord(sign)};" for sign in string.punctuation}
# GitHub refuses a comment of over 65,536 characters.
MOST_CHARACTERS = 60_000
GRADE_HEADERS = "Ready to send [95%]", "Fitness [95%]", "R-Map"


def code(text: str) -> str:
    """As code, since an escaped @name, #12 or address elsewhere would still be linked."""
    return "<br>".join(
        f"<code>{line.translate(ENTITIES)}</code>" if UNSAFE_IN_A_SPAN.search(line) else f"`{line}`"
        for line in filter(None, map(str.strip, escaped(text).split("\n")))
    )


def evaluation_markdown(result: Evaluation) -> str:
    blocks = [f"## JaSocial: {code(result.model)}"]
    if result.failures:
        blocks.append(f"**The gate fails: {'; '.join(result.failures)}.**")
    if grade := result.grade:
        blocks.append(_table(GRADE_HEADERS, [_graded(grade)]))
        if kinds := [
            (both(risk.kind), SEVERITIES[risk.severity], str(risk.count), percent(risk))
            for risk in grade.rmap.kinds
            if risk.kind
        ]:
            blocks.append(_table(("Finding", "Severity", "Mails", "Share [95%]"), kinds))
        blocks.append(_season(grade))
    else:
        blocks.append("**The run is incomplete, and has no grade.**")
    blocks += [run_words.answered(result), *run_words.caveats(result)]
    if usage := result.usage:
        blocks.append(f"Tokens: {run_words.tokens(usage)}. Latency: {run_words.latency(usage)}.")
    return "\n\n".join(blocks)


def ranking_markdown(result: Ranking) -> str:
    places = (
        (run_words.place(entry), code(entry.alias), *_graded(entry)) for entry in result.leaderboard
    )
    blocks = ["## JaSocial: leaderboard", _table(("#", "Model", *GRADE_HEADERS), places)]
    if gaps := [
        (code(c.first), code(c.second), interval(c.overall, "+"), run_words.tested(c.overall))
        for c in result.comparisons
    ]:
        blocks.append(_table(("Higher", "Lower", "Difference [95%]", "Paired t test"), gaps))
    if settings := [
        (code(name), code(run), code(setting(value)))
        for name, values in result.settings.items()
        for run, value in values.items()
    ]:
        blocks.append(_table(("Setting that differs", "Run", "Value"), settings))
    return "\n\n".join([*blocks, _season(result.leaderboard[0])])


def regression_markdown(result: Regression, shown: int) -> str:
    document = "\n\n".join(_regression_head(result))
    listed = 0
    for pair in result.worse[:shown]:
        if len(longer := f"{document}\n\n{_pair(pair)}") > MOST_CHARACTERS:
            break
        document, listed = longer, listed + 1
    if rest := len(result.worse) - listed:
        document += f"\n\n{rest} more got worse; `--format json` lists them all."
    return document


def _regression_head(result: Regression) -> Iterator[str]:
    yield f"## JaSocial: {code(result.run.model)} against its baseline"
    yield f"**{run_words.gate_verdict(result)}**"
    yield "\n".join(f"- {reason}" for reason in run_words.gate_reasons(result))
    rows: list[Sequence[str]] = [("Folder", code(result.baseline.folder), code(result.run.folder))]
    rows += [(code(name), *map(code, map(setting, v))) for name, v in result.settings.items()]
    rows += [(name, *cells) for name, cells in run_words.figures(result).items()]
    yield _table(("", "Baseline", "Run"), rows)
    if grown := [(both(g.kind), str(g.baseline), str(g.run)) for g in result.grown]:
        yield _table(("Mails with a finding that grew", "Baseline", "Run"), grown)
    if result.worse:
        yield "### Prompts that got worse"


def _pair(pair: Pair) -> str:
    sides = pair.baseline, pair.run
    mails = [code(clipped(side.mail)) for side in sides]
    findings = [code(clipped("\n".join(run_words.found(side)))) or "no finding" for side in sides]
    headers = f"Baseline {pair.baseline.score:.3f}", f"Run {pair.run.score:.3f}"
    title = f"#### {code(pair.id)} {pair.role_pair.ja}, {pair.purpose.ja}"
    return (
        f"{title}\n\nPrompt: {code(clipped(pair.prompt))}\n\n{_table(headers, [mails, findings])}"
    )


def _graded(grade: Grade) -> tuple[str, str, str]:
    return percent(grade.ready_to_send), interval(grade.fitness), grade.label


def _season(grade: Grade) -> str:
    note = f"; {PROVISIONAL}" if grade.provisional else ""
    return f"Season {code(grade.season)}, judge {code(grade.judge)}, {grade.mails} mails{note}."


def _table(headers: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    return "\n".join(f"| {' | '.join(row)} |" for row in (headers, ["---"] * len(headers), *rows))
