"""`jasocial admin grade`."""

from typing import TYPE_CHECKING, Annotated

import typer

from jasocial_cli.admin.calling import AsJson, operate, show_rows
from jasocial_cli.admin.seasons import SeasonId
from jasocial_cli.terminal import say

if TYPE_CHECKING:
    from jasocial_common.results import Result

app = typer.Typer(help="Grades, with the names that the public never sees.", no_args_is_help=True)

Alias = Annotated[str, typer.Argument(help="A name on the leaderboard.")]
InSeason = Annotated[str | None, typer.Option(help="A season's id or name.", show_default="any")]


def _named(result: "Result") -> dict[str, object]:
    return {"alias": result.grade.alias, "model": result.model, "owner": result.owner}


def _row(result: "Result") -> dict[str, object]:
    return _named(result) | {
        "fitness": round(result.grade.fitness.mean, 3),
        "grade": result.grade.label,
        "attempts": result.attempts,
    }


@app.command("list")
def list_(season: SeasonId, as_json: AsJson = False) -> None:
    """Show a season's leaderboard with names."""
    from jasocial_operator.grades import named_results

    rows = [_row(result) for result in operate(named_results, season)]
    show_rows(rows, as_json=as_json, if_none="The season has no grades.")


@app.command()
def reveal(alias: Alias, season: InSeason = None, as_json: AsJson = False) -> None:
    """Say whose an alias is."""
    from jasocial_operator.grades import reveal

    rows = [
        _named(r) | {"season": r.grade.season, "session": r.session, "withdrawn": r.withdrawn}
        for r in operate(reveal, alias, season)
    ]
    show_rows(rows, as_json=as_json, if_none="")


@app.command()
def withdraw(alias: Alias, season: InSeason = None) -> None:
    """Take a grade off the public routes. The model's grade before it, if any, shows again."""
    from jasocial_operator.grades import withdraw

    result = operate(withdraw, alias, season)
    say(f"Withdrew {alias}: {result.model} of {result.owner}.")


@app.command()
def leaks(season: InSeason = None, as_json: AsJson = False) -> None:
    """List sessions that scored significantly higher on real prompts than on dummies."""
    from jasocial_operator.grades import flagged

    rows = [
        _named(r)
        | {"season": r.grade.season, "real": round(r.leak.real, 3), "dummy": round(r.leak.dummy, 3)}
        | {"p": float(f"{r.leak.p:.2g}")}
        for r in operate(flagged, season)
        if r.leak
    ]
    show_rows(rows, as_json=as_json, if_none="No session is flagged.")
