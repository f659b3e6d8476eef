"""One replica of a service, or the UI."""

import sys
from collections.abc import Mapping
from pathlib import Path

import httpx

from jasocial_infra.ports import LOOPBACK, free_port
from jasocial_infra.process import Process

UI = "ui"


class Service(Process):
    """`kind` is `gateway`, `dispenser`, `judge`, `aggregator` or `ui`. It listens at `url`."""

    def __init__(
        self, kind: str, environment: Mapping[str, str], *, log: Path, port: int | None = None
    ) -> None:
        port = port or free_port()
        self.kind = kind
        self.url = f"http://{LOOPBACK}:{port}"
        if kind == UI:
            self._probe = f"{self.url}/_stcore/health"
            module = ["jasocial_ui"]
            listen = {"JASOCIAL_UI_HOST": LOOPBACK, "JASOCIAL_UI_PORT": str(port)}
        else:
            self._probe = f"{self.url}/readyz"
            module = ["jasocial_cli", "serve", kind]
            listen = {"JASOCIAL_HOST": LOOPBACK, "JASOCIAL_PORT": str(port)}
        super().__init__(
            log.stem,
            # -P: a folder named like a package, where the user stands, must not stand in for it.
            [sys.executable, "-P", "-m", *module],
            log=log,
            ready=self._answers,
            environment={**environment, **listen},
        )

    def _answers(self) -> bool:
        try:
            # Plain HTTP: loading the authorities at every poll would take a core from the start.
            return httpx.get(self._probe, trust_env=False, verify=False).is_success
        except httpx.TransportError:
            return False
