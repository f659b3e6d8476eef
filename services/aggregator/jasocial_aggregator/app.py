"""The aggregator, wired."""

from functools import partial

from jasocial_aggregator import store
from jasocial_aggregator.handlers import Collector
from jasocial_aggregator.leaderboard import rank_changed_seasons
from jasocial_aggregator.upgrade import upgrade_grades
from jasocial_common.bus import Bus
from jasocial_common.chore import Chore
from jasocial_common.events import DeadLetter, DeckKeyed, SessionClosed, VerdictIssued
from jasocial_common.mongo import connect
from jasocial_common.outage import persist
from jasocial_common.service import listen, service_app
from jasocial_common.settings import Settings

# A replica ranks its own grades at once. This picks up what a killed one left.
RANK_SECONDS = 2


async def serve(settings: Settings) -> None:
    with connect(settings) as db:
        ranking = Chore(partial(rank_changed_seasons, db), seconds=RANK_SECONDS)
        collector = Collector(db, ranking.wake)
        bus = Bus(settings, "aggregator")
        bus.subscribe(DeckKeyed, collector.keep_decks, batch=16)
        bus.subscribe(VerdictIssued, collector.keep_verdicts, batch=256)
        bus.subscribe(SessionClosed, collector.keep_closings, batch=16)
        bus.subscribe(DeadLetter, partial(store.save_dead_letters, db), batch=16)
        app = service_app(
            "aggregator",
            bus,
            ranking.run,
            partial(persist, partial(upgrade_grades, db)),
            prepare=partial(store.create_indexes, db),
            needs={"kafka": bus.ping, "mongodb": partial(db.command, "ping")},
        )
        await listen(app, settings)
