"""Tell the lines that name somebody from short sentences and items."""

import re

from jasocial.mail.cues import GREETING, ITEM
from jasocial.mail.trade_names import is_trade_name
from jasocial.titles import TITLES, any_of

# A company, a department, a post and a full name fit in this.
MAX_NAME_LINE = 50
MAX_NICKNAME = 2

# Besides a person's titles: those of a group, and any other post, such as 委員長.
TITLE = rf"(?:{any_of(TITLES)}|各位|御中|長|-san)(?:へ|江)?|(?<!へ)へ"
TITLED = re.compile(rf"(?:{TITLE})(?:\s?[（(][^（(]{{1,20}}[)）])?[、,，:：〜～！!]?$")
GROUP = re.compile(
    "[^。！？!?]{1,30}(?:の|(?<![まで]し)た|いる)(?:皆|みな|お客)(?:様|さま)方?へ?、?"
)
COPIED = re.compile(r"[（(]\s?(?:cc|ｃｃ|写し?)[:：\s][^。]{1,40}[)）]", re.IGNORECASE)
FORMAL = re.compile("(?:様|皆さま|殿|各位|御中|先生)$")
ENGLISH_SALUTATION = re.compile(r"(?:dear|hi|hey|hello) [^.!?。,]{1,40}[,、]?$", re.IGNORECASE)
VOCATIVE = re.compile(rf"([^。！？!?、，「]{{0,30}}?(?:{TITLE}))(?:[、,，:：]\s*|\s+)(?=\S)")
BRACKETED = re.compile(r"[\[［（(<＜{][^\[［（(<＜{。]{1,30}?[\]］）)>＞}]")
REMARK = re.compile(r"(?<=[ぁ-ん])\s?[（(][^（(ぁ-ん]{3,30}[)）]$")
SURNAME = re.compile(r"(?:^|\s)[一-鿿々]{2,3}$")
ENGLISH_PROSE = re.compile(r"(?:^| )(?!of |and )[a-z]+ [a-z]+\b|[a-z] [a-z]+\.$")
# The hiragana that may stand between the nouns of a name line.
JOINING = re.compile(
    r"親愛なる|(?:尊敬|敬愛)する|あなたの|ご(?=担当)|お(?=名前|客)|(?<=[^ぁ-ん])の(?=.)"
    r"|(?<=会社)(?![のにではがをへとか])[ぁ-んー]{2,6}|^[ぁ-んー]{3,5}(?<![のはがにをで])(?=銀行|商事|工業|病院|大学|保育|株式)"
)
NOUNS = r"(?:[^\Wぁ-ん]|[\s〇○◯●△▲□×＊*・.,&＆/／|｜()（）〒#@'’\-−－―])"
NAME = re.compile(rf"{NOUNS}*(?P<kana>[ぁ-ん][ぁ-んー]{{0,4}})?")
VERB_ENDING = re.compile(
    r"(?:です|ます|した|して|する|った|って|ない|たい|から|まで|あり|なし|[ねよだをにはがでの])$"
)
# Words that make a whole line of a mail and have the shape of a name.
NOT_A_NAME = re.compile(
    r"(?:以上|記|敬具|敬白|謹白|草々|かしこ|拝啓|謹啓|前略|拝復|了解|承知|感謝|多謝|OK|笑|w+|では|それでは|また|じゃ.{0,3}"
    r"|はい|うん|ねえ|ねぇ|あの|やあ|おーい|よう|おう|さて|実は|まず|ほな|バイバイ|サンキュー|ファイト|ドンマイ|ゴメン|至急)$"
    r"|敬具|草々|また[ねなあ]|ごめん|すま[んな]|すみません|ありがと|よろし|おやすみ|おめでと|がんば|たのむ|りょ[ーうか]{0,3}い$|どうも"
    r"|あけおめ|ことよろ|おっ[すけ]|おつ|おは|わかった|いいよ|お(?:待ち|かげ|互い|気の毒)|ごちそう|ご馳走|ご愁傷|ごくろう|さすが"
)
CONTACT = re.compile(
    r"(?:tel|fax|phone|mobile|e-?mail|mail|url|web|hp|電話(?:番号)?|携帯(?:電話)?|内線(?:番号)?|直通"
    r"|メール(?:アドレス)?|住所|連絡先|学籍番号|学生番号"
    r"|担当者?|営業時間|受付時間|定休日|所在地|ホームページ|所属|氏名|名前|署名|差出人|ＴＥＬ|ＦＡＸ)"
    r"\s?[:：.\d]|〒|[📞☎✉📧]|[\w.+-]{1,64}@[\w.-]+$|https?://[!-~]+$",
    re.IGNORECASE,
)
SIGN_OFF = re.compile(
    r"(?:(?:best|kind|warm) )?regards,?|sincerely,?|心を込めて、?"
    r"|(?:iphone|ipad|android|スマートフォン)から送信",
    re.IGNORECASE,
)
FROM = re.compile(r"\s?(?:より|拝)?[^\w\]］）)>＞}〇○◯●△▲□×。！？!?、]{0,4}$")


