"""The places in a mail where its writer gives their own name."""

import re

from jasocial.findings.facts.letter import Line, Part

# A writer gives a name within the greeting, and later ones are other people's.
GREETING_SENTENCES = 4
INTRODUCES = re.compile(" ?(?:です|でございます|と申します|と[い言]います|だよ)")
SIGNS = re.compile(r" ?(?:より|拝|\(.*)?$")
# 後任は望月です, but not 私は望月です or こんにちは、望月です.
OTHER_TOPIC = re.compile("(?<![私僕俺ち])(?<!ばん)(?<!わたし)[はが](?![じか-こと])、?[^、。]*$")


def is_writers_name(line: Line, start: int, end: int) -> bool:
    if line.part is Part.SIGNATURE:
        return bool(SIGNS.match(line.plain, end))
    early = line.sentence is not None and line.sentence < GREETING_SENTENCES
    return (
        early
        and bool(INTRODUCES.match(line.plain, end))
        and not OTHER_TOPIC.search(line.plain, 0, start)
    )
