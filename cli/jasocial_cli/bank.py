"""`jasocial bank`."""

from typing import Annotated

import typer

from jasocial.errors import JaSocialError
from jasocial_cli.options import BANK_HELP, Encoding
from jasocial_cli.terminal import complain

bank = typer.Typer(help="Work with your own scenarios.", no_args_is_help=True)


@bank.command()
def check(
    source: Annotated[str, typer.Argument(metavar="NAME|FILE", help=BANK_HELP)] = "paper",
    encoding: Encoding = "utf-8",
) -> None:
    """Report the cells that a bank fills, its duplicates and each bad row."""
    from jasocial.files.bank import check_bank
    from jasocial_cli.show.coverage import show_coverage

    result = check_bank(source, encoding=encoding)
    for row in result.bad_rows + result.duplicates:
        complain(str(row))
    show_coverage(result)
    if result.bad_rows or result.duplicates:
        raise JaSocialError("the bank can't be used until those rows are mended")
    if not result.scenarios:
        raise JaSocialError(f"{source} holds no scenarios")
