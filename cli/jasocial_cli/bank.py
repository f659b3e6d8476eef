"""`jasocial bank`."""

from pathlib import Path
from typing import Annotated

import typer

from jasocial.errors import JaSocialError
from jasocial_cli.options import Encoding
from jasocial_cli.terminal import complain

bank = typer.Typer(help="Work with your own scenarios.", no_args_is_help=True)


@bank.command()
def check(
    file: Annotated[
        Path | None, typer.Argument(help="JSONL or CSV.", show_default="the public bank")
    ] = None,
    encoding: Encoding = "utf-8",
) -> None:
    """Report a bank's coverage of the 48 cells, its duplicates and each bad row."""
    from jasocial.bank.scenario import PUBLIC_BANK
    from jasocial.files.bank import check_bank
    from jasocial_cli.show.coverage import show_coverage

    result = check_bank(file or PUBLIC_BANK, encoding=encoding)
    for row in result.bad_rows + result.duplicates:
        complain(str(row))
    show_coverage(result)
    if result.bad_rows or result.duplicates:
        raise JaSocialError("the bank can't be used until those rows are mended")
    if not all(result.coverage.values()):
        raise JaSocialError("a season needs a scenario in every cell")
