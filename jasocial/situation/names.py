"""Find the people whom a sentence names."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from jasocial.morphology import Token, name_readings, synonym_groups, tokenize
from jasocial.titles import COURTESIES, RANKS, TITLES, any_of

REMEMBERED_NAMES = 16384
TITLE = re.compile(rf" ?(?:副?{any_of(TITLES)}|(?:看護)?師長){{1,2}}")
TITLE_INITIALS = frozenset(" 副看") | {title[0] for title in TITLES}
NEVER_IN_A_NAME = frozenset(("助詞", "助動詞", "補助記号", "接頭辞", "空白"))
# Where a name may stand with no title: 林です, 鳥越として, 私(志水), the end of a line.
NAME_ENDS = re.compile(
    r"です|でござい|と申し|として|より|から|だ[よっ]|名義|[がにへはをとで。.、,() /→」【]|$"
)
INTRODUCED = re.compile(
    rf"(?:[の、・:( 】]|^|(?:私|わたし|僕|俺|おれ|オレ|自分|あなた|名前?|署名|担当|教員|差出人)は"
    rf"|友達|友人|{any_of(RANKS)})$"
)
FAMILIAR = re.compile("(?:^|(?:私|わたし|僕|俺|自分|あなた)は|(?:友達|友人|親友|学生|同期|生)の?)$")
POSTED = re.compile(rf"(?:{any_of(RANKS)}|[員部課係科年生]|経理|営業|総務|人事|担当|ている)の?$")
# The longest thing that those look for.
LONGEST_LEAD = 8
# In あなたは商社の営業、薬袋です, nothing but a name can follow the comma.
APPOSED = re.compile(
    "^(?:あなた|私)は[^、。]{2,30}[一-鿿ァ-ー][、・]$|(?:差出人|署名|担当)[は:] "
    "?(?:[^、。]{1,12}の)?$"
)
SIGNED = re.compile("です|でござい|と申し|[。」]|$")
# Sudachi cuts up こはる, runs 東部長 together and takes 榊 for a tree. In these places, whatever
# its dictionary has as a name or a town is a name.
MISREAD = (
    re.compile("(?:友|友[達人]|友だち)の([ぁ-ー]{2,4}?)[にへ]"),
    re.compile("(?:^|[ 、])([ぁ-ん]{3,4}?)(?:[にへ]|より$|。?$)"),
    re.compile(rf"(?<![一-鿿おご])([一-鿿]{{1,3}}?){TITLE.pattern}[にへ]"),
    re.compile("^(?:あなたは)?[^はが、]*[の・るた]([一-鿿]{1,3})(?:です|として)"),
)
AS_KATAKANA = {code: code + 0x60 for code in range(ord("ぁ"), ord("ゖ") + 1)}
HIRAGANA = re.compile("[ぁ-ん]")
TWO_WORDS = re.compile(
    "[一-鿿ァ-ー][のはがをにとで][一-鿿ァ-ー]{2}|[一-鿿ァ-ー]{2}[のはがをにとで][一-鿿ァ-ー]"
)
LETTERS = re.compile(r"[一-鿿々ヶ﨑ァ-ーぁ-ん]+")
# One kanji that ends a department, qualifies a post or names a relative, and so is no name.
NOT_A_NAME = re.compile(
    "[学部課係科室店社局所班会館年生長員者用宛様副准元新前各同現両御客皆名私僕俺方件際旨後中先母父兄姉弟妹夫妻今当次他人]"
)
# People who are called by their part: 患者さん, お客様, 業者さん.
ROLE = re.compile(
    "[者員生人主手客屋士師家長係社店部課]$|担当|皆|みな|疲|つかれ|苦労|馳走|ちそう|愁傷|世話"
    "|かげ|陰|互|たく|家族"
    "|[子母父兄姉嬢娘孫奥神王殿上嫁婿坊仏月日何有異多仕模左逆無]$|奥|バイト|パート|スタッフ"
    "|メーカー|オーナー|ドライバー|ユーザー|先方|各位|赤$|あなた|名前|氏名"
)
ORGANISATION = re.compile(
    "株式|有限|会社|商[事会店]|[工産興]業|[物水]産|建設|製[作菓薬]|電[機気装]|精[機密]|食品|印刷"
    "|運[輸送]|銀行|信[用金]"
    "|[病医]院|大学|高校|学[園院]|書[房店]|不動産|工務店|物流|[支本]店|支社|工場|営業所|駅$"
    "|ホテル|事務所"
)
# ホテル汐見 is nobody.
HOUSES = ("ホテル", "旅館", "カフェ", "株式会社", "有限会社")
# The longest surname and given name together, and the most words that Sudachi makes of them.
MAX_NAME = 9
MAX_PARTS = 4
# A name that the dictionary lacks is believed up to this length.
MAX_RARE_NAME = 4


class Mention(NamedTuple):
    """A person's name, where it stands."""

    name: str
    title: str
    start: int
    end: int
    """After the name, before its title."""


