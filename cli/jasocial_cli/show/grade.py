"""One model's grade."""

from rich.text import Text

from jasocial.grading.grade import PROVISIONAL_BELOW, Grade
from jasocial_cli.show.rmap import counts, matrix
from jasocial_cli.show.words import LAYERS, both, graded_as, interval, plain_table
from jasocial_cli.terminal import literal, out

PROVISIONAL = f"provisional 暫定: under {PROVISIONAL_BELOW} mails count"


def show_rmap(grade: Grade, name: str) -> None:
    out.rule(literal(name, "bold"), align="left", style="dim")
    note = f" ({PROVISIONAL})" if grade.provisional else ""
    out.print(Text.assemble("R-Map    ", graded_as(grade.rmap.cell), note))
    out.print(f"Fitness  {interval(grade.fitness)} over {grade.mails} mails\n")
    out.print(matrix(grade.rmap), "", counts(grade.rmap, grade.mails), "")


def show_grade(grade: Grade, name: str) -> None:
    show_rmap(grade, name)
    table = plain_table("Fitness by 適応度の内訳", "Mean [95%]")
    for layer, estimate in grade.by_layer.items():
        table.add_row(f"{layer} {LAYERS[layer]}", interval(estimate))
    for group in (grade.by_role_pair.items(), grade.by_purpose.items()):
        table.add_section()
        for tag, estimate in group:
            table.add_row(both(tag), interval(estimate))
    out.print(table)
    out.print(f"\nSeason {grade.season}, judge {grade.judge}", style="dim")
