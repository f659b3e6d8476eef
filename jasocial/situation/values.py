"""Find the values in a sentence."""

import re
from collections.abc import Callable, Iterator, Sequence

from jasocial.morphology import Token
from jasocial.situation.numerals import NUMBER, amount_of, narrow, without_false_numerals
from jasocial.situation.value import HALF_DAY, QUANTITIES, Unit, Value

WEEKDAYS = "月火水木金土日"
REIWA = 2018
# Below this, a number of years is a length of time or a year at school.
FIRST_YEAR = 1900
MONTHS_A_YEAR = 12
# 32日 is a day that does not exist, which the calendar reports. From 40日 on, it is a length.
LAST_MISTAKEN_DAY = 39
# In characters: room for the longest word that qualifies a number, だいたい, and a space.
LONGEST_QUALIFIER = 5
# 深夜1時 is before this hour, and 夜7時 after noon.
DAWN = 5
_WORDS: dict[Unit, dict[float, str]] = {
    Unit.DAYS_AHEAD: {
        -2: "一昨日 おととい",
        -1: "昨日 きのう 昨夜 昨晩 ゆうべ",
        0: "今日 きょう 本日 今朝 今夜 今晩",
        1: "明日 あした 明朝 明晩",
        2: "明後日 あさって",
    },
    Unit.WEEKS_AHEAD: {-2: "先々週", -1: "先週", 0: "今週", 1: "来週 週明け", 2: "再来週"},
    Unit.MONTHS_AHEAD: {-2: "先々月", -1: "先月", 0: "今月", 1: "来月 翌月", 2: "再来月"},
    Unit.TIME: {HALF_DAY: "正午"},
    Unit.MONTHS: {6: "半年", 1: "ひと月", 1.5: "ひと月半", 2: "ふた月"},
    Unit.MINUTES: {30: "半時間"},
    Unit.PERCENT: {50: "半額 半分 半々 折半 半減"},
}
WORDS = {
    word: (unit, amount)
    for unit, amounts in _WORDS.items()
    for amount, words in amounts.items()
    for word in words.split()
}
# 半分食べた need be no share of a figure.
FIGURATIVE = ("半分", "半々", "折半", "半減")
PEOPLE = {"ひとり": 1, "ふたり": 2}
# After 3日, these make it three days and not the third.
_OF_LENGTH = (
    "[後前分目]|以[内上]|ほど|程度|[くぐ]らい|遅|早|休[みむまん]|かか|ずつ|あたり|連続|も早"
    r"|(?<=1日)\d|[た経][っちつ]|過ぎ[てた]|待[っちつ]|延[ば長]|ずら|で[着届]"
)
# What follows a number, with its unit and how many of the unit it is.
MEASURES = {
    "円|ドル|ユーロ": (Unit.SUM, 1),
    "%|パーセント": (Unit.PERCENT, 1),
    "割": (Unit.PERCENT, 10),
    "時間": (Unit.MINUTES, 60),
    "分間?(?!の[1-9一二三]|野|類|割)": (Unit.MINUTES, 1),
    "週間?": (Unit.DAYS, 7),
    f"営業日|日間|日(?={_OF_LENGTH})": (Unit.DAYS, 1),
    "[かカヵヶケ箇]月間?": (Unit.MONTHS, 1),
    "年間?": (Unit.MONTHS, MONTHS_A_YEAR),
    "月": (Unit.MONTH, 1),
    "日": (Unit.DATE, 1),
}
MEASURE = re.compile(" ?(?:" + "|".join(f"({words})" for words in MEASURES) + ")(半)?")
SAME_COUNTER = {"名": "人", "F": "階", "頁": "ページ", "時限": "限", "才": "歳", "号室": "教室"}
COUNTER = re.compile(
    r" ?([かカヵヶケ箇]所|号室|時限|つ|[ァ-ー]+|[A-Za-z]{1,3}(?![A-Za-z\d])"
    "|(?!以|未満|程度|前後|希望|予定|[弱強超])[一-鿿℃])"
)
ABOUT_BEFORE = re.compile("(?:約|およそ|ほぼ|概ね|だいたい) ?$")
ABOUT_AFTER = re.compile("ほど|程度|[くぐ]らい|前後|近[くい]|[弱強余]|あまり|以上|を?超")
# 4人に1人 counts nobody.
ONE_IN = re.compile("に[1一][人名回]")
LENGTH_BEFORE = re.compile("(?:約|あと|[週月]に|週|泊|丸|計|残り)$")
# What stands between the ends of a range, of which only the second has the unit: 10~12日.
RANGE = re.compile(r" ?[~\-、・,] ?")
ENGLISH_WORD = re.compile(" +[a-z]")

