import asyncio

from aiokafka import AIOKafkaConsumer, AIOKafkaProducer
from aiokafka.admin import AIOKafkaAdminClient, NewTopic
from pymongo import MongoClient


async def test_a_message_makes_the_round_trip_through_the_broker(kafka):
    admin = AIOKafkaAdminClient(bootstrap_servers=kafka.address)
    await admin.start()
    await admin.create_topics([NewTopic("round-trip", 1, 1)])
    await admin.close()
    async with AIOKafkaProducer(bootstrap_servers=kafka.address, enable_idempotence=True) as out:
        await out.send_and_wait("round-trip", "拝啓".encode())
    async with AIOKafkaConsumer(
        "round-trip", bootstrap_servers=kafka.address, group_id="trip", auto_offset_reset="earliest"
    ) as consumer:
        message = await asyncio.wait_for(consumer.getone(), 60)
    assert message.value.decode() == "拝啓"


def test_a_document_makes_the_round_trip_through_the_database(mongodb):
    with MongoClient(mongodb.uri) as client:
        client.trip.mails.insert_one({"_id": 1, "text": "敬具"})
        assert client.trip.mails.find_one(1)["text"] == "敬具"
