"""The seasons and the key that a local platform starts with."""

from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from jasocial.bank.scenario import Bank
from jasocial.bank.season import PUBLISHED_SECRET, RealCount, Season
from jasocial.card import judge_id
from jasocial_client.attempt import DEMO_SEASON
from jasocial_common.seasons import StoredSeason, list_seasons
from jasocial_common.settings import Settings
from jasocial_infra.local import keep_key
from jasocial_operator.keys import create_key, list_keys
from jasocial_operator.run import run
from jasocial_operator.seasons import carry_on_season, plan_season, start_season

BLIND = "blind"
FIRST_KEY = "first"
# With a published secret there is nothing to probe for, so no reason to ration sessions.
DEMO_QUOTA = 100_000


class Wish(NamedTuple):
    """What the first season is to be made from."""

    bank: Bank
    real_per_cell: RealCount
    dummy_per_cell: int | None
    stated: bool
    """Whether the operator asked for any of it."""

    def plan(self, judge: Path | None) -> Season:
        real, dummy = self.real_per_cell, self.dummy_per_cell
        return plan_season(self.bank, judge=judge, real_per_cell=real, dummy_per_cell=dummy)


def start_demo(settings: Settings) -> Season:
    """The season of `jasocial demo`. Starting it again changes nothing."""
    return run(
        settings,
        start_season,
        Bank.public(),
        judge=settings.judge,
        secret=PUBLISHED_SECRET,
        name=DEMO_SEASON,
        real_per_cell=1,
        dummy_per_cell=1,
        quota=DEMO_QUOTA,
    )


def start_first_seasons(settings: Settings, wish: Wish, tell: Callable[[str], None]) -> None:
    """Only a platform that has no season gets any: after that they are the operator's to open.

    An open demo follows the judge, since it holds nothing private and stands behind all others.
    """
    seasons = run(settings, list_seasons)
    if not seasons:
        start_demo(settings)
    for stored in seasons:
        if _is_demo(stored) and stored.open and stored.season.judge != judge_id(settings.judge):
            run(settings, carry_on_season, stored.season.id, judge=settings.judge)
    if all(map(_is_demo, seasons)):
        run(
            settings,
            start_season,
            wish.bank,
            judge=settings.judge,
            name=BLIND,
            real_per_cell=wish.real_per_cell,
            dummy_per_cell=wish.dummy_per_cell,
        )
    elif wish.stated and _shape(wish.plan(settings.judge)) not in [
        _shape(stored.season) for stored in seasons if stored.open
    ]:
        tell(
            "--bank, --real and --dummy shape a platform's first season, and this one has had "
            "it: start another with `jasocial admin season start`."
        )


def _is_demo(stored: StoredSeason) -> bool:
    return stored.name == DEMO_SEASON and stored.is_published


def _shape(season: Season) -> tuple[str, int, int]:
    return season.bank, season.real_per_cell, season.dummy_per_cell


def make_first_key(settings: Settings) -> None:
    """Only where there never was one, so that a restart does not undo a revocation."""
    if not run(settings, list_keys):
        keep_key(run(settings, create_key, FIRST_KEY))
