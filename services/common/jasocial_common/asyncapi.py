"""The AsyncAPI document, generated from the events."""

from importlib.metadata import version

from faststream.kafka import KafkaBroker
from faststream.specification import AsyncAPI

from jasocial_common.events import EVENTS


def asyncapi() -> str:
    # This broker only describes: it never connects.
    broker = KafkaBroker(specification_url="kafka:9092")
    for event in EVENTS:
        broker.publisher(event.topic, schema=event, title=event.topic, description=event.__doc__)
    document = AsyncAPI(broker, title="JaSocial events", version=version("jasocial"))
    return document.to_specification().to_json()
