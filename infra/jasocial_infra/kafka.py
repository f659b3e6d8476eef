"""One Apache Kafka node in KRaft mode, on loopback."""

import base64
import socket
import struct
import subprocess
import uuid
from pathlib import Path

from jasocial.errors import JaSocialError
from jasocial_infra import fetch
from jasocial_infra.ports import LOOPBACK, free_port
from jasocial_infra.process import Process

# A small heap, and the quick compiler alone: the judges need the cores more.
JVM = ["-Xms64m", "-Xmx384m", "-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1", "-Dlog4j2.level=WARN"]

# Static voters, since a dynamic quorum stores its address, and the ports change with each start.
PROPERTIES = """\
process.roles=broker,controller
node.id=1
controller.quorum.voters=1@{controller}
controller.listener.names=CONTROLLER
listeners=PLAINTEXT://{address},CONTROLLER://{controller}
advertised.listeners=PLAINTEXT://{address}
log.dirs=data
auto.create.topics.enable=false
offsets.topic.replication.factor=1
offsets.topic.num.partitions=1
transaction.state.log.replication.factor=1
transaction.state.log.min.isr=1
share.coordinator.state.topic.replication.factor=1
share.coordinator.state.topic.min.isr=1
group.initial.rebalance.delay.ms=0
log.cleaner.dedupe.buffer.size=8388608
# One node has no replica to recover from, so what it acknowledges must be on disk.
log.flush.interval.messages=1
# After a crash the node waits this long for its former self to expire.
broker.session.timeout.ms=3000
broker.heartbeat.interval.ms=500
"""


class Kafka(Process):
    """A broker that keeps its data in `folder`. `address` is its bootstrap server."""

    def __init__(self, folder: Path, *, log: Path | None = None) -> None:
        self.address = f"{LOOPBACK}:{free_port()}"
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        config = folder / "server.properties"
        config.write_text(
            PROPERTIES.format(address=self.address, controller=f"{LOOPBACK}:{free_port()}")
        )
        java: list[str | Path] = [fetch.java(), *JVM, "-cp", fetch.kafka_jars() / "*"]
        if not (folder / "data" / "meta.properties").exists():
            cluster = base64.urlsafe_b64encode(uuid.uuid4().bytes).decode().rstrip("=")
            tool = ["kafka.tools.StorageTool", "format", f"--cluster-id={cluster}", "-c"]
            done = subprocess.run(
                [*java, *tool, config.name], cwd=folder, capture_output=True, text=True
            )
            if done.returncode:
                raise JaSocialError(f"could not prepare {folder} for Kafka: {done.stderr.strip()}")
        super().__init__(
            "kafka",
            [*java, "kafka.Kafka", config.name],
            log=log or folder / "kafka.log",
            ready=self._answers,
            folder=folder,
        )

    def _answers(self) -> bool:
        """The port opens before the broker serves, so ask it for its API versions."""
        host, port = self.address.split(":")
        # Length, ApiVersions (18), version 0, correlation id 0, no client id.
        request = struct.pack(">ihhih", 10, 18, 0, 0, -1)
        try:
            with socket.create_connection((host, int(port)), timeout=2) as connection:
                connection.sendall(request)
                return bool(connection.recv(4))
        except OSError:
            return False
