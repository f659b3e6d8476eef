"""The cells that a bank fills."""

from collections import Counter

from rich.text import Text

from jasocial.bank.scenario import Bank
from jasocial.files.bank import BankCheck
from jasocial.tags import Purpose, RolePair
from jasocial_cli.show.words import both, plain_table
from jasocial_cli.terminal import out


def show_coverage(check: BankCheck) -> None:
    """The role pairs and purposes that it has. An empty cell among them is no fault."""
    held = Counter((scenario.role_pair, scenario.purpose) for scenario in check.scenarios)
    pairs = [pair for pair in RolePair if any(held[pair, purpose] for purpose in Purpose)]
    purposes = [purpose for purpose in Purpose if any(held[pair, purpose] for pair in pairs)]
    # Role pairs in two languages don't fit across a terminal, so they are numbered.
    table = plain_table("Purpose", *(f"({number})" for number, _ in enumerate(pairs, 1)))
    for purpose in purposes:
        counts = (held[pair, purpose] for pair in pairs)
        table.add_row(both(purpose), *(Text(f"{n:3}", "" if n else "dim") for n in counts))
    if held:
        out.print(table, "")
    for number, pair in enumerate(pairs, 1):
        out.print(f"({number}) {both(pair)}", style="dim")
    cells = Counter(scenario.cell for scenario in check.scenarios)
    out.print(
        f"\nScenarios: {len(check.scenarios)}. Cells: {len(cells)}. "
        f"Duplicates: {len(check.duplicates)}. Bad rows: {len(check.bad_rows)}."
    )
    if empty := len(pairs) * len(purposes) - len(held):
        out.print(f"Empty cells, which a season leaves out: {empty}.")
    if cells and not (check.bad_rows or check.duplicates):
        out.print(
            f"Bank {Bank.of(check.scenarios).id}: --real and --dummy may add up to "
            f"{min(cells.values())}, and --real all takes every scenario."
        )
