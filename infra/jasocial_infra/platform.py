"""The whole platform on one machine: two servers and any number of each service."""

import hashlib
from collections import Counter, defaultdict
from collections.abc import Mapping
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any, Self

from jasocial_common.settings import PREFIX, Settings
from jasocial_infra.first import start_demo
from jasocial_infra.kafka import Kafka
from jasocial_infra.mongodb import MongoDB
from jasocial_infra.ports import LOOPBACK, free_port
from jasocial_infra.process import Process
from jasocial_infra.service import UI, Service
from jasocial_operator.keys import create_key
from jasocial_operator.run import run


class Platform:
    """Keeps its data and logs in `folder`. As a context manager it is ready inside.

    `settings` are environment variables for every service. With `servers` it borrows a running
    broker and database, under topics and a database name of its own, and never stops them.
    """

    def __init__(
        self,
        folder: Path,
        *,
        judges: int = 1,
        gateways: int = 1,
        judge: Path | None = None,
        ui: bool = False,
        port: int | None = None,
        ui_port: int | None = None,
        settings: Mapping[str, str] | None = None,
        servers: tuple[Kafka, MongoDB] | None = None,
    ) -> None:
        self.folder = folder.resolve()
        self.logs = self.folder / "logs"
        self.kafka, self.mongodb = servers or (
            Kafka(self.folder / "kafka", log=self.logs / "kafka.log"),
            MongoDB(self.folder / "mongodb", log=self.logs / "mongodb.log"),
        )
        self._servers: list[Process] = [] if servers else [self.kafka, self.mongodb]
        port = port or free_port()
        self.url = f"http://{LOOPBACK}:{port}"
        self.environment = {
            # Or a service would fill its gaps from the settings of the user's own platform.
            f"{PREFIX}DATA": str(self.folder),
            f"{PREFIX}KAFKA_SERVERS": self.kafka.address,
            f"{PREFIX}MONGODB_URI": self.mongodb.uri,
            f"{PREFIX}GATEWAY_URL": self.url,
        }
        if servers:
            name = "jasocial-" + hashlib.sha256(bytes(self.folder)).hexdigest()[:8]
            self.environment |= {f"{PREFIX}DATABASE": name, f"{PREFIX}KAFKA_PREFIX": f"{name}."}
        if judge:
            self.environment[f"{PREFIX}JUDGE"] = str(judge.resolve())
        self.environment |= settings or {}

        self.services: dict[str, list[Service]] = defaultdict(list)
        self._made: Counter[str] = Counter()
        self._make("gateway", port=port)
        for kind in ["gateway"] * (gateways - 1) + ["dispenser", "aggregator"] + ["judge"] * judges:
            self._make(kind)
        if ui:
            self._make(UI, port=ui_port)

    @property
    def settings(self) -> Settings:
        """What the operator's functions need to reach this platform."""
        fields: dict[str, Any] = {
            name.removeprefix(PREFIX).lower(): value for name, value in self.environment.items()
        }
        return Settings(**fields)

    @property
    def processes(self) -> list[Process]:
        return [*self._servers, *self._replicas]

    @property
    def _replicas(self) -> list[Service]:
        return [service for replicas in self.services.values() for service in replicas]

    def start(self) -> None:
        """Start whatever is not running, and wait until all is ready."""
        # Servers first: a service that found none would lose time backing off.
        for tier in (self._servers, self._replicas):
            for process in tier:
                process.start(wait=False)
            for process in tier:
                process.wait_ready()

    def stop(self) -> None:
        """Services first, so that they can commit their offsets."""
        for tier in (self._replicas, self._servers):
            with ThreadPoolExecutor(len(tier) + 1) as pool:
                list(pool.map(Process.stop, tier))

    def add(
        self, kind: str, *, settings: Mapping[str, str] | None = None, wait: bool = True
    ) -> Service:
        """Start one more replica, perhaps with settings of its own."""
        service = self._make(kind, settings=settings)
        service.start(wait=wait)
        return service

    def remove(self, service: Service) -> None:
        service.stop()
        self.services[service.kind].remove(service)

    def new_key(self, name: str, *, quota: int | None = None) -> str:
        return run(self.settings, create_key, name, quota=quota)

    def demo_season(self) -> str:
        """The id of the season that the example answers fit, started if need be."""
        return start_demo(self.settings).id

    def _make(
        self, kind: str, *, port: int | None = None, settings: Mapping[str, str] | None = None
    ) -> Service:
        self._made[kind] += 1
        log = self.logs / f"{kind}-{self._made[kind]}.log"
        service = Service(kind, {**self.environment, **(settings or {})}, log=log, port=port)
        self.services[kind].append(service)
        return service

    def __enter__(self) -> Self:
        try:
            self.start()
        except BaseException:
            self.stop()
            raise
        return self

    def __exit__(self, *exception: object) -> None:
        self.stop()
