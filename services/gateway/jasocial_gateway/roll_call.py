"""Which judges are running, as Kafka's consumer groups show it."""

from jasocial_common import cluster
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
        judges = await self._db.seasons.distinct("season.judge")
        try:
            self.absent = await cluster.absent_judges(self._settings, judges)
        except Exception as error:
            if not is_outage(error):
                raise
            self.kafka_down = True
        else:
            self.kafka_down = False

    def missing(self, judge: str) -> str | None:
        """What to tell of a judge that is not running."""
        if judge not in self.absent:
            return None
        return f"judge {judge} is not running; outputs are kept until it is"