def find_mentions(text: str, tokens: Sequence[Token]) -> list[Mention]:
    """In the order in which they stand."""
    found = list(plain_mentions(text, tokens))
    for place in (place for pattern in MISREAD for place in pattern.finditer(text)):
        start, end = place.span(1)
        new = not any(one.start < end and start < one.end for one in found)
        if new and _may_be_a_name(place, tokens):
            title = TITLE.match(text, end)
            found.append(Mention(place[1], title[0].strip() if title else "", start, end))
    return sorted(found, key=lambda one: one.start)


def _may_be_a_name(place: re.Match[str], tokens: Sequence[Token]) -> bool:
    word = next((token for token in tokens if (token.start, token.end) == place.span(1)), None)
    # ひかり with no 友達の before it is seldom anybody, and 工場長 is no Mr 工.
    plain = word and HIRAGANA.match(place[1]) and "友" not in place[0]
    # The dictionary has 上司 and 結果 as surnames, but only an everyday word has synonyms.
    everyday = synonym_groups(place[1]) and not TITLE.match(place.string, place.end(1))
    common = everyday or ROLE.search(place[1]) or NOT_A_NAME.fullmatch(place[1])
    if plain or common or TITLE.match(place.string, place.start(1)):
        return False
    return bool(name_readings(place[1].translate(AS_KATAKANA)) or (word and word.pos[2] == "地名"))


def plain_mentions(text: str, tokens: Sequence[Token]) -> Iterator[Mention]:
    """Those that Sudachi's words show, without the guesses of `MISREAD`."""
    ends = {token.end for token in tokens}
    done = 0
    for at, token in enumerate(tokens):
        if token.pos[0] in NEVER_IN_A_NAME or token.start < done:
            continue
        end = token.start + len(token.surface.partition("（")[0])
        title = _title_of(token, text, ends)
        if not (title or NAME_ENDS.match(text, end)):
            continue
        called = title[0].strip() if title else ""
        end = min(end, title.start()) if title else end
        adverb = token.pos[0] == "形状詞" and text.startswith("に", end) and token.surface >= "一"
        unlikely = (
            token.pos[0] == "動詞"
            or adverb
            or (token.pos[2].startswith("サ変") and not SIGNED.match(text, end))
        )
        if not called and (unlikely or _goes_on(tokens[at + 1 : at + 3])):
            continue
        parts = [part for part in tokens[max(0, at + 1 - MAX_PARTS) : at + 1] if part.start >= done]
        start = _start(text, parts, end, called)
        if start is not None and not text.endswith(HOUSES, 0, start):
            yield Mention(text[start:end], called, start, end)
            done = title.end() if title else end


@lru_cache(REMEMBERED_NAMES)
def name_parts(text: str) -> tuple[Token, ...]:
    """The surname and given name, or the one that the text is; nothing if it is no name.

    Sudachi takes 鵜飼 and 林 for common nouns, unless さん follows.
    """
    if not text or ORGANISATION.search(text) or NOT_A_NAME.fullmatch(text):
        return ()
    *words, last = [word for word in tokenize(text + "さん") if not word.surface.isspace()]
    if last.surface != "さん" or not 1 <= len(words) <= 2:
        return ()
    first, given = words[0], words[-1]
    if len(words) == 1:
        return (first,) if first.pos[2] == "人名" else ()
    kana = re.fullmatch("[ぁ-ん]{2,4}", given.surface) and given.pos[0] == "名詞"
    single = (
        len(given.surface) == 1 and given.pos[0] == "名詞" and not NOT_A_NAME.match(given.surface)
    )
    surname = first.pos[2] in ("人名", "地名") and not NOT_A_NAME.fullmatch(first.surface)
    named = surname and (given.pos[2] == "人名" or kana or single)
    return (first, given) if named else ()


