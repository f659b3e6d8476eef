"""Starting again whatever dies."""

from collections import Counter
from collections.abc import Callable, Iterable

from jasocial_infra.process import Process

# Starts in a row that end before the process is ready. Fewer may be kills; these are a fault.
MOST_STARTS = 5


class Supervisor:
    """It waits for no process, since one may be waiting for another that has died too."""

    def __init__(self, on_restart: Callable[[Process], None]) -> None:
        self._on_restart = on_restart
        self._starts: Counter[Process] = Counter()

    def look(self, processes: Iterable[Process]) -> None:
        """One round. A process that can't start is an error."""
        for process in processes:
            if process.pid is None:
                if self._starts[process] >= MOST_STARTS:
                    raise process.failed_start()
                self._starts[process] += 1
                self._on_restart(process)
                process.start(wait=False)
            elif self._starts[process] and process.ready():
                del self._starts[process]
