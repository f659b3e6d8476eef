"""The pages' tables, as CSV for Excel."""

import csv
import io
import unicodedata
from collections.abc import Callable, Iterable, Iterator, Sequence

from jasocial.grading.comparison import Comparison, Difference
from jasocial.grading.grade import Grade
from jasocial.grading.intervals import ALPHA
from jasocial.run import Judged
from jasocial_ui import figures
from jasocial_ui.board import Model
from jasocial_ui.duel import winner
from jasocial_ui.listing import SHOWN_DIGITS
from jasocial_ui.radar import CHARTS, axes
from jasocial_ui.summary import weakness
from jasocial_ui.words import Language

Row = Sequence[str | float | None]

FORMULA_STARTS = ("=", "+", "-", "@")
# Excel spills a longer cell into the next row, where its rest could start a formula.
# It counts an emoji twice, so this is half of its 32,767.
MOST_CELL_CHARACTERS = 16_000
DECIMALS = 4
SMALLEST = 10**-DECIMALS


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


def file_name(table: str, season: str) -> str:
    return f"jasocial-{season[:SHOWN_DIGITS]}-{table}.csv"


def _heads(language: Language, phrases: str) -> Row:
    return [language.say(phrase) for phrase in f"{phrases} based_on season".split()]


def _of_real(grade: Grade, language: Language) -> Row:
    """The last cells of a row of leading figures."""
    return language.say("real_rounded" if figures.is_blind(grade) else "real_prompts"), grade.season


def _of_breakdown(grade: Grade, language: Language) -> Row:
    """The last cells of any other row."""
    return language.say("all_prompts" if figures.is_blind(grade) else "real_prompts"), grade.season


def leaderboard(models: Iterable[Model], language: Language) -> Iterator[Row]:
    yield _heads(
        language,
        "rank model grade fitness low high mail_count attempts note weakness "
        "ready ready_low ready_high",
    )
    for model in models:
        entry, ready = model.entry, model.entry.ready_to_send
        notes = [language.say(note) for note in ("tied", "provisional") if getattr(entry, note)]
        yield (
            entry.rank, model.name, language.grade(entry.rmap.cell),
            entry.fitness.mean, entry.fitness.low, entry.fitness.high,
            entry.mails, model.attempts, ", ".join(notes), weakness(entry, language),
            ready.share, ready.low, ready.high, *_of_real(entry, language),
        )  # fmt: skip


def radar(models: Iterable[Model], language: Language) -> Iterator[Row]:
    yield _heads(language, "model chart axis value low high mail_count")
    for model in models:
        for chart in CHARTS:
            for tag, v in axes(model.entry, chart).items():
                yield (
                    model.name, language.say(chart), language.tag(tag),
                    v.mean, v.low, v.high, v.mails, *_of_breakdown(model.entry, language),
                )  # fmt: skip


def risks(grade: Grade, language: Language) -> Iterator[Row]:
    yield _heads(language, "kind severity mail_count share low high grade note")
    for risk in (*grade.rmap.severities, *grade.rmap.kinds):
        severity = language.say(f"severity_{risk.severity}")
        yield (
            language.fault(risk) if risk.kind else language.say("all"),
            severity if risk.kind else language.say("at_least", severity=severity),
            risk.count, risk.share, risk.low, risk.high, language.grade(risk.cell),
            language.say("explained") if risk.explained else "", *_of_breakdown(grade, language),
        )  # fmt: skip


def breakdown(grade: Grade, language: Language) -> Iterator[Row]:
    yield _heads(language, "chart axis mail_count out_of share low high")
    counts = (
        *(("families", tag, tally) for tag, tally in grade.by_family.items()),
        *(("sides", tag, each.ready_to_send) for tag, each in grade.by_side.items()),
        *(("bank_parts", tag, each.ready_to_send) for tag, each in grade.by_part.items()),
        *(("traps", tag, tally) for tag, tally in grade.by_trap.items()),
    )
    for table, tag, t in counts:
        yield (
            language.say(table), language.both(tag), t.count, t.mails, t.share, t.low, t.high,
            *_of_breakdown(grade, language),
        )  # fmt: skip


def heat_map(grade: Grade, language: Language) -> Iterator[Row]:
    last = _of_breakdown(grade, language)
    yield language.say("purpose"), *map(language.both, grade.by_cell), *_heads(language, "overall")
    for purpose, overall in grade.by_purpose.items():
        cells = (column.get(purpose) for column in grade.by_cell.values())
        yield language.both(purpose), *cells, overall.mean, *last
    means = (pair.mean for pair in grade.by_role_pair.values())
    yield language.say("overall"), *means, figures.overall_fitness(grade), *last


def rates(grade: Grade, language: Language) -> Iterator[Row]:
    yield _heads(language, "axis actual ideal")
    last = _of_breakdown(grade, language)
    if grade.actual and grade.ideal:
        for honorific, share in grade.actual.honorific_rates.items():
            yield language.both(honorific), share, grade.ideal.honorific_rates[honorific], *last
        for function, ideal in grade.ideal.occupancy.items():
            yield language.both(function), grade.actual.occupancy[function], ideal, *last


def of_a_model(grade: Grade) -> dict[str, Callable[[Grade, Language], Iterator[Row]]]:
    """The sections that its page has figures for, each with a template of its name."""
    sections = (
        (risks, grade.rmap.severities),
        (breakdown, grade.by_family),
        # A map of one cell would only repeat the fitness.
        (heat_map, sum(map(len, grade.by_cell.values())) > 1),
        (rates, grade.by_cell),
    )
    return {table.__name__: table for table, held in sections if held}


def differences(
    comparison: Comparison, first: Model, second: Model, language: Language
) -> Iterator[Row]:
    def row(name: str, gap: Difference, p: str | float, last: Row) -> Row:
        verdict = winner(gap, first, second, language)
        return first.name, second.name, name, gap.mean, gap.low, gap.high, p, verdict, *last

    yield _heads(language, "first second role_pair difference low high p_value verdict")
    overall = comparison.overall
    p = _band(overall.p) if figures.is_blind(comparison) else _p_value(overall.p)
    yield row(language.say("overall"), overall, p, _of_real(first.entry, language))
    for pair, gap in comparison.by_role_pair.items():
        yield row(language.both(pair), gap, _p_value(gap.p), _of_breakdown(first.entry, language))


def _p_value(p: float) -> str | float:
    return p if p >= SMALLEST else f"<{SMALLEST:.{DECIMALS}f}"


def _band(top: float) -> str:
    return f"<{top}" if top <= ALPHA else f">={ALPHA}"


def mails(judged: Iterable[Judged], season: str, language: Language) -> Iterator[Row]:
    heads = "fitness role_pair purpose kind note prompt mail season"
    yield [language.say(head) for head in heads.split()]
    for mail in judged:
        scenario = mail.scenario
        kinds = dict.fromkeys(language.tag(finding.kind) for finding in mail.verdict.findings)
        yield (
            mail.verdict.score, language.both(scenario.role_pair), language.both(scenario.purpose),
            ", ".join(kinds), "" if mail.real else language.say("dummy"),
            scenario.situation, mail.output, season,
        )  # fmt: skip
