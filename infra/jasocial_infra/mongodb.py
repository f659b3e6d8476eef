"""One MongoDB server, on loopback."""

from pathlib import Path

from jasocial_infra import fetch
from jasocial_infra.ports import LOOPBACK, free_port, is_listening
from jasocial_infra.process import Process


class MongoDB(Process):
    """A server that keeps its data in `folder`. `uri` connects to it."""

    def __init__(self, folder: Path, *, log: Path | None = None) -> None:
        port = free_port()
        self.uri = f"mongodb://{LOOPBACK}:{port}"
        data = folder / "data"
        data.mkdir(parents=True, exist_ok=True)
        options = [f"--bind_ip={LOOPBACK}", f"--port={port}", "--nounixsocket", "--quiet"]
        super().__init__(
            "mongodb",
            [fetch.mongod(), f"--dbpath={data}", "--wiredTigerCacheSizeGB=0.25", *options],
            log=log or folder / "mongodb.log",
            ready=lambda: is_listening(port),
        )