_YEAR = rf"(?:(?P<era>令和)?(?P<year>{NUMBER}) ?年 ?)?"
CONTACT = re.compile(
    r"https?://[!-'*-~]{1,300}|(?<![\w.+-])[\w.+-]{1,64}@[\w-]{1,64}(?:\.[\w-]{1,64}){1,5}"
    r"|(?<![\d-])0\d{1,4}[-(]\d{1,4}[-)]\d{3,4}(?![\d-])|(?<!\d)0\d{9,10}(?!\d)",
    re.ASCII,
)
DATE = re.compile(rf"{_YEAR}(?P<month>{NUMBER}) ?月(?: ?の?(?P<day>{NUMBER}) ?日(?!間))?")
FULL_DATE = re.compile(r"(?<![\d-])(?P<year>20\d\d)[-/.](?P<month>\d\d?)[-/.](?P<day>\d\d?)(?!\d)")
SHORT_DATE = re.compile(r"(?<![\d/])(?P<month>1[0-2]|0?[1-9])/(?P<day>[0-3]?\d)(?![\d/])")
ERA = re.compile(rf"令和(?P<year>{NUMBER})年")
TIME = re.compile(
    r"(?:(?:(?P<am>午前|朝|AM)|(?P<pm>午後|夕方|夜|晩|PM))の? ?)?"
    rf"(?:(?P<hour>{NUMBER}) ?時(?![間限点])(?:(?P<half>半)|(?P<minute>{NUMBER})分)?"
    r"|(?<!\d)(?<!\d:)(?P<hours>[0-2]?\d):(?P<minutes>[0-5]\d)(?!\d))"
)
HOURS_AND_MINUTES = re.compile(rf"({NUMBER})時間({NUMBER})分")
YEARS_AND_MONTHS = re.compile(rf"({NUMBER})年({NUMBER})[かカヵヶケ]月")
TENTHS = re.compile(r"([\d一二三四五六七八九])割([\d一二三四五六七八九])分")
CODE = re.compile(
    r"(?<![A-Za-z\d])(?:[A-Z]{1,5}-?\d{1,12}|\d{3,12}(?=-\d{3}))(?:-[A-Z\d]{1,12}){0,4}"
    # PC3台 is three of them.
    r"(?!\d|[台個本枚名人件冊](?![一-鿿]))"
)
QUANTITY = re.compile(rf"(?P<currency>[¥$] ?)?(?P<number>{NUMBER})")
WEEKDAY = re.compile(
    rf"[{WEEKDAYS}]曜日?|(?<=\()[{WEEKDAYS}](?=[)・])|(?<=[{WEEKDAYS}]・)[{WEEKDAYS}](?=\))"
    rf"|(?<![一-鿿\d])[{WEEKDAYS}](?=・[{WEEKDAYS}](?![一-鿿]))"
    rf"|(?<=(?<![一-鿿\d])[{WEEKDAYS}]・)[{WEEKDAYS}](?![一-鿿])"
)
WORD = re.compile("|".join(sorted([*WORDS, *PEOPLE], key=len, reverse=True)))
# 月水金. Only in the order of the week, which 土木 and 水火 are not.
WEEKDAY_RUN = re.compile(r"(?<![一-鿿\d])(?=[月火水木金]{2})月?火?水?木?金?土?(?![一-鿿])")
NUMERAL = re.compile(r"[\d一二三四五六七八九十百千]")

