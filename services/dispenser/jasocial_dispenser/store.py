"""A season's secret and bank, which no other service reads."""

from typing import NamedTuple

from jasocial.bank.scenario import Bank, Scenario
from jasocial.bank.season import Season
from jasocial.errors import JaSocialError
from jasocial_common.mongo import Database
from jasocial_common.seasons import find_season


class Stock(NamedTuple):
    """All that a deal is made from."""

    season: Season
    bank: Bank
    secret: str


async def load_stock(db: Database, season_id: str) -> Stock:
    season = (await find_season(db, season_id)).season
    hidden = await db.secrets.find_one({"_id": season.id})
    if hidden is None:
        raise JaSocialError(f"season {season.id} has lost its secret")
    documents = db.scenarios.find({"bank": season.bank})
    bank = Bank.of([Scenario.model_validate(document) async for document in documents])
    return Stock(season, bank, hidden["secret"])
