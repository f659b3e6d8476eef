"""Kafka as a cluster: credentials, topics and consumer groups."""

import asyncio
import ssl
from collections.abc import AsyncIterator, Iterable
from contextlib import asynccontextmanager

from aiokafka.admin import AIOKafkaAdminClient, NewTopic
from aiokafka.errors import NoError, TopicAlreadyExistsError, for_code
from aiokafka.helpers import create_ssl_context
from faststream.kafka.security import parse_security
from faststream.security import BaseSecurity, SASLPlaintext, SASLScram256, SASLScram512

from jasocial.errors import JaSocialError
from jasocial_common.events import EVENTS, Event, OutputSubmitted
from jasocial_common.settings import Settings, unset

SASL = {"PLAIN": SASLPlaintext, "SCRAM-SHA-256": SASLScram256, "SCRAM-SHA-512": SASLScram512}
# Time for a busy broker to answer; a health check must not wait longer.
ASK_SECONDS = 5


def servers(settings: Settings) -> list[str]:
    if settings.kafka_servers is None:
        raise unset("kafka_servers")
    return [server.strip() for server in settings.kafka_servers.split(",")]


def security(settings: Settings) -> BaseSecurity:
    context = None
    if settings.kafka_tls or settings.kafka_ca_file or settings.kafka_cert_file:
        try:
            context = create_ssl_context(
                cafile=settings.kafka_ca_file,
                certfile=settings.kafka_cert_file,
                keyfile=settings.kafka_key_file,
            )
        except ssl.SSLError as error:
            raise JaSocialError(f"Kafka's TLS files can't be used: {error}") from error
    if settings.kafka_sasl is None:
        return BaseSecurity(context)
    password = settings.kafka_password.get_secret_value()
    return SASL[settings.kafka_sasl](settings.kafka_username, password, context)


def group(settings: Settings, service: str, event: type[Event]) -> str:
    """A group for each topic, so that a change among one's readers pauses no other."""
    return f"{settings.kafka_prefix}{service}.{event.topic}"


def judges(judge: str) -> str:
    """The name under which the replicas of one judge consume."""
    return f"judge-{judge}"


@asynccontextmanager
async def admin(settings: Settings) -> AsyncIterator[AIOKafkaAdminClient]:
    """A fresh connection, so that it shows whether Kafka can be reached now."""
    client = AIOKafkaAdminClient(
        bootstrap_servers=servers(settings), **parse_security(security(settings))
    )
    try:
        async with asyncio.timeout(ASK_SECONDS):
            await client.start()
            yield client
    finally:
        await client.close()


async def create_topics(settings: Settings) -> None:
    """Only the missing ones, so a team that made its own needs no right to create any."""
    async with admin(settings) as client:
        names = {settings.kafka_prefix + event.topic for event in EVENTS}
        if missing := names - set(await client.list_topics()):
            response = await client.create_topics(
                [
                    NewTopic(name, settings.kafka_partitions, settings.kafka_replication)
                    for name in missing
                ]
            )
            for name, code, *message in response.topic_errors:
                if (error := for_code(code)) not in (NoError, TopicAlreadyExistsError):
                    raise error(name, *message)


async def absent_judges(settings: Settings, ids: Iterable[str]) -> set[str]:
    """Those whose consumer group has no member."""
    groups = {group(settings, judges(id_), OutputSubmitted): id_ for id_ in ids}
    async with admin(settings) as client:
        # One at a time: aiokafka 0.14 reads a version 3 answer as version 2, which fails at the
        # second group.
        responses = [r for name in groups for r in await client.describe_consumer_groups([name])]
    attended = {
        described["group"]
        for response in responses
        for described in response.to_object()["groups"]
        if described["members"]
    }
    return {id_ for name, id_ in groups.items() if name not in attended}
