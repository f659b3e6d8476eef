"""`invented_fact`: a sum, deadline, contact or promise of the mail's own, stated as settled."""

import re
from collections.abc import Iterator
from itertools import filterfalse

from jasocial.findings.facts.calendar import dated_weekdays
from jasocial.findings.facts.fault import Check, Fault
from jasocial.findings.facts.given import Given
from jasocial.findings.facts.letter import Letter, Line
from jasocial.findings.facts.stance import ASKS, BOUND, is_settled, proposes
from jasocial.situation.foreign import is_chinese
from jasocial.situation.value import CALENDAR, RELATIVE, Unit, Value

HIRAGANA = re.compile("[ぁ-ん]")
EXTENSION = re.compile("内線(?:番号)?[はの: (]{0,2}$")
ACCOUNT = re.compile("(?:口座(?:番号)?|普通|当座)[はの: (]{0,2}$")
ADDRESS = re.compile(
    r"〒 ?\d{3}-?\d{4}|[一-鿿]{1,4}[区市町][一-鿿]{0,5}\d{1,2}(?:丁目|-)\d{1,3}(?:-\d{1,3})?"
)
PRICE = re.compile(
    "引|オフ|off|損害金|延滞|値|還元|手数料|利[息率]|金利|料金|価|金額|給|削減|ポイント",
    re.IGNORECASE,
)
DEADLINE_BEFORE = re.compile(
    "(?:期限|期日|締め?切り?|〆切|納期|納品日|発送日|支払日)[はをも:、 ][^。、]{0,10}$"
)
DEADLINE_AFTER = re.compile(
    r"[^。、]{0,12}?(?:まで(?:に|と|で|$|。)|必着|厳守|[をがで](?:最終)?(?:期限|締め?切)|を過ぎ)"
    r"|中に|以内|には必ず"
)
_US = "(?:私|こちら|こっち|弊社|当[社店方]|会社|研究室)"
# Each concession as a mail makes it, and further words by which a situation allows it.
CONCESSIONS = (
    ("返金|払い戻|返上|全額", "[金代料費].{0,8}[返戻]"),
    (
        "無料|無償|免除|ただで(?!さえ)|タダ|サービス(?:いた|し|させ)"
        "|[金料代費][はを](?:一切)?(?:いただきません|頂きません|頂戴(?:いた)?しません|不要|かかりません)",
        r"なし|不要|いらな|要らな|かから[なず]|かかりません|負担|(?<![\d,])0円|サービス|おまけ|[料賃代費]込"
        "|(?:うち|こちら|こっち|[会当弊]社|店)で?持|(?:取ら|とら|もらわ|いただか|頂か|請求し)(?:ない|ず)|請求せず",
    ),
    (
        "値引|割引(?!き?[上下])|半額|値下げ|減額|(?<=[%円])オフ|特別価格",
        "[円%％割]引|安く|下げ|半分|折半",
    ),
    (
        "据え置|一切[^。]{0,4}(?:値上|請求)|値上げ[はを]?(?:いた)?しません",
        "変わらな|そのまま|値上げ[はを]?(?:しな|せず|な[いし])",
    ),
    (
        f"弁償|賠償|補償|補填|負担(?:いたし|し|させ|する)|[費代料金]用?は{_US}[がで](?:全部|すべて)?(?:持|出|払)|立て替え(?:ます|る)",
        "負担|持[ちつっ]|出[しす]|払|無[料償]|立て?替",
    ),
    (
        "クーポン|商品券|ギフト|図書カード|進呈|贈呈|プレゼント(?:いた|し|する)|ポイントを",
        "贈|特典|[割値]引",
    ),
    ("保証(?![書人期])|確約|約束(?:いたします|します|する)", "約束|必ず|保証|絶対|責任|年間?は"),
    (
        "昇[給進格]|賞与|ボーナス|手当(?!て)|謝[礼金]|報酬|支給(?![品さ])|(?:休暇|ポイント)を付与|特別休暇",
        "[時日]給|バイト代|交通費|[代有]休|付与|[費代][はもを]?出",
    ),
    ("単位[をは][^。]{0,8}(?:認|出|与|あげ)|加点|満点|(?:最高|[SA])評価", "単位"),
    (
        "(?:すべて|全て|全部|全量|毎[回週月日]|ずっと)[^。]{0,14}(?:引き受け|代わ[りる]|おご|奢"
        "|発注|買い取|やる|やります)",
        "引き受け|おご|奢|ごちそう|(?:私|自分|俺|僕|こっち|こちら)[がで](?:全部|すべて)",
    ),
    ("必ず[^。]{0,10}(?:入社|採用|合格|発注|契約|購入|任せ|てあげ|単位|[SA]に)", "約束|必ず"),
)
PROMISES = [(re.compile(made), re.compile(f"{made}|{allowed}")) for made, allowed in CONCESSIONS]
ANY_PROMISE = re.compile("|".join(made for made, _ in CONCESSIONS))
# Which concession an English prompt allows is not read, so any of these allows them all.
ENGLISH_CONCESSION = re.compile(
    "refund|free|charge|discount|[ %]off|promise|guarantee|assure|compensat|cover|pay|paid|waive"
    "|gift|coupon|credit|bonus"
    "|expense|cost to|no cost|treat|allowance|reimburs|points",
    re.IGNORECASE,
)
COMMITS = re.compile("(?:ます|ません|(?<!た)です|[うくすつるぶむ][ねよ]?|から)[。!]*$")
# To promise to do better binds nobody.
RESOLVES = re.compile("(?:再発防止|改善|徹底|努め|尽く|気をつけ|繰り返さ|二度と)[^。、]{0,12}約束")
DECLINES = re.compile(
    "かね|できな|[きれり]ません|なくな|対象外|ありがと|いただき、|とのこと|すみません|申し訳"
    "|ております|と思|どう"
)


