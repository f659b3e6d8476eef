"""Who writes, who reads, and on whose side the others stand."""

import re
from collections.abc import Callable, Sequence
from typing import NamedTuple

from jasocial.situation.names import Mention, same_person
from jasocial.situation.passage import Passage
from jasocial.titles import RANKS, TITLES, any_of

_LABEL = r"\s?[:】\]=は]"
SELF = re.compile(
    r"(?:あなた|貴方|私|わたし|僕|ぼく|俺|おれ|オレ|わし|自分|当方|こちら|こっち)(?:の名前)?(?:\s?[:】=(]|は"
    r"|、| )[^。]{0,40}$"
    rf"|(?:差出人?|送信者|送り主|発信者?|署名|書き手|名義|氏名|from){_LABEL}?[^。:]{{0,30}}$"
    r"|(?:\bI'm|\bI am|\bYou are|\bMy name is|\bsign|我是|我叫|你是)[^。]{0,30}$",
    re.IGNORECASE,
)
IN_CHARGE = re.compile(rf"(?<![一-鿿])(?:担当者?|教員名?|(?<!の)名前?){_LABEL}[^。:]{{0,20}}$")
SIGNS = re.compile(
    r"(?:\([^()]{1,10}\))?(?:です|と申します|と[い言]います|として|名義|の名前で|(?:より"
    r"|から)[。)]?$)"
)
# 主任の赤星が、部下の比嘉さんに提案する
NARRATED = re.compile(
    rf"(?:\([^()]{{1,10}}\))?(?:が|から|より)、?[^。、]{{0,25}}?"
    rf"(?:{any_of(TITLES)}[にへ]|[にへ](?:、|送る))"
    rf"|は、.*?(?:{any_of(TITLES)}(?:[にへ]|から)|[^ぁ-ん][にへ]、)"
)
FROM_TO = re.compile(rf"から、?[^。、]{{0,25}}{any_of(TITLES)}へ(?!の)")
# An exercise tells of its writer: 出版社の編集者・久遠は、
TOLD_OF = re.compile("[^はが、]+(?:・|である)")
# Notes and drafts end as a mail does: 主任 郷
SIGNS_OFF = re.compile(r"(?:\([ぁ-ん]+\)|から| 学籍.*)?[。)]?$")
ABOUT_ANOTHER = re.compile(
    "[はがとにを、]$|(?:友達|友だち|友人|同期|同僚|部下|後輩|先輩|上司)の ?$"
)
POSTED = re.compile("^[^はが]*[^ぁ-ん][の・、 ]$")
NOTED = re.compile(
    r"[。)/]|$|(?:が|から|より)(?!.*(?:「|れ[たまて、]|[き来](?:た|まし)|依頼|相談))"
)
CLOSES = re.compile(r"[。.、,()/【]|で[、。]| 学籍|of |from |$")
ADDRESSED = re.compile(
    rf"(?:宛先?|あて先|宛て先|送り先|送信先|送付先|相手|請求先|お客様|\bto){_LABEL}[^。:]{{0,30}}$"
    r"|\b(?:e-?mail|mail|write|reply|note|message) to [^。,]{0,40}$|[给給][^。,]{0,15}$",
    re.IGNORECASE,
)
# How surely each particle after a name makes that person the reader.
TOWARD = (
    (
        re.compile(
            r"(?:\([^()]{0,30}\))?(?:へ|宛|あて|に対し|に[、。]|に.{0,12}(?:メール|返信|返事))"
        ),
        4,
    ),
    (
        re.compile(
            r"(?:\([^()]{0,30}\))?に(?!も|は|よ[るり]|ついて|.{0,6}(?:もら|いただ|言われ|頼まれ))"
        ),
        3,
    ),
    (re.compile(r"(?:\([^()]{0,30}\))?(?:から|より|を|に)"), 2),
)
ENGLISH_READER = re.compile(
    r"\b(?:Mr|Mrs|Ms|Dr|Prof|Professor|to|friend|colleague|co-?worker|boss|subordinate|recruiter"
    r"|customer|client)[.,]? (?:[A-Z][a-z]+(?:-san|-sensei)? )*\(?$"
)
# Notes may give the reader no title: けんとに謝りたい。
TOLD = re.compile(
    "[にへ](?:[、。]|[^。、]{0,14}(?:謝|伝え|連絡|頼|送[るり]|誘[いう]|聞[きいく]|お礼|催促|提案|挨拶|メール))"
)
FRIEND = re.compile(
    "(?:友人|友達|友だち|友|同期|同級生|幼なじみ|仲間|若手|学生|生徒|ゼミ生|部下|同僚|後輩)[の、・]?$"
)
OWN_SIDE = re.compile(
    r"(?:うち|弊社|当社|自社|当店|当院|当方|社内|自分の|私の|あなたの|上司|上長|同僚|同期|部下"
    r"|先輩|後輩|後任|前任"
    r"|同じ[課部]|指導教[員授官]|ゼミの|\bmy |\bour )[^。、にをがと]{0,14}$",
    re.IGNORECASE,
)
OTHER_SIDE = re.compile(
    r"(?:先方|取引先|得意先|相手|御社|貴社|客|[様ん]の|\btheir )[^。、にをがと]{0,14}$"
)
RANK_FIRST = re.compile(rf"{any_of(RANKS)}[の・、( ]?$")
SENDER = re.compile(r"(?:from|差出人|送信者)\s?:", re.IGNORECASE)
SPEAKS = re.compile(r"(?:\(.*\))?:")
ROMAN_WRITER = re.compile(
    r"\b(?:I'm|I am|[Yy]ou are|[Mm]y name is|[Ss]ign it|[Ss]ign as) ([A-Z][a-z]+\b|[ァ-ー・]+)"
)
ROMAN_READER = re.compile(
    r"\bto [^.]{0,30}?(?:(?:Mr|Mrs|Ms|Dr|Prof|Professor)\.? ([A-Z][a-z]+)|([A-Z][a-z]+)-(?:san"
    r"|sama|sensei|kun)\b)"
)
# From this score on, the prompt says who the reader is; below it, that is a guess.
SURE = 4


