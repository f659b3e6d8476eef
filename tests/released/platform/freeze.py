"""Makes the fixtures beside it. Run it with the Python of a checkout of release 0.1.0 (e7e20fb).

- client.zip: the client, with every module of ours that it imports
- program.txt: what program.py printed
- database.json.gz: a platform with an open season, two grades, their regrade and an open session
- events.jsonl: one of each event
"""

import sys
import zipfile
from pathlib import Path

HERE = Path(__file__).parent
OURS = ("jasocial", "jasocial_client", "jasocial_common")


def freeze_client():
    import jasocial_client.gateway  # noqa: F401

    with zipfile.ZipFile(HERE / "client.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        for name, module in sorted(sys.modules.items()):
            if name.partition(".")[0] in OURS:
                inside = "/__init__.py" if hasattr(module, "__path__") else ".py"
                archive.write(module.__file__, name.replace(".", "/") + inside)


def freeze_platform(folder):
    import asyncio
    import gzip
    import shutil
    import subprocess

    from bson import json_util
    from pymongo import MongoClient

    from jasocial.bank.scenario import CELLS, Bank, Scenario
    from jasocial.card import CARD, SHIPPED
    from jasocial_client.gateway import Gateway
    from jasocial_infra.platform import Platform
    from jasocial_operator.regrade import regrade_season
    from jasocial_operator.run import run
    from jasocial_operator.seasons import start_season

    bank = Bank.of(
        Scenario(id=f"{pair}-{aim}-{n}", role_pair=pair, purpose=aim, situation=f"{topic}について、{pair.ja}の{aim.ja}のメールを書く。")
        for pair, aim in CELLS
        for n, topic in enumerate(("倉庫の棚卸し", "来月の発表会の準備"))
    )  # fmt: skip
    other = shutil.copytree(SHIPPED, folder / "other")
    (other / CARD).write_text((other / CARD).read_text() + "\n")
    with Platform(folder, settings={"JASOCIAL_KAFKA_PARTITIONS": "1"}) as platform:
        settings = platform.settings
        sizes = {"real_per_cell": 1, "dummy_per_cell": 1}
        season = run(settings, start_season, bank, name="private", **sizes).id
        key = platform.new_key("frozen")
        program = [sys.executable, HERE / "program.py", platform.url, key, season]
        (HERE / "program.txt").write_bytes(subprocess.check_output(program))
        run(settings, regrade_season, season, judge=other)
        with Gateway(platform.url, key) as gateway:
            session = gateway.open_session("unfinished", season).id
            gateway.submit(session, {gateway.prompts(session)[0].id: "承知しました。"})
        (HERE / "events.jsonl").write_bytes(asyncio.run(one_of_each_event(settings)))
        with MongoClient(platform.mongodb.uri) as client:
            db = client[settings.database]
            while not db.dead_letters.count_documents({}):
                pass
            stored = {name: list(db[name].find()) for name in sorted(db.list_collection_names())}
    frozen = json_util.dumps({"key": key, "collections": stored}, ensure_ascii=False)
    (HERE / "database.json.gz").write_bytes(gzip.compress(frozen.encode(), mtime=0))


async def one_of_each_event(settings):
    from aiokafka import AIOKafkaConsumer, AIOKafkaProducer

    from jasocial_common.events import EVENTS, LongOutputSubmitted, OutputSubmitted

    servers = {"bootstrap_servers": settings.kafka_servers}
    lines = []
    async with AIOKafkaProducer(**servers) as producer:
        await producer.send_and_wait("sessions.opened", b"not an event", b"key")
        for event in EVENTS:
            async with AIOKafkaConsumer(event.topic, auto_offset_reset="earliest", **servers) as c:
                value = (await c.getone()).value
            lines.append(b'{"topic":"%s","value":%s}\n' % (event.topic.encode(), value))
            if event is OutputSubmitted:
                moved = LongOutputSubmitted.model_validate_json(value).model_dump_json()
                await producer.send_and_wait(LongOutputSubmitted.topic, moved.encode())
    return b"".join(lines)


if __name__ == "__main__":
    import tempfile

    freeze_client()
    with tempfile.TemporaryDirectory() as temporary:
        freeze_platform(Path(temporary))
