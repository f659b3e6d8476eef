"""The work of `score`: from each row to its written verdict, over several processes."""

from collections import deque
from collections.abc import Iterable, Iterator, Mapping
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

from rich.console import Console

from jasocial.errors import JaSocialError
from jasocial.files.flat import VERDICT_COLUMNS, FlatRow, own_columns, verdict_columns, write_table
from jasocial.files.formats import Format
from jasocial.files.mails import MailRow, ReadMail
from jasocial.files.source import BadRow
from jasocial.judge import Judge
from jasocial.parallel import ordered_map
from jasocial.scoring.verdict import Verdict
from jasocial_cli import terminal
from jasocial_cli.destination import Output, opened
from jasocial_cli.show.verdict import verdict_report
from jasocial_cli.terminal import complain, json_line, say

COLUMNS = (*VERDICT_COLUMNS, "error")


class Screen(NamedTuple):
    """What a worker must know of the terminal to lay out a report for it."""

    width: int
    colours: Any


class Scored(NamedTuple):
    printed: str = ""
    columns: FlatRow = {}
    score: float = 0.0
    ready: bool = False
    error: str | None = None


@dataclass(frozen=True)
class Scorer:
    judge: Judge
    output: Output
    screen: Screen

    def __call__(self, row: tuple[str, MailRow | BadRow]) -> Scored:
        place, mail = row
        if isinstance(mail, BadRow):
            return self._refused(mail)
        try:
            verdict = self.judge.score(**mail.model_dump(exclude={"id"}))
        except JaSocialError as error:
            return self._refused(BadRow(place, str(error), mail.id))
        scored = Scored(score=verdict.score, ready=verdict.ready_to_send)
        if self.output.is_table:
            return scored._replace(columns=verdict_columns(verdict))
        return scored._replace(printed=self._printed(mail, verdict))

    def _printed(self, mail: MailRow, verdict: Verdict) -> str:
        if self.output is Output.JSONL:
            return json_line({"id": mail.id, **verdict.model_dump(mode="json")})
        console = Console(width=self.screen.width, color_system=self.screen.colours, markup=False)
        title = f"Mail {mail.id}"
        with console.capture() as report:
            console.print(
                verdict_report(verdict, title=title, role_pair=mail.role_pair, purpose=mail.purpose)
            )
        return "".join(f"{line.rstrip()}\n" for line in report.get().splitlines())

    def _refused(self, row: BadRow) -> Scored:
        name = row.id if isinstance(row.id, str | int) else None
        line = json_line({"id": name, "error": str(row)}) if self.output is Output.JSONL else ""
        return Scored(line, {"error": str(row)}, error=str(row))


def score_rows(
    scorer: Scorer, mails: Iterable[ReadMail], out: Path | None, *, workers: int
) -> None:
    """Write every row's result, and raise at the end if any row could not be judged."""
    # The workers need none of a row's own columns, which wait here for its result.
    waiting: deque[Mapping[str, object]] = deque()
    tally = _Tally()

    def jobs() -> Iterator[tuple[str, MailRow | BadRow]]:
        for row in mails:
            waiting.append(row.typed)
            yield row.place, row.mail

    with closing(ordered_map(scorer, jobs(), workers=workers)) as results, opened(out) as target:
        rows = ((waiting.popleft(), result) for result in tally.counting(results))
        if scorer.output.is_table:
            flat = (own_columns(typed, COLUMNS) | result.columns for typed, result in rows)
            write_table(target, Format(scorer.output), flat, last=COLUMNS)
        else:
            for _, result in rows:
                target.write(result.printed.encode(errors="backslashreplace"))
                target.flush()
    tally.sum_up(scorer, out)


@dataclass
class _Tally:
    judged: int = 0
    bad: int = 0
    ready: int = 0
    total: float = 0.0

    def counting(self, results: Iterable[Scored]) -> Iterator[Scored]:
        for result in results:
            yield result
            if result.error:
                self.bad += 1
                complain(result.error)
            else:
                self.judged += 1
                self.ready += result.ready
                self.total += result.score
        if not self.judged + self.bad:
            raise JaSocialError("the input holds no rows")

    def sum_up(self, scorer: Scorer, out: Path | None) -> None:
        summary = f"Judge {scorer.judge.id}"
        if self.judged > 1:
            mean = self.total / self.judged
            counts = f"{self.judged} mails, mean score {mean:.3f}, {self.ready} ready to send"
            summary = f"{counts}. {summary}"
        if out:
            say(f"Wrote {out}. {summary}")
        elif self.judged and scorer.output is Output.TEXT:
            terminal.out.print(summary, style="dim")
        if self.bad:
            raise JaSocialError(f"{self.bad} of {self.judged + self.bad} rows could not be judged")
