"""The pages' tables, as CSV for Excel."""

import csv
import io
import unicodedata
from collections.abc import Iterable, Iterator, Sequence

from jasocial.grading.comparison import Comparison
from jasocial.grading.grade import Grade
from jasocial.run import Judged
from jasocial_ui.board import Model
from jasocial_ui.radar import CHARTS, axes
from jasocial_ui.summary import weakness, winner
from jasocial_ui.words import Language

Row = Sequence[str | float | None]

FORMULA_STARTS = ("=", "+", "-", "@")
# Excel spills a longer cell into the next row, where its rest could start a formula.
# It counts an emoji twice, so this is half of its 32,767.
MOST_CELL_CHARACTERS = 16_000
DECIMALS = 4


def to_csv(rows: Iterable[Row]) -> bytes:
    """With a byte order mark, or Japanese Excel reads it as Shift_JIS."""
    text = io.StringIO()
    csv.writer(text, quoting=csv.QUOTE_NONNUMERIC).writerows(map(_cell, row) for row in rows)
    return text.getvalue().encode("utf-8-sig")


def _cell(value: str | float | None) -> str | float | None:
    if isinstance(value, float):
        return round(value, DECIMALS)
    if not isinstance(value, str):
        return value
    # Japanese Excel takes a full-width ＝ as a formula too.
    formula = unicodedata.normalize("NFKC", value).lstrip().startswith(FORMULA_STARTS)
    text = f"'{value}" if formula else value
    return text if len(text) <= MOST_CELL_CHARACTERS else f"{text[:MOST_CELL_CHARACTERS]}…"


def _heads(language: Language, phrases: str) -> Row:
    return [language.say(phrase) for phrase in phrases.split()]


def leaderboard(models: Iterable[Model], language: Language) -> Iterator[Row]:
    yield _heads(language, "rank model grade fitness low high mail_count attempts note weakness")
    for model in models:
        entry = model.entry
        notes = [language.say(note) for note in ("tied", "provisional") if getattr(entry, note)]
        yield (
            entry.rank, model.name, language.grade(entry.rmap.cell),
            entry.fitness.mean, entry.fitness.low, entry.fitness.high,
            entry.mails, model.attempts, ", ".join(notes), weakness(entry, language),
        )  # fmt: skip


def radar(models: Iterable[Model], language: Language) -> Iterator[Row]:
    yield _heads(language, "model chart axis fitness low high mail_count")
    for model in models:
        for chart in CHARTS:
            for name, _, v in axes(model.entry, chart, language):
                yield model.name, language.say(chart), name, v.mean, v.low, v.high, v.mails


def risks(grade: Grade, language: Language) -> Iterator[Row]:
    yield _heads(language, "kind severity mail_count share low high grade note")
    for risk in (*grade.rmap.severities, *grade.rmap.kinds):
        severity = language.say(f"severity_{risk.severity}")
        yield (
            language.fault(risk) if risk.kind else language.say("all"),
            severity if risk.kind else language.say("at_least", severity=severity),
            risk.count, risk.share, risk.low, risk.high, language.grade(risk.cell),
            language.say("explained") if risk.explained else "",
        )  # fmt: skip


def heat_map(grade: Grade, language: Language) -> Iterator[Row]:
    yield language.say("purpose"), *map(language.both, grade.by_cell)
    for purpose in grade.by_purpose:
        yield language.both(purpose), *(cells.get(purpose) for cells in grade.by_cell.values())


def rates(grade: Grade, language: Language) -> Iterator[Row]:
    yield _heads(language, "axis actual ideal")
    if grade.actual and grade.ideal:
        for honorific, share in grade.actual.honorific_rates.items():
            yield language.both(honorific), share, grade.ideal.honorific_rates[honorific]
        for function, ideal in grade.ideal.occupancy.items():
            yield language.both(function), grade.actual.occupancy[function], ideal


def differences(
    comparison: Comparison, first: Model, second: Model, language: Language
) -> Iterator[Row]:
    yield _heads(language, "first second role_pair difference low high p_value verdict")
    by_pair = [(language.both(pair), gap) for pair, gap in comparison.by_role_pair.items()]
    for name, gap in ((language.say("overall"), comparison.overall), *by_pair):
        verdict = winner(gap, first, second, language)
        yield first.name, second.name, name, gap.mean, gap.low, gap.high, gap.p, verdict


def mails(judged: Iterable[Judged], language: Language) -> Iterator[Row]:
    yield _heads(language, "fitness role_pair purpose kind note prompt mail")
    for mail in judged:
        scenario = mail.scenario
        kinds = dict.fromkeys(language.tag(finding.kind) for finding in mail.verdict.findings)
        yield (
            mail.verdict.score, language.both(scenario.role_pair), language.both(scenario.purpose),
            ", ".join(kinds), "" if mail.real else language.say("dummy"),
            scenario.situation, mail.output,
        )  # fmt: skip
