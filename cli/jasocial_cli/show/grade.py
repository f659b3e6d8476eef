"""One model's grade."""

from collections.abc import Mapping

from rich.table import Table
from rich.text import Text

from jasocial.grading.breakdown import Label, Subtotal
from jasocial.grading.grade import PROVISIONAL_BELOW, Grade
from jasocial.grading.intervals import Tally
from jasocial.tags import Layer
from jasocial_cli.show.rmap import counts, matrix
from jasocial_cli.show.words import both, graded_as, interval, out_of, percent, plain_table
from jasocial_cli.terminal import literal, out

PROVISIONAL = f"provisional 暫定: under {PROVISIONAL_BELOW} mails count"
BLIND = "The season is blind: these three rest on the real prompts, and are rounded to 0.01."
ALL_PROMPTS = "All that follows is over all {} prompts, dummies included, until it ends."
WITHHELD = "The other figures appear when it ends."


def show_rmap(grade: Grade, name: str) -> None:
    out.rule(literal(name, "bold"), align="left", style="dim")
    note = f" ({PROVISIONAL})" if grade.provisional else ""
    ready, blind = grade.ready_to_send, grade.over_all_prompts
    whole = out_of(ready) if blind is None else f"over {ready.mails}"
    out.print(Text.assemble("Ready to send  ", (percent(ready), "bold"), f", {whole} mails"))
    out.print(Text.assemble("R-Map          ", graded_as(grade.rmap.cell), note))
    out.print(f"Fitness        {interval(grade.fitness)}")
    if blind is not None:
        out.print(f"\n{BLIND}", ALL_PROMPTS.format(blind) if blind else WITHHELD, "", sep="\n")
    if blind == 0:
        return
    if grade.paper_score:
        out.print(f"Paper's score  {interval(grade.paper_score)}")
    if grade.rmap.excused:
        out.print(f"Excused        {grade.rmap.excused} of the mails, as possible false alarms")
    out.print("", matrix(grade.rmap), "", counts(grade.rmap, blind or grade.mails), "")


def show_grade(grade: Grade, name: str) -> None:
    show_rmap(grade, name)
    if grade.by_family:
        out.print(_tallies("Findings of 指摘の種類", grade.by_family), "")
    if grade.by_trap:
        out.print(_tallies("Fell into the trap 落とし穴", grade.by_trap), "")
    if len(grade.by_part) > 1:
        out.print(_subtotals("Bank 問題集", grade.by_part), "")
    if len(grade.by_side) > 1:
        out.print(_subtotals("Reader 内外関係", grade.by_side), "")
    table = plain_table("Fitness by 適応度の内訳", "Mean [95%]")
    for layer, estimate in grade.by_layer.items():
        table.add_row(both(Layer(layer)), interval(estimate))
    for group in (grade.by_role_pair.items(), grade.by_purpose.items()):
        table.add_section()
        for tag, estimate in group:
            table.add_row(both(tag), interval(estimate))
    if table.rows:
        out.print(table)
    out.print(f"\nSeason {grade.season}, judge {grade.judge}", style="dim")


def _tallies(title: str, tallies: Mapping[Label, Tally]) -> Table:
    table = plain_table(title, "Mails", "Share [95%]")
    for tag, tally in tallies.items():
        table.add_row(both(tag), out_of(tally), percent(tally))
    return table


def _subtotals(title: str, subtotals: Mapping[Label, Subtotal]) -> Table:
    table = plain_table(title, "Mails", "Ready to send [95%]", "Fitness [95%]")
    for tag, each in subtotals.items():
        ready = each.ready_to_send
        table.add_row(both(tag), str(ready.mails), percent(ready), interval(each.fitness))
    return table
