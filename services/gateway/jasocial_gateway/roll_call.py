"""Which judges are running, as Kafka's consumer groups show it."""

from jasocial_common import cluster
from jasocial_common.events import OutputSubmitted
from jasocial_common.mongo import Database
from jasocial_common.outage import is_outage
from jasocial_common.settings import Settings


class RollCall:
    """The last answer, so that no request waits for Kafka."""

    def __init__(self, settings: Settings, db: Database) -> None:
        self._settings = settings
        self._db = db
        self.kafka_down = False
        self.absent: set[str] = set()

    async def take(self) -> None:
        groups = {
            cluster.group(self._settings, cluster.judges(judge), OutputSubmitted): judge
            for judge in await self._db.seasons.distinct("season.judge")
        }
        try:
            attended = await cluster.attended(self._settings, groups)
        except Exception as error:
            if not is_outage(error):
                raise
            self.kafka_down = True
        else:
            self.kafka_down = False
            self.absent = {judge for group, judge in groups.items() if group not in attended}
