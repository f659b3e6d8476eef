"""A run beside its baseline, on the terminal."""

from rich.text import Text

from jasocial.embedded.regression import Pair, Regression, Written
from jasocial_cli.show import run_words
from jasocial_cli.show.run_words import clipped, setting
from jasocial_cli.show.words import both, plain_table
from jasocial_cli.terminal import literal, out


def show_regression(result: Regression, shown: int) -> None:
    """The mails, then the figures and the verdict, which are thus what stays on the screen."""
    for pair in result.worse[:shown]:
        _show_pair(pair)
    if len(result.worse) > shown:
        out.print(f"{len(result.worse) - shown} more got worse: see --show.\n", style="dim")
    out.rule(Text("Against the baseline", "bold"), align="left", style="dim")
    table = plain_table("", "Baseline", "Run")
    table.add_row("Folder", literal(result.baseline.folder), literal(result.run.folder))
    for name, values in result.settings.items():
        table.add_row(literal(name), *(literal(setting(value)) for value in values))
    for name, cells in run_words.figures(result).items():
        table.add_row(name, *map(literal, cells))
    out.print(table, "")
    if result.grown:
        table = plain_table("Mails with a finding that grew", "Baseline", "Run")
        for growth in result.grown:
            table.add_row(both(growth.kind), str(growth.baseline), str(growth.run))
        out.print(table, "")
    for reason in run_words.gate_reasons(result):
        out.print(reason)
    out.print(run_words.gate_verdict(result), style="bold green" if result.passed else "bold red")


def _show_pair(pair: Pair) -> None:
    out.rule(literal(f"{pair.id}: {pair.role_pair.ja}, {pair.purpose.ja}"), align="left")
    out.print(literal(clipped(pair.prompt), "dim"), "")
    table = plain_table(f"Baseline {pair.baseline.score:.3f}", f"Run {pair.run.score:.3f}")
    table.expand, table.padding = True, (0, 2)
    for column in table.columns:
        column.ratio = 1
    table.add_row(*(literal(clipped(side.mail)) for side in (pair.baseline, pair.run)))
    table.add_row(_findings(pair.baseline), _findings(pair.run))
    out.print(table, "")


def _findings(written: Written) -> Text:
    return literal(clipped("\n".join(run_words.found(written))), "yellow")
