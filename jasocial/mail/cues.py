"""What a line of a mail is, from its shape: a header field, an item, a greeting, a closing."""

import re

from jasocial.titles import TITLES, any_of

FIELDS = {
    "subject": "件名|メール件名|メールの件名|件名案|タイトル|題名|表題|subject(?: line)?|title",
    "to": "宛先|宛名|送信先|受信者|to",
    "body": "本文|メール本文|メールの本文|body|message",
    "other": "差出人|(?:メール)?送信者|送信元|送信日時?|添付(?:ファイル)?|from|b?cc|date|sent",
}
FIELD = re.compile(
    r"[・■●◆▼]?\s?(?P<bracket>[【\[［<＜《])?(?:"
    + "|".join(f"(?P<{name}>{labels})" for name, labels in FIELDS.items())
    + r")(?(bracket)\s?(?:[:：]|[】\]］>＞》]\s?[:：]?)|\s?(?:[:：]|$))\s*",
    re.IGNORECASE,
)
# In [宛名]様 the brackets are a blank for the name, and no label.
BARE_TITLE = re.compile(rf"(?:{any_of(TITLES)}|各位|御中)へ?[、,]?")
ITEM = re.compile(
    r"[・■□●◆◇▼▶►★☆※①-⑳]|[○◯](?![○◯月年日時])|[（(]?\d{1,2}[.．)）](?!\d)|[一二三四五六七八九]、|【|https?://"
    r"|[^\s、。，「:：]{1,14}\s?(?:：|:(?![\d/]))|.{0,8}\d:\d\d\s|記$|以上$"
)
GREETING = re.compile(
    r"(?:いつも|平素より|平素は)?(?:大変|たいへん)?(?:お世話に|お疲れ|おつかれ|ご無沙汰|ご苦労)|拝啓|謹啓|前略"
    r"|拝復|こんにちは|こんばんは|おはよう|お?(?:久|ひさ)しぶり|はじめまして|初めまして|突然の|やっほ"
)
CLOSING = re.compile(
    r"(?:(?:よろしく|宜しく)(?:お願い|おねがい)?(?:いたします|致します|します|申し上げます)?ね?"
    r"|(?:お願い|お祈り|お詫び|お礼|御礼)(?:いたします|致します|申し上げます)|お待ちしております"
    r"|ご自愛ください(?:ませ)?|お大事に.{0,9}|またね|^以上(?:です)?|敬具|敬白|謹白|草々|かしこ)"
    r"[^\w」』）)]{0,6}$"
)
# The longest formula with the marks after it. The rest of a line need not be searched.
CLOSING_CHARACTERS = 24
SENTENCE = re.compile(
    r"[。！？!?]|[ぁ-ん][．.、，]|[a-z]{3}\.(?:$| [A-Z])"
    r"|(?:です|ます|ました|ません|ください|[ねよ])\W{0,4}$"
    r"|(?<=.{7})[ぁ-ん](?<!さん|くん|ゃん|さま|より|.へ)[\W笑]{0,4}$"
)
POSTSCRIPT = re.compile(r"[（(【]?(?:追伸|追記|[PpＰ][.．]?\s?[SsＳ](?![A-Za-z\d]))|※")


def field_of(text: str) -> tuple[str, str] | None:
    """The name (a key of FIELDS) and the value of a header line such as 件名：お礼."""
    found = FIELD.match(text)
    if found and found["bracket"] and BARE_TITLE.fullmatch(text, found.end()):
        return None
    return (found.lastgroup, text[found.end() :]) if found and found.lastgroup else None


def is_prose(text: str) -> bool:
    """Whether the line holds a sentence, rather than a name, a label or an item."""
    return ("。" in text or bool(SENTENCE.search(text))) and not ITEM.match(text)


def is_closing(text: str) -> bool:
    """Whether the line ends on a closing formula (結び)."""
    return bool(CLOSING.search(text[-CLOSING_CHARACTERS:])) and (
        text == "以上" or not ITEM.match(text)
    )
