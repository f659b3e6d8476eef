"""An operator's slips, made on small seasons beside the one that the teams are in."""

import shutil
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial
from typing import Concatenate

from jasocial.bank.scenario import Bank
from jasocial.card import CARD, SHIPPED
from jasocial.errors import JaSocialError
from jasocial_client.gateway import Gateway
from jasocial_common.mongo import Database
from jasocial_common.outage import persist
from jasocial_common.seasons import list_seasons
from jasocial_infra.platform import Platform
from jasocial_operator.regrade import regrade_season
from jasocial_operator.run import Options, Result, run
from jasocial_operator.seasons import end_season, purge_season, start_season

NAME = "side"


class Operator:
    """Each slip gives the promise that it broke, if any."""

    def __init__(self, platform: Platform, *, seasons: int) -> None:
        self._settings = platform.settings
        self._bank = Bank.of(Bank.public().scenarios[:2])
        # The shipped judge under another id.
        self._judge = shutil.copytree(SHIPPED, platform.folder / "other-judge")
        with (self._judge / CARD).open("a") as card:
            card.write("\n")
        self._finished = [self._start() for _ in range(seasons)]
        with Gateway(platform.url, platform.new_key("side")) as gateway:
            sessions = [gateway.open_session(m, s).id for s in self._finished for m in "ab"]
            for session in sessions:
                gateway.submit(session, {p.id: "承知しました。" for p in gateway.prompts(session)})
            for session in sessions:
                gateway.wait(session)
        for season in self._finished:
            self._run(end_season, season)

    def purge_in_regrade(self) -> str | None:
        season = self._finished.pop()

        def purge(done: int, total: int) -> None:
            self._run(purge_season, season)

        try:
            self._run(regrade_season, season, judge=self._judge, on_session=purge)
        except JaSocialError as error:
            if "was purged" not in str(error):
                return f"a regrade failed: {error}"
        published = any(s.regrade_of == season for s in self._run(list_seasons))
        return "a regrade that a purge cut short was published" if published else None

    def name_twice(self) -> str | None:
        """Each time, the seasons of the earlier rounds have the name too."""
        self._start(NAME)
        with suppress(JaSocialError):
            self._start(NAME)
        self._run(end_season, NAME)
        left = any(s.open and s.name == NAME for s in self._run(list_seasons))
        return "a season was still open after its name was ended" if left else None

    def _start(self, name: str = "") -> str:
        return self._run(start_season, self._bank, name=name, real_per_cell="all").id

    def _run(
        self,
        command: Callable[Concatenate[Database, Options], Awaitable[Result]],
        /,
        *args: Options.args,
        **kwargs: Options.kwargs,
    ) -> Result:
        """An operator would try again if MongoDB, just back on busy cores, were slow to answer."""

        async def once_connected(db: Database) -> Result:
            await persist(partial(db.command, "ping"))
            return await command(db, *args, **kwargs)

        return run(self._settings, once_connected)