# A sign that every match has and that is quick to look for, the pattern, and what reads a match.
Readers = Sequence[tuple[re.Pattern[str], re.Pattern[str], Callable[[re.Match[str]], Value]]]


def find_values(text: str, tokens: Sequence[Token]) -> list[Value]:
    """In the order in which they stand."""
    plain = narrow(text)
    values = [*_read(plain, WORDED), *_weekday_runs(plain)]
    if not (values or NUMERAL.search(plain)):
        return []
    rest = without_false_numerals(_blanked(plain, values), tokens)
    if NUMERAL.search(rest):
        values += _read(rest, NUMERIC)
    values.sort(key=lambda value: value.start)
    return [value._replace(text=text[value.start : value.end]) for value in _ranges(values, plain)]


def _read(text: str, readers: Readers) -> Iterator[Value]:
    """What one pattern has taken, the later ones do not see."""
    for sign, pattern, read in readers:
        if sign.search(text) and (found := list(map(read, pattern.finditer(text)))):
            yield from found
            text = _blanked(text, found)


def _blanked(text: str, values: list[Value]) -> str:
    for value in values:
        text = text[: value.start] + "_" * (value.end - value.start) + text[value.end :]
    return text


def _at(match: re.Match[str], unit: Unit, amount: float) -> Value:
    return Value(unit, amount, match[0], match.start(), match.end())


def _contact(match: re.Match[str]) -> Value:
    address = match[0].lower().rstrip("./,")
    label = re.sub(r"\D", "", address) if address[0] == "0" and "@" not in address else address
    return _at(match, Unit.CONTACT, 0)._replace(label=label)


def _weekday(match: re.Match[str]) -> Value:
    return _at(match, Unit.WEEKDAY, WEEKDAYS.index(match[0][0]))


def _weekday_runs(text: str) -> Iterator[Value]:
    for run in WEEKDAY_RUN.finditer(text):
        for at, day in enumerate(run[0], run.start()):
            yield Value(Unit.WEEKDAY, WEEKDAYS.index(day), day, at, at + 1)


def _word(match: re.Match[str]) -> Value:
    if match[0] in PEOPLE:
        return _at(match, Unit.COUNT, PEOPLE[match[0]])._replace(label="人", figurative=True)
    return _at(match, *WORDS[match[0]])._replace(figurative=match[0] in FIGURATIVE)


def _date(match: re.Match[str]) -> Value:
    parts = match.groupdict()
    month = int(amount_of(parts["month"]))
    year = int(amount_of(parts.get("year") or "0")) + (REIWA if parts.get("era") else 0)
    value = _at(match, Unit.MONTH, month)
    if parts["day"]:
        value = _at(match, Unit.DATE, amount_of(parts["day"]))._replace(month=month)
    return value._replace(year=year if year >= FIRST_YEAR else None)


def _era(match: re.Match[str]) -> Value:
    return _at(match, Unit.YEAR, REIWA + amount_of(match["year"]))


def _time(match: re.Match[str]) -> Value:
    hour = amount_of(match["hour"] or match["hours"])
    minute = 30 if match["half"] else amount_of(match["minute"] or match["minutes"] or "0")
    small_hours = match["pm"] == "夜" and hour < DAWN
    hour += 12 if match["pm"] and hour < 12 and not small_hours else 0
    vague = hour <= 12 and not (match["am"] or match["pm"])
    return _at(match, Unit.TIME, hour * 60 + minute)._replace(vague=vague)


def _hours_and_minutes(match: re.Match[str]) -> Value:
    return _at(match, Unit.MINUTES, amount_of(match[1]) * 60 + amount_of(match[2]))


def _years_and_months(match: re.Match[str]) -> Value:
    return _at(match, Unit.MONTHS, amount_of(match[1]) * MONTHS_A_YEAR + amount_of(match[2]))


