"""Runs side by side."""

from itertools import pairwise

from rich.table import Table
from rich.text import Text

from jasocial.embedded.summary import Ranking
from jasocial.grading.comparison import Entry
from jasocial_cli.show.grade import PROVISIONAL, show_rmap
from jasocial_cli.show.run_words import place, setting, tested
from jasocial_cli.show.words import graded_as, interval, percent, plain_table
from jasocial_cli.terminal import literal, out

# Six models make 15 pairs. With more, each is compared with the next one only.
ALL_PAIRS_UP_TO = 6


def show_leaderboard(ranking: Ranking) -> None:
    """Each R-Map, then the ranking, which is thus what stays on the screen."""
    entries = ranking.leaderboard
    for entry in entries:
        show_rmap(entry, entry.alias)
    out.rule(Text("Leaderboard 順位表", "bold"), align="left", style="dim")
    out.print(_ranking(entries))
    if any(entry.tied for entry in entries):
        out.print("= can't be told apart from the best model of that rank", style="dim")
    if entries[0].provisional:
        out.print(f"Every grade is {PROVISIONAL}.", style="dim")
    if len(entries) > 1:
        out.print("", _differences(ranking))
    out.print(f"\nSeason {entries[0].season}, judge {entries[0].judge}", style="dim")
    if ranking.settings:
        out.print("", _settings(ranking))


def _settings(ranking: Ranking) -> Table:
    table = plain_table("Setting that differs", "Run", "Value")
    for name, values in ranking.settings.items():
        for run, value in values.items():
            table.add_row(literal(name), literal(run), literal(setting(value)))
    return table


def _ranking(entries: list[Entry]) -> Table:
    table = plain_table("#", "Model", "Ready to send\n[95%]", "Fitness 適応度\n[95%]", "R-Map")
    table.columns[2].no_wrap = table.columns[3].no_wrap = True
    for entry in entries:
        # An interval goes under its figure, to leave the names room in 80 columns.
        figures = percent(entry.ready_to_send), interval(entry.fitness)
        stacked = (figure.replace(" ", "\n", 1) for figure in figures)
        table.add_row(place(entry), literal(entry.alias), *stacked, graded_as(entry.rmap.cell))
    return table


def _differences(ranking: Ranking) -> Table:
    table = plain_table("Higher", "Lower", "Difference [95%]", "Paired t test")
    table.columns[2].no_wrap = True
    names = [entry.alias for entry in ranking.leaderboard]
    for pair in ranking.comparisons:
        if len(names) <= ALL_PAIRS_UP_TO or (pair.first, pair.second) in pairwise(names):
            verdict = tested(pair.overall).replace(", ", "\n")
            gap = interval(pair.overall, "+")
            table.add_row(literal(pair.first), literal(pair.second), gap, verdict)
    return table
