"""Someone's own scenarios."""

import hashlib
import unicodedata
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from pydantic import Field, field_validator

from jasocial.bank.cell import Part
from jasocial.bank.scenario import PUBLIC_NAMES, Bank, Scenario
from jasocial.errors import JaSocialError
from jasocial.files.rows import checked_rows, refuse_bad_rows
from jasocial.files.source import BadRow
from jasocial.situation.listed import clashes
from jasocial.tags import Side

# A bank is held whole, and copied into every run folder.
MAX_ROWS = 100_000
# The words of the paper, for cells that we keep as a flag or a count; and a table's version cell.
WORDS = {"内": True, "外": False, "個人": 1, "1": 1}


class ScenarioRow(Scenario):
    """A scenario as a person types it."""

    id: str = Field(default="", coerce_numbers_to_str=True)
    """Made from the situation when there is none."""

    @field_validator("version", "in_group", "senders", "recipients", mode="before")
    @classmethod
    def _from_words(cls, value: object) -> object:
        if not isinstance(value, str):
            return value
        word = unicodedata.normalize("NFKC", value).strip()
        return WORDS.get(word, word)

    def scenario(self) -> Scenario:
        name = self.id.strip() or hashlib.sha256(self.situation.encode()).hexdigest()[:12]
        stated = "in_group" in self.model_fields_set
        in_group = self.in_group if stated else self.role_pair.side is Side.INSIDE
        return Scenario(**dict(self) | {"id": name, "in_group": in_group})


class BankCheck(NamedTuple):
    """What a bank file holds."""

    scenarios: list[Scenario]
    bad_rows: list[BadRow]
    duplicates: list[BadRow]


def check_bank(source: Path | str, *, encoding: str = "utf-8") -> BankCheck:
    """What a file holds, or the public bank that a string names."""
    check = BankCheck([], [], [])
    first_at: dict[tuple[str, str], str] = {}
    for place, scenario in _scenarios(source, encoding):
        if isinstance(scenario, BadRow):
            check.bad_rows.append(scenario)
            continue
        if clash := next(clashes(scenario.must_say, scenario.must_not_say), None):
            cause = f'must_say "{clash[0]}" would disclose must_not_say "{clash[1]}"'
            check.bad_rows.append(BadRow(place, cause))
            continue
        # A prompt that differs only in spacing or width would be asked, and counted, twice.
        wording = "".join(unicodedata.normalize("NFKC", scenario.situation).split())
        keys = [("situation", wording), ("id", scenario.id)]
        if seen := next((key for key in keys if key in first_at), None):
            check.duplicates.append(BadRow(place, f"the same {seen[0]} as {first_at[seen]}"))
        else:
            first_at |= dict.fromkeys(keys, place)
            check.scenarios.append(scenario)
    return check


def _scenarios(source: Path | str, encoding: str) -> list[tuple[str, Scenario | BadRow]]:
    if isinstance(source, str) and source in PUBLIC_NAMES:
        return [(f"scenario {each.id}", each) for each in Bank.public(source).scenarios]
    path = Path(source)
    if isinstance(source, str) and source.isalpha() and not path.exists():
        raise JaSocialError(f'bank "{source}" is no file, and not one of {", ".join(PUBLIC_NAMES)}')
    rows = list(islice(checked_rows(ScenarioRow, path, encoding=encoding), MAX_ROWS + 1))
    if len(rows) > MAX_ROWS:
        raise JaSocialError(f"{path} is over the limit of {MAX_ROWS:,} rows")
    return [(place, row if isinstance(row, BadRow) else row.scenario()) for place, row in rows]


def read_bank(source: Path | str | None, *, encoding: str = "utf-8") -> Bank:
    """A bank from a file, the public one that a string names, or by default `paper`."""
    if source is None or source in PUBLIC_NAMES:
        return Bank.public(str(source or Part.PAPER))
    check = check_bank(source, encoding=encoding)
    refuse_bad_rows(Path(source), check.bad_rows + check.duplicates)
    if not check.scenarios:
        raise JaSocialError(f"{source} holds no scenarios")
    return Bank.of(check.scenarios)
