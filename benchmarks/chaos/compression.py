"""A broker that compresses what it is sent."""

from aiokafka.admin.config_resource import ConfigResource, ConfigResourceType
from aiokafka.errors import for_code

from jasocial_common import cluster
from jasocial_common.events import EVENTS
from jasocial_common.settings import Settings

CODECS = ("lz4", "zstd", "snappy", "gzip")


async def compress_topics(settings: Settings, codec: str) -> None:
    """From now on. `producer` leaves records as they come."""
    wanted = {"compression.type": codec}
    topics = [
        ConfigResource(ConfigResourceType.TOPIC, settings.kafka_prefix + event.topic, wanted)
        for event in EVENTS
    ]
    async with cluster.admin(settings) as client:
        for response in await client.alter_configs(topics):
            for code, message, *_ in response.resources:
                if code:
                    raise for_code(code)(message)
