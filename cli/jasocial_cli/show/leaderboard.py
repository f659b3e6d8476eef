"""Runs side by side."""

from collections.abc import Mapping
from itertools import combinations, pairwise

from pydantic import JsonValue
from rich.table import Table
from rich.text import Text

from jasocial.embedded.summary import renamed
from jasocial.grading.comparison import Entry, compare, rank
from jasocial.grading.grade import Graded
from jasocial_cli.show.grade import PROVISIONAL, show_rmap
from jasocial_cli.show.run_words import p_value, setting
from jasocial_cli.show.words import graded_as, interval, percent, plain_table
from jasocial_cli.terminal import literal, out

# Six models make 15 pairs. With more, each is compared with the next one only.
ALL_PAIRS_UP_TO = 6


def show_leaderboard(named: Mapping[str, Graded]) -> None:
    """Each R-Map, then the ranking, which is thus what stays on the screen."""
    results = {name: renamed(graded, name) for name, graded in named.items()}
    entries = rank(results.values())
    for entry in entries:
        show_rmap(entry, entry.alias)
    out.rule(Text("Leaderboard 順位表", "bold"), align="left", style="dim")
    out.print(_ranking(entries))
    if any(entry.tied for entry in entries):
        out.print("= can't be told apart from the best model of that rank", style="dim")
    if entries[0].provisional:
        out.print(f"Every grade is {PROVISIONAL}.", style="dim")
    if len(entries) > 1:
        out.print("", _differences([results[entry.alias] for entry in entries]))
    out.print(f"\nSeason {entries[0].season}, judge {entries[0].judge}", style="dim")


def show_settings(differing: Mapping[str, Mapping[str, JsonValue]]) -> None:
    table = plain_table("Setting that differs", "Run", "Value")
    for name, values in differing.items():
        for run, value in values.items():
            table.add_row(literal(name), literal(run), literal(setting(value)))
    if differing:
        out.print("", table)


def _ranking(entries: list[Entry]) -> Table:
    table = plain_table("#", "Model", "Ready to send\n[95%]", "Fitness 適応度\n[95%]", "R-Map")
    table.columns[2].no_wrap = table.columns[3].no_wrap = True
    for entry in entries:
        place = f"{entry.rank}{'=' if entry.tied else ''}"
        # An interval goes under its figure, to leave the names room in 80 columns.
        figures = percent(entry.ready_to_send), interval(entry.fitness)
        stacked = (figure.replace(" ", "\n", 1) for figure in figures)
        table.add_row(place, literal(entry.alias), *stacked, graded_as(entry.rmap.cell))
    return table


def _differences(ordered: list[Graded]) -> Table:
    table = plain_table("Higher", "Lower", "Difference [95%]", "Paired t test")
    table.columns[2].no_wrap = True
    pairs = combinations(ordered, 2) if len(ordered) <= ALL_PAIRS_UP_TO else pairwise(ordered)
    for first, second in pairs:
        comparison = compare(first, second)
        gap = comparison.overall
        verdict = "significant" if gap.significant else "not significant"
        table.add_row(
            literal(comparison.first),
            literal(comparison.second),
            interval(gap, "+"),
            f"{verdict}\n{p_value(gap.p)}",
        )
    return table
