"""The blind deal: which scenarios count, and how a session sees them."""

from collections import defaultdict

from jasocial.bank.cell import Cell, Part
from jasocial.bank.scenario import Bank, Scenario
from jasocial.bank.season import Season, keyed
from jasocial.bank.traps import Trap
from jasocial.digest import ID_DIGITS
from jasocial.errors import JaSocialError
from jasocial.record import Record
from jasocial.tags import Purpose, RolePair

# Longer than other ids, since every session has hundreds of its own.
PROMPT_ID_DIGITS = 24


class Key(Record):
    """What only the dispenser and the aggregator may know of a prompt."""

    prompt_id: str
    """Opaque, and different in every session."""
    role_pair: RolePair
    """The scenario's role pair."""
    purpose: Purpose
    """The scenario's purpose."""
    real: bool
    """Whether it counts."""
    example: bool
    """Whether it is a dummy whose verdict goes back to the owner as a worked example."""
    slot: str
    """The same in every session, and unlinkable to the prompt: it lines up paired scores."""
    part: Part | None = None
    """The scenario's part, in a joined bank."""
    trap: Trap | None = None
    """The scenario's trap."""

    @property
    def cell(self) -> Cell:
        return Cell(role_pair=self.role_pair, purpose=self.purpose, part=self.part)


class Dealt(Record):
    """One prompt of a session's deck."""

    scenario: Scenario
    """What is asked. Its id is the bank's, so a participant gets the situation alone."""
    key: Key
    """Its secret side."""


def deal(season: Season, bank: Bank, *, secret: str, session: str) -> list[Dealt]:
    """A session's deck: the season's scenarios, in the session's own order and under its ids."""
    if bank.id != season.bank:
        raise JaSocialError(f"season {season.id} was made from bank {season.bank}, not {bank.id}")
    cells: dict[Cell, list[Scenario]] = defaultdict(list)
    for scenario in sorted(bank.scenarios, key=lambda s: keyed(secret, "pick", s.id)):
        cells[scenario.cell].append(scenario)
    size = season.real_per_cell + season.dummy_per_cell
    real = [s for cell in cells.values() for s in cell[: season.real_per_cell]]
    dummies = [s for cell in cells.values() for s in cell[season.real_per_cell : size]]
    # One worked example for each role pair: the last that the secret's order leaves standing.
    examples = {s.role_pair: s for s in sorted(dummies, key=lambda s: keyed(secret, "show", s.id))}
    cards = [
        Dealt(
            scenario=scenario,
            key=Key(
                prompt_id=keyed(secret, "prompt", session, scenario.id)[:PROMPT_ID_DIGITS],
                role_pair=scenario.role_pair,
                purpose=scenario.purpose,
                real=counts,
                example=examples.get(scenario.role_pair) is scenario,
                slot=keyed(secret, "slot", scenario.id)[:ID_DIGITS],
                part=scenario.bank_part,
                trap=scenario.trap,
            ),
        )
        for scenarios, counts in ((real, True), (dummies, False))
        for scenario in scenarios
    ]
    return sorted(cards, key=lambda card: card.key.prompt_id)
