"""The points of an instruction: each thing that it tells, clause by clause."""

import re
from collections.abc import Iterator
from enum import Enum, auto
from typing import NamedTuple

from jasocial.morphology import Token
from jasocial.situation.cast import Cast
from jasocial.situation.names import mentions
from jasocial.situation.passage import Passage
from jasocial.situation.value import Value

# Words about the mail and its people, which the mail itself has no need of.
_FRAME = (
    "メール 文面 文章 文案 本文 件名 返信 返事 連絡 書く 作る 作成 送る 伝える 添える 入れる 触れる 述べる 盛り込む 含める "
    "知らせる 知らせ 頼む 依頼 聞く 尋ねる 質問 問い合わせる 問い合わせ 謝る 謝罪 詫びる 詫び 礼 御礼 感謝 挨拶 催促 促す 提案 "
    "勧める 断る 断り 報告 案内 説明 内容 用件 状況 補足 理由 宛て先 宛て 差出人 差し出し 相手 署名 担当 上司 部下 同僚 同期 "
    "友人 友達 先輩 後輩 学生 教員 教授 先生 取引先 客 御客様 顧客 本人 自分 以下 下記 上記 次 転送 丁寧 丁重 簡潔 失礼 "
    "求める 答える 示す 考える 知る 誘う 先方 弊社 当社 自社 うち 内 指導 from 確かめる 通知 返す 送信 お願い 願い"
)
FRAME = frozenset(_FRAME.split())
# Said to the writer alone: how to write, or what to keep back.
ASIDE = re.compile(
    "(?:書|言わ|触れ|伝え|出さ|入れ|漏らさ|知らせ|教え|見せ|明かさ)か?(?:ない|ず|なく)|伏せ|内緒|秘密|内密|社外秘|オフレコ|ここだけ|本音|本当は|正直"
    "|ちなみに|余談|参考まで|背景|トーン|口調|文体|敬語|調子で|感じ[でに]|ように[。!]?$|すぎない|角[がを]立|字(?:以内|程度)で|短[くめ]|やんわり|柔らか|カジュアル"
)
ASKED = re.compile(
    "(?:こと|旨|点)(?:[、をもと]|。?$)|か(?:どうか)?[、をもと。]|か$|(?:と|って|[をも])、?(?:伝え|添え|書[いきく]|言[っいう]|知らせ|案内|入れ|聞[いきく]|尋ね|知り)"
    "|ほしい|もらう|もらい|^[・\\-*●■]"
)
PARTY = re.compile(
    "^(?:あなた|私|わたし|僕|俺|自分)は[^。]*(?:です。|[^ぁ-ん]。?|、)$|として、?$|^(?:宛先|差出人?|相手|署名|from|to)",
    re.IGNORECASE,
)
# What the reader said or asked, and so knows.
HEARD = re.compile(
    "(?:頼ま|言わ|誘わ|聞か|尋ねら|求めら|勧めら|(?:打診|依頼|相談|希望|質問)さ)れ|[てで](?:くれ|き)(?:た|まし)|とのこと|との?(?:相談|連絡|苦情|希望|依頼|要望|メール|問い合わせ)|[をと]希望|」"
)
NOTED = re.compile("[はもを:】]|不[可要]|可能|必[要須]|持参|無料|済")
PAST = re.compile(
    "(?:た|だ|て(?:い(?:ます|る|ません|ない))|ず|おり)(?:ので|が|ため|ところ|けど|から|のに)?[、。]?$"
)


class Weight(Enum):
    """How plainly the prompt wants a point in the mail."""

    ASKED = auto()
    """〜ことを伝えて, or an item of a list."""
    TOLD = auto()
    """Stated as how things are or will be."""
    BACKGROUND = auto()
    """What has happened, which the reader may well know."""


class Point(NamedTuple):
    """One clause of an instruction."""

    text: str
    words: list[Token]
    values: list[Value]
    weight: Weight


def points(passage: Passage, cast: Cast) -> Iterator[Point]:
    if ASIDE.search(passage.plain):
        return
    people = list(mentions(passage))
    parties = [one for one in people if one.name in (cast.writer, cast.reader)]
    skipped = [(_described_from(passage, one.start), one.end + len(one.title)) for one in parties]
    skipped += [(one.start, one.end + len(one.title)) for one in people]
    start = 0
    for end in _clause_ends(passage):
        inside = {*range(start, end)}.difference(*(range(*span) for span in skipped))
        words = [word for word in passage.words if word.start in inside and word.lemma not in FRAME]
        values = [value for value in passage.values if value.start in inside]
        text = passage.plain[start:end]
        introduces = any(start <= one.start < end for one in parties if one.name == cast.writer)
        if (words or values) and not (introduces or PARTY.search(text)):
            shown = passage.text[start:end].strip("、。・ /")
            addresses = any(start <= one.start < end for one in parties)
            yield Point(shown, words, values, _weight(passage, start, end, addresses))
        start = end


def _weight(passage: Passage, start: int, end: int, addresses: bool) -> Weight:
    text = passage.plain[start:end]
    if HEARD.search(passage.plain, start) and not ASKED.search(passage.plain, end):
        return Weight.BACKGROUND
    if ASKED.search(text):
        return Weight.ASKED
    says = any(start <= token.start < end and _is_predicate(token) for token in passage.tokens)
    noted = NOTED.search(text) or any(start <= value.start < end for value in passage.values)
    if addresses or PAST.search(text) or not (says or noted):
        return Weight.BACKGROUND
    return Weight.TOLD


def _is_predicate(token: Token) -> bool:
    return token.pos[0] in ("動詞", "助動詞", "形容詞")


def _described_from(passage: Passage, name: int) -> int:
    """Where 取引先の青葉製菓の begins, before a name."""
    start = name
    for token in reversed([token for token in passage.tokens if token.end <= name]):
        if token.pos[0] not in ("名詞", "接尾辞", "接頭辞", "空白") and token.surface not in (
            "の",
            "・",
        ):
            break
        start = token.start
    return start


def _clause_ends(passage: Passage) -> Iterator[int]:
    tokens = passage.tokens
    for at in range(1, len(tokens) - 1):
        before, token = tokens[at - 1], tokens[at]
        leads_on = before.pos[1] in ("格助詞", "係助詞") and before.surface != "で"
        if (
            (token.surface in ("、", "，") and not leads_on)
            or (token.surface in ("/", "／") and not before.surface.isdigit())
            or (
                before.surface == "こと"
                and token.surface in ("と", "や")
                and tokens[at + 1].surface != "、"
            )
        ):
            yield token.end
    yield len(passage.text)