def _tenths(match: re.Match[str]) -> Value:
    return _at(match, Unit.PERCENT, amount_of(match[1]) * 10 + amount_of(match[2]))


def _code(match: re.Match[str]) -> Value:
    number = int(re.findall(r"\d+", match[0])[-1])
    return _at(match, Unit.CODE, number)._replace(label=match[0].replace("-", ""))


def _quantity(match: re.Match[str]) -> Value:
    text, amount = match.string, amount_of(match["number"])
    value = _at(match, Unit.SUM if match["currency"] else Unit.NUMBER, amount)
    before = text[max(0, match.start() - LONGEST_QUALIFIER) : match.start()]
    if measure := MEASURE.match(text, match.end()):
        *words, half = measure.groups()
        unit, size = next(kind for kind, word in zip(MEASURES.values(), words, strict=True) if word)
        if size == MONTHS_A_YEAR and amount >= FIRST_YEAR:
            unit, size = Unit.YEAR, 1
        elif unit is Unit.DATE and (LENGTH_BEFORE.search(before) or amount > LAST_MISTAKEN_DAY):
            unit = Unit.DAYS
        amount = (amount + (0.5 if half else 0)) * size
        value = value._replace(unit=unit, amount=amount, end=measure.end())
    elif not match["currency"] and (counter := COUNTER.match(text, match.end())):
        label = "箇所" if counter[1].endswith("所") else SAME_COUNTER.get(counter[1], counter[1])
        value = value._replace(unit=Unit.COUNT, label=label, end=counter.end())
    ratio = ONE_IN.match(text, value.end) or (amount == 1 and re.search(r"\d[人名回]に$", before))
    about = ABOUT_BEFORE.search(before) or ABOUT_AFTER.match(text, value.end)
    return value._replace(
        vague=bool(about) and value.unit in QUANTITIES,
        figurative=match["number"] == "一" or bool(ratio),
    )


WORDED: Readers = [
    (re.compile(r"0[\d(-]{8}|@|://"), CONTACT, _contact),
    (re.compile("[曜(・]"), WEEKDAY, _weekday),
    (WORD, WORD, _word),
]
NUMERIC: Readers = [
    (re.compile(r"20\d\d"), FULL_DATE, _date),
    (re.compile("月"), DATE, _date),
    (re.compile("/"), SHORT_DATE, _date),
    (ERA, ERA, _era),
    (re.compile("[時:]"), TIME, _time),
    (re.compile("時間"), HOURS_AND_MINUTES, _hours_and_minutes),
    (re.compile("年"), YEARS_AND_MONTHS, _years_and_months),
    (TENTHS, TENTHS, _tenths),
    (re.compile("[A-Z-]"), CODE, _code),
    (NUMERAL, QUANTITY, _quantity),
]


def _ranges(values: list[Value], text: str) -> list[Value]:
    """Give the bare end of a range the unit of the other: 14~16時, 3/10~12."""
    for at in reversed(range(len(values) - 1)):
        first, second = values[at : at + 2]
        english = second.unit is Unit.NUMBER and ENGLISH_WORD.match(text, second.end)
        if english or not RANGE.fullmatch(text, first.end, second.start):
            continue
        # In 8/28~30 蓼科, the next word is no counter.
        number, spaced, _ = second.text.partition(" ")
        if first.unit is Unit.DATE and (second.unit is Unit.NUMBER or (spaced and second.label)):
            end = second.start + len(number)
            values[at + 1] = second._replace(unit=Unit.DATE, label="", end=end)
        elif first.unit is Unit.NUMBER and second.unit is Unit.TIME:
            values[at] = first._replace(unit=Unit.TIME, amount=first.amount * 60, vague=True)
        elif first.unit is Unit.NUMBER and second.unit in (Unit.DATE, Unit.MONTH, Unit.COUNT):
            values[at] = first._replace(unit=second.unit, label=second.label)
        elif first.unit is Unit.NUMBER and second.unit is Unit.DAYS and "日" in second.text:
            values[at] = first._replace(unit=Unit.DAYS)
    return values
