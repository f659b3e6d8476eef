"""The points of an instruction: each thing that it tells, clause by clause."""

import re
from collections.abc import Iterator
from enum import Enum, auto
from itertools import pairwise
from typing import NamedTuple

from jasocial.morphology import Token
from jasocial.situation.cast import Cast
from jasocial.situation.foreign import is_foreign
from jasocial.situation.names import TITLE, Mention
from jasocial.situation.passage import Passage
from jasocial.situation.value import Value

# Words about the mail and its people, which the mail itself has no need of.
_FRAME = (
    "メール 文面 文章 文案 本文 件名 返信 返事 連絡 書く 作る 作成 送る 送信 伝える 添える "
    "入れる 触れる 述べる 込む 盛る "
    "盛り込む 含める 知らせる 知らせ 通知 頼む 依頼 願い 聞く 尋ねる 問う 質問 問い合わせる "
    "問い合わせ 確かめる 謝る 謝罪 "
    "詫びる 詫び 礼 御礼 感謝 挨拶 催促 促す 提案 勧める 断る 断り 報告 案内 説明 求める 答える "
    "リマインド 示す 考える 知る 誘う "
    "内容 用件 状況 補足 理由 宛て先 宛て 差出人 差し出し 相手 署名 担当 上司 部下 同僚 同期 "
    "友人 友達 先輩 後輩 学生 "
    "教員 教授 先生 取引先 客 御客様 顧客 本人 自分 先方 弊社 当社 自社 当店 当院 内 以下 下記 "
    "上記 以上 踏まえる 社内 次 転送 丁寧 丁重 至急 一言"
)
FRAME = frozenset(_FRAME.split())
# Those that Sudachi cuts in two.
FRAME_COMPOUND = re.compile("取引先|得意先|差出人|御礼状|礼状")
# A sentence for the writer alone: what to keep back, or what merely explains.
ASIDE = re.compile(
    "(?:書か|言わ|触れ|伝え|出さ|入れ|漏らさ|知らせ|教え|見せ|明かさ)(?:ない|ず|なく|る必要)"
    "|伏せ|内緒|秘密|内密|社外秘"
    "|(?:書き|言い|触れ|伝え)(?:ません|たく(?:ない|あり))|省[いくき]|内心|心の声"
    "|それはさておき|関係ないけど|どうでもいい|ひとりごと|独り言"
    "|(?i:anyway|by the way|\\bbtw\\b|\\bfyi\\b)|顺便|反正"
    "|オフレコ|ここだけ|本音|本当は|ほんとう?は|正直|ちなみに|余談|参考まで|背景"
    "|(?i:\\b(?:not|never|don't) (?:mention|say|tell|reveal))"
)
# After this, the sentence before is not for the reader either: 理由は家の用事とだけ言う。
TAKES_BACK = re.compile(
    r"とだけ|(?:[くぐ]らい|程度)[のに](?:書き|言い|表現|とどめ|留め)|ぼか[しす]|濁[しす]"
    r"|^\W?(?:でも|ただし?)?、?(?:[こそ](?:れ|こ|の[^。、]{1,4})|最後の.{1,2}|理由|事情)[はにを]"
    r"[^。]{0,6}(?:書[かき]|言[わい]|触れ|伏せ|省|内緒)"
)
# A clause about how to write, or about who writes to whom.
MANNER = re.compile(
    "トーン|口調|文体|敬語|調子|ノリ|雰囲気|形式|書き方|改まっ|日本語で|感じ[でに]|すぎ(?:ない"
    "|ず)|角[がを]立|字(?:以内|程度)で|短[くめ]"
    "|絵文字|顔文字|専門用語|箇条書き|件名|要点|言い回し|言葉[遣づ]|表現|出力|文字数|語尾|長すぎ|[文行]以内|一文"
    "|タメ[口語]|ですます|です・ます|きつ[くう]|堅[くす苦]|丁寧[にめ]|前置き|言い訳|押し[つ付]け"
    "|簡潔|やんわり|軽[くめ]|柔らか|カジュアル|失礼|責め|っぽ[くい]|らしく|機嫌|波風|嫌味|気まず|(?:ないように|めに|めで|ずに"
    "|[^ぁ-ん]に)[。!]$"
)
# 300字 and 3文 measure the mail itself.
OF_TEXT = frozenset("字文行")
PARTY = re.compile(
    "^(?:あなた|私|わたし|僕|俺|自分|自社|学生|教授|先生)[は:][^。]*(?:です。|[^ぁ-ん]。?|、)$"
    "|[主員長当者]として|(?:として|[^ぁ-ん](?:へ|より|宛て?)|さんへ)[、。]?$"
    r"|^\W*(?:style|tone|lang\w*|format|length|count|本日)\W*:|^\W*/?[a-z_]+>$"
    "|^\\W?(?:宛先|差出人?|相手|署名|名前|依頼元|自分:|from|to)(?![a-z])",
    re.IGNORECASE,
)
_SAY = (
    "(?:伝え|添え|書[いきく]|言[っいう]|知らせ|案内|入れ|聞[いきく]|尋ね|知り|問[いう]|催促|依頼"
    "|お願い|頼[みむん]|連絡|報告)"
)
RECIPIENT = re.compile(f"(?<!まで)[にへ]、?{_SAY}")
ASKED = re.compile(
    f"(?:(?<!ひと)こと|旨|点)(?:[、をもと]|。?$)|か(?:どうか)?(?:[、をもと。?]|$)|(?:と|って"
    f"|[をも])、?{_SAY}"
    "|ほしい|もらう|もらい|持参"
)
BULLET = re.compile(r"[・\-*●■]")
TOPIC = re.compile(
    "(?:メール|文面|文[書章案]|返信|返事|手紙|メッセージ|[礼書内拶りび]状)"
    "(?:を[^。]{0,12}|に(?:して|仕[上立]|まとめ)[^。]{0,6}|[にで]|[(。].*)?。?$"
)
# What the writer feels or guesses, what day it is, and the heading of some notes.
MUSING = re.compile(
    "(?:たく(?:ない|ありません)|ようだ|ようです|らしい(?:です)?|みたい(?:です)?|でしょ|かも|っけ|かなあ?|が(?:好き|苦手)|[いたるだよ]ねえ?|ねん|[るいた]わ|ちゃった|[やだ]から|気が[しす].*"
    "|(?:心配|不安|うんざり|しんどい|限界|面倒|困って)[^。、]{0,5}|[ただ]んです)(?:\\(.*\\))?[。、!]?$"
    "|(?:^|て)(?:今日|本日)[はが].?.?[\\d月火水木金土日]|^もう.曜|^[^。、]{0,20}(?:メモ|議事録|やり[と取]り)(?:[:(]|。?$)"
)

