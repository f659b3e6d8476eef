"""The `jasocial` command. A subcommand imports what is heavy inside its function."""

import io
import sys

import typer

from jasocial.errors import JaSocialError
from jasocial_cli.admin import admin
from jasocial_cli.audit import audit
from jasocial_cli.bank import bank
from jasocial_cli.compare import compare
from jasocial_cli.demo import demo
from jasocial_cli.evaluate import evaluate
from jasocial_cli.export import export
from jasocial_cli.prompts import prompts
from jasocial_cli.regrade import regrade
from jasocial_cli.report import report
from jasocial_cli.review import review
from jasocial_cli.rules import rules
from jasocial_cli.score import score
from jasocial_cli.serve import serve
from jasocial_cli.submit import submit
from jasocial_cli.terminal import complain
from jasocial_cli.train import train
from jasocial_cli.up import up
from jasocial_cli.view import view

app = typer.Typer(
    help="Measure whether a language model writes socially fitting Japanese e-mail.",
    no_args_is_help=True,
    add_completion=False,
    # A pretty traceback may print local variables, and one of those is an API key.
    pretty_exceptions_enable=False,
    rich_markup_mode="markdown",
)


app.command()(demo)
app.command()(score)
app.command()(rules)
app.command("eval")(evaluate)
app.command()(prompts)
app.command()(compare)
app.command()(regrade)
app.command()(export)
app.add_typer(bank, name="bank")
app.command()(train)
app.command()(review)
app.command()(audit)
app.command()(view)
app.command()(report)
app.command()(up)
app.command()(submit)
app.command()(serve)
app.add_typer(admin, name="admin")


def main() -> None:
    # Windows would write a pipe in its own code page, which lacks much of what models write.
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace")
    try:
        app(prog_name="jasocial")
    except (JaSocialError, OSError) as error:
        complain(str(error))
        sys.exit(1)
