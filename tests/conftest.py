"""Fixtures that start real servers. A test that uses one gets the `stack` marker."""

import os
import signal
from collections.abc import Iterator

import pytest

from jasocial_infra import fetch
from jasocial_infra.kafka import Kafka
from jasocial_infra.mongodb import MongoDB
from jasocial_infra.platform import Platform


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items: list[pytest.Item]) -> None:
    for item in items:
        if "servers_fetched" in getattr(item, "fixturenames", ()):
            item.add_marker("stack")


@pytest.fixture(scope="session", autouse=True)
def ctrl_c_reaches_commands() -> None:
    """A shell's background job ignores SIGINT, and so would every command that a test starts."""
    signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture(scope="session", autouse=True)
def own_data_folder(tmp_path_factory: pytest.TempPathFactory) -> Iterator[None]:
    """No test may find the platform that the developer has running."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("JASOCIAL_DATA", str(tmp_path_factory.mktemp("data")))
        yield


@pytest.fixture(scope="session")
def servers_fetched() -> None:
    """Skips where the servers can't be downloaded, or fails with JASOCIAL_REQUIRE_STACK=1."""
    try:
        fetch.mongod()
        fetch.java()
        fetch.kafka_jars()
    except fetch.DownloadError as error:
        if os.environ.get("JASOCIAL_REQUIRE_STACK") == "1":
            raise
        pytest.skip(f"needs real Kafka and MongoDB, but {error}")


@pytest.fixture(scope="session")
def kafka(servers_fetched: None, tmp_path_factory: pytest.TempPathFactory) -> Iterator[Kafka]:
    with Kafka(tmp_path_factory.mktemp("kafka")) as server:
        yield server


@pytest.fixture(scope="session")
def mongodb(servers_fetched: None, tmp_path_factory: pytest.TempPathFactory) -> Iterator[MongoDB]:
    with MongoDB(tmp_path_factory.mktemp("mongodb")) as server:
        yield server


@pytest.fixture(scope="session")
def platform(
    kafka: Kafka, mongodb: MongoDB, tmp_path_factory: pytest.TempPathFactory
) -> Iterator[Platform]:
    """One of each service, with the demo season. It is shared: leave it running."""
    folder, settings = tmp_path_factory.mktemp("platform"), {"JASOCIAL_KAFKA_PARTITIONS": "2"}
    with Platform(folder, settings=settings, servers=(kafka, mongodb)) as running:
        running.demo_season()
        yield running
