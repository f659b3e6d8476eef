"""Grades before and after a regrade."""

from collections.abc import Sequence

from jasocial.grading.grade import Grade
from jasocial_cli.show.words import graded_as, plain_table
from jasocial_cli.terminal import literal, out


def show_changes(changes: Sequence[tuple[str, Grade | None, Grade]]) -> None:
    table = plain_table("Model", "", "Judge", "Ready", "Fitness", "R-Map")
    for model, before, after in changes:
        for when, grade in (("before", before), ("now", after)):
            if grade:
                ready, fitness = f"{grade.ready_to_send.share:.1%}", f"{grade.fitness.mean:.3f}"
                table.add_row(
                    literal(model), when, grade.judge, ready, fitness, graded_as(grade.rmap.cell)
                )
    if changes:
        out.print(table)