ORDER = re.compile("(?:ください|下さい|ましょう|なさい)[。!]?$")
# The end of a clause that only tells the writer to say it.
TELLING_TO = re.compile(f"(?<=こと)(?:[とや]$|[をも]、?{_SAY}.*)")
LISTS = re.compile("こと|旨|か[、をとの]|ほしい")
# What the reader said or asked, and so knows.
HEARD = re.compile(
    "(?:頼ま|言わ|誘わ|聞か|尋ねら|求めら|勧めら|(?:打診|依頼|相談|希望|質問)さ)れ|[てで](?:くれ"
    "|き)(?:た|まし)|とのことだった"
    "|との?(?:相談|連絡|苦情|希望|依頼|要望|メール|問い合わせ)|」"
    "|(?:[はが]|から)[^。、]{0,20}[をと]希望[。、]"
)
ADDRESSED = re.compile(f"(?:{TITLE.pattern})[にへ]$")
COUNTS_POINTS = re.compile(r"\w(?:点|つ)(?:[をも。:]|です|$)")
OWNS = re.compile(f"(?:{TITLE.pattern})の")
ENDS_A_CLAUSE = ("動詞", "助動詞", "形容詞", "助詞")
ITEM_MARK = re.compile("[①-⑳【]")
NOTED = re.compile("[はもを:】]|不[可要]|希望|可能|必[要須]|無料|済")
PAST = re.compile(
    "(?:た|だ|て(?:い?(?:ます|る|ません|ない))|ず|おり)(?:ので|が|ため|ところ|けど|から"
    "|のに)?[、。]?$"
)


class Weight(Enum):
    """How plainly the prompt wants a point in the mail."""

    ASKED = auto()
    """〜ことを伝えて"""
    LISTED = auto()
    """An item of a list, which may be a list of all that was said."""
    TOLD = auto()
    """Stated as how things are or will be."""
    PAST = auto()
    """What has happened or is only named, which the reader may well know."""
    BACKGROUND = auto()
    """What the reader said, what the mail is about, or how to write it."""


class Point(NamedTuple):
    """One clause of an instruction."""

    text: str
    words: list[Token]
    values: list[Value]
    weight: Weight