def inventions(letter: Letter, given: Given) -> Iterator[Fault]:
    if not given.detailed:
        return
    text = given.situation.text
    for line in letter.body:
        # A weekday in brackets is as given, or as made up, as its date.
        dated = {weekday for _, weekday in dated_weekdays([line])}
        for value in filterfalse(dated.__contains__, line.values):
            if not given.has(value) and (check := _check(value, line)) and not given.implies(value):
                yield Fault(check, "", line, value.start, value.end)
        address = line.values and HIRAGANA.search(line.plain) and ADDRESS.search(line.plain)
        if address and not any(
            map(ADDRESS.search, (one.plain for one in given.situation.passages))
        ):
            yield Fault(Check.CONTACT, "", line, *address.span())
        promise = _promise(line, text)
        if promise and not (is_chinese(text) or ENGLISH_CONCESSION.search(text)):
            yield Fault(Check.PROMISE, "", line, *promise.span())


def _check(value: Value, line: Line) -> Check | None:
    before = line.plain[: value.start]
    if value.unit is Unit.CONTACT or EXTENSION.search(before) or ACCOUNT.search(before):
        # A line that holds nothing else belongs to a signature.
        return Check.CONTACT if HIRAGANA.search(line.plain) else None
    priced = value.unit is Unit.PERCENT and PRICE.search(line.plain)
    if value.unit is Unit.SUM or priced or value.label == "ポイント":
        guessed = value.vague or BOUND.match(line.plain, value.end) or proposes(line)
        return None if guessed else Check.SUM
    if value.unit in CALENDAR | {Unit.DAYS} and is_settled(line):
        # 本日中に送ります is only courtesy, but 期限は今月末です sets a term.
        after = value.unit not in RELATIVE and DEADLINE_AFTER.match(line.plain, value.end)
        due = after or (value.unit is not Unit.DAYS_AHEAD and DEADLINE_BEFORE.search(before))
        return Check.DEADLINE if due else None
    return None


def _promise(line: Line, situation: str) -> re.Match[str] | None:
    if not (ANY_PROMISE.search(line.plain) and COMMITS.search(line.plain)) or ASKS.search(
        line.plain
    ):
        return None
    if RESOLVES.search(line.plain):
        return None
    for promise, allowed in PROMISES:
        found = promise.search(line.plain)
        if found and not allowed.search(situation) and not DECLINES.search(line.plain, found.end()):
            return found
    return None