def pieces_of(name: str) -> set[str]:
    """The name, its surname and its given name: any of them calls the person."""
    return {name, *(part.surface for part in name_parts(name))} - {""}


def same_person(one: str, other: str) -> bool:
    """Whether one name is the other, or its surname or given name."""
    one, other = one.replace(" ", ""), other.replace(" ", "")
    return one in pieces_of(other) or other in pieces_of(one)


def _title_of(token: Token, text: str, ends: set[int]) -> re.Match[str] | None:
    """Sudachi may run the end of a name into its title: 西田部/長, 穴/山様."""
    for cut in (token.end, token.end - 1):
        if cut > token.start and text[cut : cut + 1] in TITLE_INITIALS:
            title = TITLE.match(text, cut)
            if title and title.end() in ends:
                return title
    return None


def _goes_on(following: Sequence[Token]) -> bool:
    """Whether a given name follows after a space."""
    return len(following) == 2 and all(
        token.surface.isspace() or token.pos[3] == "名" for token in following
    )


def _start(text: str, parts: Sequence[Token], end: int, title: str) -> int | None:
    """Where the longest name that ends here begins."""
    for part in parts:
        if part.pos[0] in ("補助記号", "空白"):
            continue
        name = text[part.start : end]
        if len(name) > MAX_NAME or TWO_WORDS.search(name):
            continue
        if not LETTERS.fullmatch(name.replace(" ", "", 1)):
            continue
        # ため and よう are names too, but seldom.
        kana = HIRAGANA.match(name)
        titled = title.startswith(COURTESIES) if kana else title
        likely = titled or part.pos[2] == "人名"
        likely = likely or _follows(FAMILIAR if kana else INTRODUCED, text, part.start)
        if likely and (len(name) > 1 or end == part.end) and name_parts(name):
            return part.start
    called = title or SIGNED.match(text, end)
    return _rare_name(text, parts, end, title) if called and end == parts[-1].end else None


def _follows(pattern: re.Pattern[str], text: str, start: int) -> bool:
    return bool(pattern.search(text, max(0, start - LONGEST_LEAD), start))


def _is_seldom_a_name(text: str, word: Token, title: str) -> bool:
    """The dictionary prefers a town or a noun, but the word has a title or signs: 大門課長."""
    if word.pos[0] not in ("名詞", "動詞") or word.surface[0] < "一":
        return False
    # A line of a word or two is a signature, but a sentence of one noun sets the scene.
    spaced = text.endswith(" ", 0, word.start) or (not word.start and word.end == len(text))
    proper = word.pos[1] == "固有名詞"
    marked = spaced or proper or bool(title) or _follows(POSTED, text, word.start)
    placed = marked and _follows(INTRODUCED, text, word.start)
    common = NOT_A_NAME.fullmatch(word.surface) or ROLE.search(word.surface)
    return placed and not common and bool(name_readings(word.surface))


def _rare_name(text: str, parts: Sequence[Token], end: int, title: str) -> int | None:
    """A name that the dictionary lacks: Sudachi cuts it into kanji, or takes it for a noun."""
    if _is_seldom_a_name(text, parts[-1], title):
        return parts[-1].start
    courteous = title.startswith((*COURTESIES, "先生"))
    start, pieces = end, 0
    for part in reversed(parts):
        if part.lemma == "御" or part.pos[1] == "数詞":
            return None
        if NOT_A_NAME.fullmatch(part.surface) or not LETTERS.fullmatch(part.surface):
            break
        letter = len(part.surface) == 1 and part.surface >= "一"
        apposed = not title and APPOSED.search(text, 0, part.start)
        noun = not pieces and (courteous or apposed) and part.pos[0] == "名詞"
        if not (
            letter
            or (title and part.pos[1] == "固有名詞")
            or (noun and not ROLE.search(part.surface))
        ):
            break
        start, pieces = part.start, pieces + 1
    name = text[start:end]
    if not name or len(name) > MAX_RARE_NAME or ORGANISATION.search(name):
        return None
    if title:
        return start if len(name) > 1 or (courteous and not ROLE.search(name)) else None
    own = APPOSED.search(text, 0, start) or text.endswith(("私は", "僕は"), 0, start)
    return start if (pieces > 1 or own) and _follows(INTRODUCED, text, start) else None
