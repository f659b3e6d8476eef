"""The embedded season, whose secret is published."""

from pathlib import Path

from jasocial.bank.deal import Dealt, deal
from jasocial.bank.scenario import Bank
from jasocial.bank.season import PUBLISHED_SECRET, RealCount, Season, make_season
from jasocial.card import judge_id, read_card


def published_season(bank: Bank, judge: Path | None, real: RealCount, dummy: int | None) -> Season:
    card = read_card(judge)
    return make_season(
        bank,
        judge=judge_id(judge),
        false_alarms=card.false_alarms,
        labels=card.labels,
        real_per_cell=real,
        dummy_per_cell=dummy,
    )


def published_deck(season: Season, bank: Bank) -> list[Dealt]:
    """The same for every run, so that a run can be dealt again instead of being stored."""
    return deal(season, bank, secret=PUBLISHED_SECRET, session="embedded")