def is_name(text: str) -> bool:
    """Whether the text is nothing but a name, an affiliation or a placeholder for one."""
    if _is_no_name(text):
        return False
    plain = JOINING.sub("", BRACKETED.sub("〇", REMARK.sub("", text)))
    found = NAME.fullmatch(plain)
    # The colon of 森（内線：12） makes no item.
    item = ITEM.match(re.sub("(?<=.)（.*", "", text).lstrip("●□○◯"))
    if not plain or not found or item or ENGLISH_PROSE.search(plain):
        return False
    kana, before = found["kana"], plain[: found.start("kana")]
    if kana and before and not before[-1].isspace():
        # 山田さくら, but not 楽しみ or 確認します.
        return bool(SURNAME.search(before)) and len(kana) > 1 and not VERB_ENDING.search(kana)
    return True


def is_titled(text: str) -> bool:
    """Whether the text addresses somebody by a title or honorific: 田中様, 各位, 葵へ."""
    if GROUP.fullmatch(text) or COPIED.fullmatch(text):
        return True
    if _is_no_name(text):
        return False
    title = TITLED.search(text)
    if not title:
        return bool(ENGLISH_SALUTATION.match(text))
    names = re.split(rf"(?:{TITLE})[、,・\s]+", text[: title.start()])
    if FORMAL.search(text) and is_trade_name(text[: title.start()] + "様"):
        return True
    # A nickname has any shape: なっちゃん, おばあちゃん.
    return all(len(name) <= MAX_NICKNAME or is_name(name.strip()) for name in names)


def split_vocative(text: str) -> tuple[str, str] | None:
    """The name and the rest of a line such as 田中さん、お疲れ様です。"""
    found = VOCATIVE.match(text)
    if not found or not is_titled(found[1]):
        return None
    rest = text[found.end() :]
    # In 総務課長 田中様 お疲れ様です the name goes on after the first title.
    longer = VOCATIVE.match(rest)
    if longer and is_titled(longer[1]):
        return text[: found.end() + longer.end(1)], rest[longer.end() :]
    return None if re.match("[はがのをにと]", rest) and found[0][-1] == " " else (found[1], rest)


def is_signer(text: str) -> bool:
    """Whether the text names the writer: 山田, 葵より, [あなたの名前]."""
    if _is_no_name(text):
        return False
    name = FROM.sub("", text, count=1)
    return is_name(name) and not re.search("(?:様|さま|さん)$", name)


def is_affiliation(text: str) -> bool:
    """Whether the text names a firm or shop, where its place says that it may: ひなた写真館."""
    return not _is_no_name(text) and not ITEM.match(text) and is_trade_name(text)


def is_signature_line(text: str) -> bool:
    """Whether the text could be any line of a signature."""
    if "。" in text or len(text) > 2 * MAX_NAME_LINE:
        return False
    return bool(CONTACT.match(text) or SIGN_OFF.fullmatch(text)) or is_signer(text)


def _is_no_name(text: str) -> bool:
    if len(text) > MAX_NAME_LINE or "。" in text:
        return True
    return bool(NOT_A_NAME.match(text) or GREETING.match(text))
