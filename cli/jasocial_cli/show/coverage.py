"""How a bank covers the 48 cells."""

from rich.text import Text

from jasocial.bank.scenario import Bank
from jasocial.files.bank import BankCheck
from jasocial.tags import Purpose, RolePair
from jasocial_cli.show.words import both, plain_table
from jasocial_cli.terminal import out


def show_coverage(check: BankCheck) -> None:
    coverage = check.coverage
    # Six role pairs in two languages don't fit across a terminal, so they are numbered.
    table = plain_table("Purpose", *(f"({number})" for number, _ in enumerate(RolePair, 1)))
    for purpose in Purpose:
        held = (coverage[pair, purpose] for pair in RolePair)
        table.add_row(both(purpose), *(Text(f"{n:3}", "" if n else "bold red") for n in held))
    out.print(table, "")
    for number, pair in enumerate(RolePair, 1):
        out.print(f"({number}) {both(pair)}", style="dim")
    out.print(
        f"\n{len(check.scenarios)} scenarios cover {sum(map(bool, coverage.values()))} of "
        f"{len(coverage)} cells. Duplicates: {len(check.duplicates)}. "
        f"Bad rows: {len(check.bad_rows)}."
    )
    if (least := min(coverage.values())) and not (check.bad_rows or check.duplicates):
        out.print(f"Bank {Bank.of(check.scenarios).id}: --real and --dummy may add up to {least}.")
