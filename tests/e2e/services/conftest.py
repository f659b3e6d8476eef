"""One platform for these tests. Those that kill a process start it again."""

import secrets
from contextlib import AsyncExitStack

import pytest
from aiokafka import AIOKafkaProducer
from pymongo import MongoClient
from typer.testing import CliRunner

from jasocial_cli.app import app
from jasocial_common.settings import Settings
from jasocial_infra.platform import Platform
from jasocial_operator.keys import create_key
from jasocial_operator.run import run
from jasocial_operator.seasons import start_season
from tests import command
from tests.e2e.services.team import Team, bank


@pytest.fixture(scope="package")
def stack(kafka, mongodb, tmp_path_factory):
    folder = tmp_path_factory.mktemp("services")
    settings = {"JASOCIAL_KAFKA_PARTITIONS": "2"}
    with Platform(folder, gateways=2, settings=settings, servers=(kafka, mongodb)) as platform:
        yield platform


@pytest.fixture
def settings(stack, monkeypatch, tmp_path):
    monkeypatch.setenv("JASOCIAL_DATA", str(tmp_path))
    for name, value in stack.environment.items():
        monkeypatch.setenv(name, value)
    return Settings()


@pytest.fixture
def db(settings):
    with MongoClient(settings.mongodb_uri.get_secret_value()) as client:
        yield client[settings.database]


@pytest.fixture
def secret():
    return secrets.token_hex()


@pytest.fixture
def new_season(settings, secret):
    def start(of=None, **options):
        options = {"secret": secret, "real_per_cell": 1, "dummy_per_cell": 1} | options
        return run(settings, start_season, of or bank(), **options)

    return start


@pytest.fixture
def season(new_season, request):
    return new_season(**getattr(request, "param", {}))


@pytest.fixture
async def new_team(stack, settings):
    """With `like`, the same key at another gateway."""
    async with AsyncExitStack() as clients:

        async def make(season, *, like=None, token=None, **limits):
            name = like.name if like else f"owner-{secrets.token_hex(4)}"
            if token is None:
                token = like.token if like else run(settings, create_key, name, **limits)
            url = stack.services["gateway"][1 if like else 0].url
            return await clients.enter_async_context(Team(url, name, token, season.id))

        yield make


@pytest.fixture
async def team(new_team, season):
    return await new_team(season)


@pytest.fixture
async def twin(new_team, season, team):
    return await new_team(season, like=team)


@pytest.fixture
async def send(settings):
    """Publishes a raw record on one of the platform's topics."""
    async with AIOKafkaProducer(bootstrap_servers=settings.kafka_servers) as producer:

        async def send(topic, value, key=b"key", **options):
            await producer.send_and_wait(settings.kafka_prefix + topic, value, key, **options)

        yield send


@pytest.fixture
def admin(settings):
    """Runs `jasocial admin`, and returns its standard output."""

    def invoke(*arguments):
        result = CliRunner().invoke(app, ["admin", *map(str, arguments)], catch_exceptions=False)
        assert result.exit_code == 0, result.output
        return result.stdout.strip()

    return invoke


@pytest.fixture(scope="package")
def other_judge(tmp_path_factory):
    return command.other_judge(tmp_path_factory.mktemp("judge") / "other")