def points(passage: Passage, cast: Cast) -> Iterator[Point]:
    if ASIDE.search(passage.plain):
        return
    parties = [one for one in passage.mentions if one.name in (cast.writer, cast.reader)]
    skipped = _describing(passage, parties)
    start = 0
    for end in dict.fromkeys(_clause_ends(passage)):
        inside = {*range(start, end)} - skipped
        words = [
            word
            for word in passage.words
            if word.start in inside
            and word.lemma not in FRAME
            and not TITLE.fullmatch(word.surface)
        ]
        values = [
            value
            for value in passage.values
            if value.start in inside and not COUNTS_POINTS.match(passage.plain, value.start)
        ]
        text = passage.plain[start:end]
        named = {one.name for one in parties if start <= one.start < end}
        figures = any(not one.figurative and one.label not in OF_TEXT for one in values)
        framing = (
            cast.writer in named or PARTY.search(text) or (MANNER.search(text) and not figures)
        )
        # A bare noun is the topic of what follows it: あの店、高いんだよね。
        bare = not any(start <= one.start < end and _is_predicate(one) for one in passage.tokens)
        musing = MUSING.search(passage.plain[start:] if bare else text)
        small_talk = musing and not (values or LISTS.search(text))
        if (words or values) and not (framing or small_talk):
            # In 14日の森さんの当番は, the reader is only named.
            addresses = bool(named) and not (values and (OWNS.search(text) or is_foreign(text)))
            shown = TELLING_TO.sub("", passage.text[start:end]).strip("、。・ /")
            yield Point(shown, words, values, _weight(passage, start, end, addresses))
        start = end


def _weight(passage: Passage, start: int, end: int, addresses: bool) -> Weight:
    text = passage.plain[start:end]
    if HEARD.search(passage.plain, start) and not (
        ASKED.search(passage.plain, end) or "こと" in text
    ):
        return Weight.BACKGROUND
    if (TOPIC.search(text) or MUSING.search(text)) and not LISTS.search(text):
        return Weight.BACKGROUND
    says = any(start <= token.start < end and _is_predicate(token) for token in passage.tokens)
    figures = any(start <= value.start < end for value in passage.values)
    # Figures with no verb of their own go with the next: 9日に2箱、届けると伝えて.
    if ASKED.search(text) or (figures and not says and ASKED.search(passage.plain, end)):
        return Weight.ASKED
    if BULLET.match(text) and not PAST.search(text):
        return Weight.LISTED
    # Any other order to the writer says how to write: 熱意を表現してください.
    if ORDER.search(text) or _leaves_writing_unsaid(passage, end):
        return Weight.BACKGROUND
    noted = figures or NOTED.search(text)
    return Weight.PAST if addresses or PAST.search(text) or not (says or noted) else Weight.TOLD


def _leaves_writing_unsaid(passage: Passage, end: int) -> bool:
    """A sentence that ends in an adverb is an order without its 書いて: あっさりと。"""
    last = [token for token in passage.tokens if token.pos[0] not in ("助詞", "補助記号")][-1]
    return end == len(passage.text) and last.pos[0] == "副詞"


def _is_predicate(token: Token) -> bool:
    return token.pos[0] in ("動詞", "助動詞", "形容詞")


def _describing(passage: Passage, parties: list[Mention]) -> set[int]:
    """The places of the words that say who writes and who reads: 取引先の青葉製菓の城戸様."""
    spans = [(one.start, one.end + len(one.title)) for one in parties]
    spans += [(found.start(), found.start()) for found in RECIPIENT.finditer(passage.plain)]
    found = FRAME_COMPOUND.finditer(passage.plain)
    places = {at for word in found for at in range(*word.span())}
    for start, end in spans:
        # The comma of 花屋の取引先、菊池さん.
        start -= end > start and passage.plain.endswith("、", 0, start)
        for token in reversed([token for token in passage.tokens if token.end <= start]):
            if (
                token.pos[0] not in ("名詞", "接尾辞", "接頭辞", "空白")
                and token.surface not in "の・"
            ):
                break
            start = token.start
        places.update(range(start, end))
    return places


def _clause_ends(passage: Passage) -> Iterator[int]:
    tokens = passage.tokens
    for before, token in pairwise(tokens[:-1]):
        leads_on = before.pos[1] in ("格助詞", "係助詞") and before.surface not in "でと"
        leads_on = leads_on and not ADDRESSED.search(passage.plain, 0, token.start)
        comma = token.surface in ("、", "，") and not leads_on
        slash = token.surface in ("/", "／") and not before.surface.isdigit()
        listed = before.surface == "こと" and token.surface in ("と", "や")
        # Notes have no full stops: 傘を借りた 月曜に返す.
        jotted = token.surface in (" ", "\u3000", "→") and before.pos[0] in ENDS_A_CLAUSE
        if comma or slash or listed or jotted:
            yield token.end
        elif ITEM_MARK.match(token.surface):
            yield token.start
    yield len(passage.text)
