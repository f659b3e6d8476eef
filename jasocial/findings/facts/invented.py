"""`invented_fact`: a sum, deadline, contact or promise of the mail's own, stated as settled."""

import re
from collections.abc import Iterator

from jasocial.findings.facts.fault import Check, Fault
from jasocial.findings.facts.given import Given
from jasocial.findings.facts.letter import Letter, Line
from jasocial.findings.facts.stance import is_settled, proposes
from jasocial.situation.value import CALENDAR, RELATIVE, Unit, Value

HIRAGANA = re.compile("[ぁ-ん]")
EXTENSION = re.compile("内線(?:番号)?[はの: (]{0,2}$")
DEADLINE_BEFORE = re.compile("(?:期限|期日|締め?切り?|〆切|納期)[はを:、 ][^。、]{0,8}$")
DEADLINE_AFTER = re.compile(
    r"[^。、]{0,12}?(?:まで(?:に|と|で|$|。)|必着|厳守|[をが](?:期限|締め?切))|中に|以内"
)
# Each row is one concession. A situation that has any word of the row has licensed it.
CONCESSIONS = (
    "返金|払い戻|返上",
    "無料|無償|免除|ただで|タダ|サービス(?:いた|し|させ)|[金料代費]は(?:一切)?(?:いただきません|頂きません|不要|かかりません)",
    "値引|割引|半額|値下げ|減額|オフ",
    "弁償|賠償|補償|補填|負担|[費代料金](?:用)?[^。、]{0,12}(?:持[ちつっ]|出[しす]|払)",
    "クーポン|商品券|ギフト券|進呈|贈呈|プレゼント|ポイントを",
    "保証|確約|約束(?:いたします|します|する)|一切[^。]{0,4}(?:値上|請求)",
    "昇[給進格]|賞与|ボーナス|手当|謝[礼金]|報酬",
    "単位[をは][^。]{0,8}(?:認|出|与|あげ)|加点|満点",
    "(?:すべて|全て|全部|毎[回週月日]|ずっと)[^。]{0,14}(?:引き受け|代わ|おご|奢|発注|やる|やります)",
)
PROMISES = [re.compile(words) for words in CONCESSIONS]
COMMITS = re.compile("(?:ます|ません|です|[うくすつるぶむ][ねよ]?|から)[。!]*$")
DECLINES = re.compile(
    "かね|できません|できない|ありがと|いただき、|とのこと|対象外|[れり]ません|なくな"
)


def inventions(letter: Letter, given: Given) -> Iterator[Fault]:
    """A prompt that gives no detail leaves all of it to the writer."""
    if not given.detailed:
        return
    for line in letter.body:
        for value in line.values:
            if not given.has(value) and (check := _check(value, line)) and not given.implies(value):
                yield Fault(check, "", line, value.start, value.end)
        if given.situation.foreign or not (COMMITS.search(line.plain) and is_settled(line)):
            continue
        for promise in PROMISES:
            found = promise.search(line.plain)
            if (
                found
                and not promise.search(given.situation.text)
                and not DECLINES.search(line.plain, found.start())
            ):
                yield Fault(Check.PROMISE, "", line, *found.span())
                break


def _check(value: Value, line: Line) -> Check | None:
    before = line.plain[: value.start]
    if value.unit is Unit.CONTACT or EXTENSION.search(before):
        # A line that holds nothing else belongs to a signature.
        return Check.CONTACT if HIRAGANA.search(line.plain) else None
    if value.unit in (Unit.SUM, Unit.PERCENT):
        return None if proposes(line) or value.vague else Check.SUM
    if value.unit in (CALENDAR - RELATIVE) | {Unit.DAYS} and is_settled(line):
        due = DEADLINE_BEFORE.search(before) or DEADLINE_AFTER.match(line.plain, value.end)
        return Check.DEADLINE if due else None
    return None
