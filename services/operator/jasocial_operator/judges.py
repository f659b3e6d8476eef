"""Open seasons whose judge is not running."""

from jasocial.bank.season import Season
from jasocial_common.cluster import absent_judges
from jasocial_common.mongo import Database
from jasocial_common.outage import is_outage
from jasocial_common.seasons import list_seasons
from jasocial_common.settings import Settings


async def stranded_seasons(db: Database, settings: Settings) -> list[Season]:
    """None is known to be while Kafka can't be asked: the seasons' list needs only MongoDB."""
    seasons = [stored.season for stored in await list_seasons(db, {"open": True})]
    if not seasons or settings.kafka_servers is None:
        return []
    try:
        absent = await absent_judges(settings, {season.judge for season in seasons})
    except Exception as error:
        if not is_outage(error):
            raise
        return []
    return [season for season in seasons if season.judge in absent]
