"""`jasocial compare`."""

from collections import Counter
from pathlib import Path
from typing import Annotated

import typer


def compare(
    runs: Annotated[list[Path], typer.Argument(help="Run folders, or folders that hold them.")],
) -> None:
    """Print the leaderboard of some runs, and say which differences are significant."""
    from jasocial.run import find_runs, read_grade, read_manifest
    from jasocial_cli.show.leaderboard import show_leaderboard

    models = {folder: read_manifest(folder).model for folder in find_runs(runs)}
    times = Counter(models.values())
    show_leaderboard(
        {
            model if times[model] == 1 else f"{model} ({folder})": read_grade(folder)
            for folder, model in models.items()
        }
    )
