"""The seasons and the key that a local platform starts with."""

from jasocial.bank.scenario import Bank
from jasocial.bank.season import PUBLISHED_SECRET, Season
from jasocial_client.attempt import DEMO_SEASON
from jasocial_common.seasons import list_seasons
from jasocial_common.settings import Settings
from jasocial_infra.local import keep_key
from jasocial_operator.keys import create_key, list_keys
from jasocial_operator.run import run
from jasocial_operator.seasons import start_season

BLIND = "blind"
FIRST_KEY = "first"
# With a published secret there is nothing to probe for, so no reason to ration sessions.
DEMO_QUOTA = 100_000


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


def start_first_seasons(settings: Settings) -> None:
    """A demo season for this judge and, unless it ever had another, a blind one."""
    demo = start_demo(settings)
    if not any(
        stored.season.judge == demo.judge and stored.name != DEMO_SEASON and not stored.regrade_of
        for stored in run(settings, list_seasons)
    ):
        run(settings, start_season, Bank.public(), judge=settings.judge, name=BLIND)


def make_first_key(settings: Settings) -> None:
    """Only where there never was one, so that a restart does not undo a revocation."""
    if not run(settings, list_keys):
        keep_key(run(settings, create_key, FIRST_KEY))
