"""Prompts in English or Chinese: their values compare with a mail's, and their words do not."""

import re
from collections.abc import Callable

MONTHS = (
    "Jan(?:uary)? Feb(?:ruary)? Mar(?:ch)? Apr(?:il)? May June? July? Aug(?:ust)? "
    "Sep(?:t|tember)? Oct(?:ober)? Nov(?:ember)? Dec(?:ember)?"
)
NUMBERS = "one two three four five six seven eight nine ten eleven twelve"
ORDINALS = "first second third fourth fifth sixth seventh eighth ninth tenth"
_DAY = r"(\d\d?)(?:st|nd|rd|th)?\b(?![:,]\d)"
_CLOCK = r"\b(\d\d?)(?:[:.](\d\d))? ?"
# In this order, since a later row reads what an earlier one wrote.
ENGLISH = {
    **{
        rf"(?i)\b{word}\b": str(number)
        for words in (NUMBERS, ORDINALS)
        for number, word in enumerate(words.split(), 1)
    },
    **{
        pattern: wording
        for number, month in enumerate(MONTHS.split(), 1)
        for pattern, wording in (
            (rf"\b{month}\.? (?:the )?{_DAY}", rf"{number}月\1日"),
            (rf"\b{_DAY} (?:of )?{month}\b", rf"{number}月\1日"),
            (rf"(?<=[a-z][ -]){month}\b", f"{number}月"),
        )
    },
    r"(\d\d?月\d\d?日),? (20\d\d)\b": r"\2年\1",
    r"\b(\d\d?)(?:st|nd|rd|th)[ -]floor": r"\1階",
    r"\b(\d)(?:st|nd|rd|th)? period": r"\1限",
    r"\bthe (\d\d?)(?:st|nd|rd|th)\b": r"\1日",
    rf"(?i){_CLOCK}(?:-|–|to|and) ?(?=\d\d?(?:[:.]\d\d)? ?[ap]\.?m\b)": r"\1時\2分~",
    rf"(?i){_CLOCK}a\.?m\b\.?": r"午前\1時\2分",
    rf"(?i){_CLOCK}p\.?m\b\.?": r"午後\1時\2分",
    r"\b(?:at|by|until) (\d\d?)(?: o'clock|(?=[,.;] | on |\.$))": r"\1時",
    "時分": "時",
    r"\bnoon\b": "正午",
    **{
        rf"\b{day}(?:days?|sday|nesday|rsday|urday)?\b": f"{kanji}曜日"
        for day, kanji in zip(
            ("Mon", "Tue", "Wed", "Thu", "Fri", "Sat", "Sun"), "月火水木金土日", strict=True
        )
    },
    r"(?i)\b(?:the )?day after tomorrow\b": "明後日",
    r"(?i)\btomorrow\b": "明日",
    r"(?i)\b(?:today|tonight|this (?:morning|afternoon|evening))\b": "本日",
    r"(?i)\b(?:yesterday|last night)\b": "昨日",
    **{
        rf"(?i)\b{which} {period}\b": prefix + kanji
        for which, prefix in (("last", "先"), ("this", "今"), ("next", "来"))
        for period, kanji in (("week", "週"), ("month", "月"))
    },
    r"\bhalf an hour\b": "30分",
    r"\ban?(?= (?:hour|day|week|month|year)\b)": "1",
    r"(\d{1,4}(?:\.\d{1,3})?) million": r"\1百万",
    r"JPY ?(?=\d)": "¥",
    **{
        rf"(?<=[\d万])[ -]?(?:{english})\b": japanese
        for english, japanese in {
            "yen|JPY": "円",
            "dollars?": "ドル",
            "per ?cent": "%",
            "min(?:ute)?s?": "分",
            "hours?": "時間",
            "(?:business |working )?days?": "日間",
            "nights?": "泊",
            "weeks?": "週間",
            "months?": "か月",
            "years?": "年",
            "people|persons?": "人",
        }.items()
    },
    # Or the next word would be read as a counter.
    r"(?<=\d) (?=[A-Za-z])": "  ",
}
CHINESE = {
    "两": "二",
    "亿": "億",
    **{
        f"(?:星期|周|週|礼拜)[{day}]": f"{kanji}曜日"
        for day, kanji in zip([*"一二三四五六", "日天"], "月火水木金土日", strict=True)
    },
    "上午|早上": "午前",
    "下午|晚上": "午後",
    # A little, unless it is one o'clock.
    "(?<![前後十])一[点點](?![钟半])": "些",
    "今天": "本日",
    "明天": "明日",
    "后天": "明後日",
    "昨天": "昨日",
    "下个?(?=[周月])": "来",
    "上个?(?=[周月])": "先",
    "(?:本|这个?)(?=[周月])": "今",
    "周": "週",
    **{
        rf"(?<=[\d一二三四五六七八九十百千万]){chinese}": japanese
        for chinese, japanese in {
            "日?元": "円",
            "[号號]": "日",
            "[点點]钟?": "時",
            "个?小时": "時間",
            "天": "日間",
            "个月": "か月",
            "楼": "階",
        }.items()
    },
}
ENGLISH_PROSE = re.compile(r"\b[A-Za-z]+,? [a-z]+\b")
CHINESE_WORD = re.compile("[请們们你您给说这邮为对吗寫]")
HIRAGANA = re.compile("[ぁ-ん]")
LATIN_WORD = re.compile(r"\b[a-z]{2,}\b(?![.@/:])", re.ASCII)
# Fewer are a product's name or a title.
LEAST_ENGLISH_WORDS = 6


def _rewriter(table: dict[str, str]) -> Callable[[str], str]:
    rows = [(re.compile(pattern, re.ASCII), wording) for pattern, wording in table.items()]

    def rewrite(text: str) -> str:
        for pattern, wording in rows:
            text = pattern.sub(wording, text)
        return text

    return rewrite


_from_english, _from_chinese = _rewriter(ENGLISH), _rewriter(CHINESE)


def is_foreign(text: str) -> bool:
    """Whether much of the text is not in Japanese."""
    words = len(LATIN_WORD.findall(text))
    return is_chinese(text) or words >= max(LEAST_ENGLISH_WORDS, len(HIRAGANA.findall(text)) / 3)


def with_japanese_values(text: str) -> str:
    """The text with March 13 as 3月13日 and 下午3点 as 午後3時."""
    if is_chinese(text):
        return _from_chinese(text)
    return _from_english(text) if ENGLISH_PROSE.search(text) else text


def is_chinese(text: str) -> bool:
    return len(CHINESE_WORD.findall(text)) > len(HIRAGANA.findall(text)) / 3
