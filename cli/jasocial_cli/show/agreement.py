"""A judge's agreement with someone's labels, for the terminal."""

from rich.table import Table

from jasocial_cli.terminal import literal, out
from jasocial_training.agreement import FIELDS, Item, by_tag, figures


def show_agreement(fields: dict[str, list[Item]]) -> None:
    """The disagreements come first, so that the totals stay on the screen."""
    table = Table("field", "mail", "text", "labelled", "judge", title="Disagreements")
    for name, items in fields.items():
        for item in items:
            if not item.agrees:
                labels = [", ".join(tags) or "none" for tags in (item.labelled, item.predicted)]
                table.add_row(name, literal(item.mail), literal(item.text), *labels)
    for column in table.columns:
        column.overflow = "fold"
    out.print(table if table.rows else "No disagreements.")
    totals = figures(fields)
    for name, items in fields.items():
        if counts := by_tag(items, FIELDS[name]):
            exact, f1 = totals[f"{name}_exact"], totals[f"{name}_macro_f1"]
            out.print(f"\n{name}: exact match {exact:.3f} on {len(items)}, macro-F1 {f1:.3f}")
            table = Table("tag", "labelled", "judge", "both", "F1")
            for tag, count in counts.items():
                label = f"{tag} {FIELDS[name](tag).ja}"
                table.add_row(label, *(str(n) for _, n in count), f"{count.f1:.3f}")
            out.print(table)
