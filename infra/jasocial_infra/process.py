"""One child process that can be started, stopped, killed and started again."""

import os
import subprocess
import time
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Self

from jasocial.errors import JaSocialError

# A cold JVM on two busy cores takes a good part of this.
START_SECONDS = 180
STOP_SECONDS = 30
POLL_SECONDS = 0.2
# Characters of a log's last line: a sentence, not one of mongod's whole records.
SHOWN = 300
# Waits on a pipe that only this program holds, so even its SIGKILL leaves no child behind.
GUARD = 'read -r _; kill -9 "$0"'


class Process:
    """A server or a service. As a context manager it is ready inside, and stopped after."""

    def __init__(
        self,
        name: str,
        command: Sequence[str | Path],
        *,
        log: Path,
        ready: Callable[[], bool],
        environment: Mapping[str, str] | None = None,
        folder: Path | None = None,
    ) -> None:
        self.name = name
        self.command = command
        self.log = log
        self.ready = ready
        self.environment = environment or {}
        self.folder = folder
        self._child: subprocess.Popen[bytes] | None = None
        self._guard: subprocess.Popen[bytes] | None = None

    @property
    def pid(self) -> int | None:
        """None unless it is running."""
        return self._child.pid if self._child and self._child.poll() is None else None

    def start(self, *, wait: bool = True) -> None:
        """Start it, unless it is running."""
        if self.pid is None:
            self._dismiss_guard()
            self.log.parent.mkdir(parents=True, exist_ok=True)
            # Sessions of their own keep Ctrl-C from the children, which must stop in order.
            with self.log.open("ab") as log:
                self._child = subprocess.Popen(
                    self.command,
                    cwd=self.folder,
                    stdin=subprocess.DEVNULL,
                    stdout=log,
                    stderr=log,
                    env={**os.environ, **self.environment},
                    start_new_session=True,
                )
            self._guard = subprocess.Popen(
                ["/bin/sh", "-c", GUARD, str(self._child.pid)],
                stdin=subprocess.PIPE,
                stderr=subprocess.DEVNULL,
                start_new_session=True,
            )
        if wait:
            self.wait_ready()

    def wait_ready(self) -> None:
        deadline = time.monotonic() + START_SECONDS
        while not self.ready():
            if self.pid is None:
                self._dismiss_guard()
                raise self.failed_start()
            if time.monotonic() > deadline:
                raise JaSocialError(
                    f"{self.name} is not ready after {START_SECONDS} s: see {self.log}"
                )
            time.sleep(POLL_SECONDS)

    def failed_start(self) -> JaSocialError:
        return JaSocialError(
            f"{self.name} stopped while starting, and {self.log} ends: {self._last_words()}"
        )

    def stop(self) -> None:
        """SIGTERM, and SIGKILL if that is not enough."""
        try:
            if self._child:
                self._child.terminate()
                self._child.wait(STOP_SECONDS)
        except subprocess.TimeoutExpired:
            pass
        finally:
            self.kill()

    def kill(self) -> None:
        """SIGKILL: a crash."""
        if self._child:
            self._child.kill()
            self._child.wait()
        self._dismiss_guard()

    def _last_words(self) -> str:
        """The log's last line, bar the indented frames of a stack trace."""
        lines = self.log.read_text(errors="replace").splitlines()
        return next((line[:SHOWN] for line in reversed(lines) if line[:1].strip()), "(empty)")

    def _dismiss_guard(self) -> None:
        if self._guard:
            self._guard.kill()
            self._guard.communicate()
            self._guard = None

    def __enter__(self) -> Self:
        try:
            self.start()
        except BaseException:
            self.kill()
            raise
        return self

    def __exit__(self, *exception: object) -> None:
        self.stop()