class Cast(NamedTuple):
    """Names as the prompt writes them, without titles. One that it does not give is empty."""

    writer: str
    reader: str
    reader_is_sure: bool
    """Whether the prompt addresses the mail to this person, and to no other."""
    own_side: frozenset[str]
    """Other people whom the prompt puts in the writer's company or school."""
    other_side: frozenset[str]
    """Other people whom it puts in the reader's."""
    everyone: frozenset[str]


class _Named(NamedTuple):
    mention: Mention
    before: str
    after: str
    """What follows the title."""
    closes: bool
    """Whether it is in the last sentence."""


def read_cast(instruction: Sequence[Passage], quote: Sequence[Passage]) -> Cast:
    told, quoted = _named(instruction), _named(quote)
    writer = _best(told, _writes) or _greeted(quoted)
    others = [named for named in told if not same_person(named.mention.name, writer)]
    reader = _best(others, _reads)
    addressed = {named.mention.name for named in others if _reads(named) >= SURE - 1}
    sure = len(addressed) == 1 and any(_reads(named) >= SURE for named in others)
    if not addressed:
        reader = (
            _sender([named for named in quoted if not same_person(named.mention.name, writer)])
            or reader
        )
    rest = [named for named in others if not same_person(named.mention.name, reader)]
    theirs = {named.mention.name for named in rest if _is_theirs(named)}
    ours = {named.mention.name for named in rest if _is_ours(named)}
    text = "\n".join(passage.plain for passage in instruction)
    writer, reader = (
        writer or _romanised(ROMAN_WRITER, text),
        reader or _romanised(ROMAN_READER, text),
    )
    everyone = {named.mention.name for named in told + quoted} | ({writer} - {""})
    return Cast(
        writer, reader, sure, frozenset(ours - theirs), frozenset(theirs), frozenset(everyone)
    )


def _romanised(pattern: re.Pattern[str], text: str) -> str:
    found = pattern.search(text)
    return found[found.lastindex or 0] if found else ""


def _named(passages: Sequence[Passage]) -> list[_Named]:
    return [
        _Named(
            mention,
            passage.plain[: mention.start],
            passage.plain[mention.end :].lstrip().removeprefix(mention.title),
            passage is passages[-1],
        )
        for passage in passages
        for mention in passage.mentions
    ]


def _best(people: list[_Named], score: Callable[[_Named], int]) -> str:
    best = max(people, key=score, default=None)
    return best.mention.name if best and score(best) else ""


def _writes(named: _Named) -> int:
    mention, before, after, last = named
    if mention.title and not (SELF.search(before) and after.startswith("です")):
        return 0
    if mention.title and ADDRESSED.search(before):
        return 0
    signs, closes = SIGNS.match(after), CLOSES.match(after)
    if SELF.search(before) and (signs or closes):
        return 4 + bool(signs)
    if after.startswith("として"):
        return 4
    if re.match(r"より[。)]?$|→", after) or (before, after) == ("(", ")"):
        return 3
    # In 会場は金沢です, the topic is something else.
    if signs and (IN_CHARGE.search(before) or not re.search("[はが]", before)):
        return 3
    signed = SIGNS_OFF.match(after) and (last or before.endswith(" "))
    if signed and not any(rule.search(before) for rule in (ABOUT_ANOTHER, ADDRESSED, OTHER_SIDE)):
        return 1 + last
    if FROM_TO.match(after) or (after.startswith("は、") and TOLD_OF.fullmatch(before)):
        return 2
    if FRIEND.search(before) and not NARRATED.match(after):
        return 0
    if OWN_SIDE.search(before) or ADDRESSED.search(before):
        return 0
    if NARRATED.match(after) and before:
        return 2
    if closes and IN_CHARGE.search(before):
        return 3
    # Notes name their writer by post: 経理の下平。
    return int(
        len(mention.name) > 1
        and bool(POSTED.search(before) and NOTED.match(after))
        and not OTHER_SIDE.search(before)
    )


def _reads(named: _Named) -> int:
    mention, before, after, _ = named
    if ADDRESSED.search(before):
        return SURE + 1 + bool(mention.title)
    if not (mention.title or FRIEND.search(before)):
        told = len(mention.name) > 1 and TOLD.match(after)
        return int(bool(told or ENGLISH_READER.search(before)))
    return next((score for particle, score in TOWARD if particle.match(after)), 1)


def _greeted(quoted: list[_Named]) -> str:
    """The person to whom the one quoted mail was written."""
    names = {
        mention.name
        for mention, before, after, _ in quoted
        if mention.title and not before and after[:1] in ("", "、")
    }
    return names.pop() if len(names) == 1 else ""


def _sender(quoted: list[_Named]) -> str:
    for mention, before, after, _ in quoted:
        signs = not mention.title and (
            not after or after.startswith(("です", "と申します", ")", "」"))
        )
        if signs or SENDER.match(before) or SPEAKS.fullmatch(after):
            return mention.name
    return ""


def _is_ours(named: _Named) -> bool:
    mention, before, *_ = named
    untitled = not mention.title and RANK_FIRST.search(before)
    return bool(untitled or OWN_SIDE.search(before))


def _is_theirs(named: _Named) -> bool:
    mention, before, *_ = named
    return bool(mention.title.endswith("様") or OTHER_SIDE.search(before))
