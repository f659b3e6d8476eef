"""Running the user's own platform until it is told to stop."""

import signal
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NoReturn

from jasocial.errors import JaSocialError
from jasocial_infra import local
from jasocial_infra.first import Wish, make_first_key, start_first_seasons
from jasocial_infra.platform import Platform
from jasocial_infra.ports import require_free
from jasocial_infra.supervisor import Supervisor

STOP_SIGNALS = (signal.SIGINT, signal.SIGTERM)
WATCH_SECONDS = 1.0


@contextmanager
def bring_up(
    *,
    judges: int,
    judge: Path | None,
    port: int,
    ui_port: int | None,
    first: Wish,
    tell: Callable[[str], None],
) -> Iterator[Platform]:
    """A platform on the data folder. Ctrl-C and SIGTERM raise KeyboardInterrupt, once."""
    for number in STOP_SIGNALS:
        signal.signal(number, _interrupt)
    with local.claim() as folder:
        # What can be refused at once comes before any download.
        first.plan(judge)
        require_free(port, "choose another with --port")
        if ui_port == port:
            raise JaSocialError(f"--port and --ui-port are both {port}")
        if ui_port:
            require_free(ui_port, "choose another with --ui-port")
        tell("Starting Kafka, MongoDB and the services.")
        with Platform(
            folder, judges=judges, judge=judge, port=port, ui=bool(ui_port), ui_port=ui_port
        ) as platform:
            start_first_seasons(platform.settings, first, tell)
            make_first_key(platform.settings)
            local.announce(platform.environment)
            yield platform


def supervise(platform: Platform, tell: Callable[[str], None]) -> NoReturn:
    """Start again whatever dies. One that can't start is an error."""
    supervisor = Supervisor(
        lambda dead: tell(f"{dead.name} stopped, so it is started again: see {dead.log}")
    )
    while True:
        time.sleep(WATCH_SECONDS)
        supervisor.look(platform.processes)


def _interrupt(*_: object) -> NoReturn:
    # make passes on a signal that its whole group got too, and that must not cut the stop short.
    for number in STOP_SIGNALS:
        signal.signal(number, signal.SIG_IGN)
    raise KeyboardInterrupt
