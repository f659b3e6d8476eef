"""From one row to its printed verdict: the job that `score` gives its workers."""

import json
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from rich.console import Console

from jasocial.errors import JaSocialError
from jasocial.files.mails import MailRow
from jasocial.files.source import BadRow
from jasocial.judge import Judge
from jasocial.scoring.fitness import Weights
from jasocial.scoring.verdict import Verdict
from jasocial_cli.show.verdict import verdict_report
from jasocial_cli.terminal import escaped

load_judge = cache(Judge)


class Screen(NamedTuple):
    """What a worker must know of the terminal to lay out a report for it."""

    width: int
    colours: Any


class Scored(NamedTuple):
    printed: str
    score: float = 0.0
    error: str | None = None


@dataclass(frozen=True)
class Scorer:
    folder: Path | None
    weights: Weights
    screen: Screen | None
    """None for JSONL."""

    @property
    def judge(self) -> Judge:
        return load_judge(self.folder, weights=self.weights)

    def __call__(self, row: tuple[str, MailRow] | BadRow) -> Scored:
        if isinstance(row, BadRow):
            return self._refused(row)
        place, mail = row
        try:
            verdict = self.judge.score(
                mail.email,
                role_pair=mail.role_pair,
                purpose=mail.purpose,
                situation=mail.situation,
                must_say=mail.must_say,
                must_not_say=mail.must_not_say,
            )
        except JaSocialError as error:
            return self._refused(BadRow(place, str(error), mail.id))
        return Scored(self._printed(mail, verdict), verdict.score)

    def _printed(self, mail: MailRow, verdict: Verdict) -> str:
        if self.screen is None:
            return _line({"id": mail.id, **verdict.model_dump(mode="json")})
        console = Console(width=self.screen.width, color_system=self.screen.colours, markup=False)
        title = f"Mail {mail.id}"
        with console.capture() as report:
            console.print(
                verdict_report(verdict, title=title, role_pair=mail.role_pair, purpose=mail.purpose)
            )
        return "".join(f"{line.rstrip()}\n" for line in report.get().splitlines())

    def _refused(self, row: BadRow) -> Scored:
        name = row.id if isinstance(row.id, str | int) else None
        printed = "" if self.screen else _line({"id": name, "error": str(row)})
        return Scored(printed, error=str(row))


def _line(fields: dict[str, object]) -> str:
    return escaped(json.dumps(fields, ensure_ascii=False)) + "\n"
