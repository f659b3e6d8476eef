"""What a sentence affirms or denies."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from jasocial.morphology import Token
from jasocial.situation.passage import Passage

# Words that say one thing, under the first of them.
SYNONYMS = (
    "使う 使える 利用 使用",
    "参加 出席 出る",
    "終わる 終える 完了 終了",
    "必要 要る",
    "届く 到着",
    "受ける 引き受ける",
    "空く 空き",
    "対象",
    "認める 承認 許可",
    "受け付ける 受付",
    "了承 承諾",
    "謝る 謝罪 詫び 詫びる",
    "変わる 変更 変える",
    "返す 返却 返送",
)
SAME = {word: row.split()[0] for row in SYNONYMS for word in row.split()}
# Words that hold their own negation.
DENYING = {"欠席": "参加", "不参加": "参加", "不要": "必要", "対象外": "対象", "未了": "終わる"}
# Words that affirm or deny the one before them, and so belong to its ending.
_AUXILIARY = (
    "可能 可 不可 不可能 無理 難しい 厳しい 禁止 不要 必要 済み 予定 NG OK 大丈夫 結構 遠慮 "
    "控える 見送る 無し "
    "駄目 事 こと 為る 致す 有る 居る おる 御座る 頂く 頂ける 下さる 貰う 貰える 呉れる 仕舞う "
    "欲しい "
    "無い 良い 出来る 申し上げる 得る 外 成る 兼ねる 未だ"
)
AUXILIARY = frozenset(_AUXILIARY.split())
NO = re.compile(
    "な[いく]|なかっ|ません|^ん(?![でだ])|ず[に、,]|かね[まる]|不可|無理|難し|厳し|禁止|不要|NG|遠慮|控え|見送"
    "|[な無]し|だめ|ダメ|まだ|結構|^外"
)
# An ending that asks, supposes or wishes, and so claims nothing.
UNSURE = re.compile(
    r"^、|か(?![らっね])|かね[。?]|\?|[れえけせ]ば|たら|なら|よう|[てで]も|なく[てち]|ず[に、,]"
    r"|たい|[はも][、,]|ないで|ないと[い、]|たかっ|ざる"
    r"|ほしい|欲しい|[てで]」?っ?[とて]|」|ありがと|る必要"
)
# Before a predicate, these make it hold in some cases only.
LIMITED = re.compile("しか(?!し)|だけ|のみ|以外|ないと|[れえけ]ば|たら|なら[^なず]|場合")
DONE = re.compile("た(?![いくめしだ])|済|[てで](?:い[なまる]|お[りら]|ない|ません|る|ます)|まだ")
NOUN_PHRASE = re.compile(
    "[のへや]|[にと](?!な[りる])|について|から|まで|で(?![きす])|[はがもを]?[、。]?$|が[あなご]"
)
# How far back the things that a predicate is about may stand.
REACH = 6


class Predicate(NamedTuple):
    """A word that may affirm or deny something, by its place among the tokens."""

    passage: Passage
    at: int
    stem: str


class Claim(NamedTuple):
    """One predicate, affirmed or denied."""

    holds: bool | None
    """None where the sentence only asks or supposes."""
    done: bool
    """Whether it is about what has happened, and not what will or may."""
    about: frozenset[str]
    """The words and values before it."""
    subject: str
    """The nearest of them."""
    start: int
    end: int


def predicates(passage: Passage) -> Iterator[tuple[str, Predicate]]:
    """Each under the word that it affirms or denies."""
    tokens = passage.tokens
    words = {word.start for word in passage.words}
    for at, word in enumerate(tokens):
        if word.start not in words or not _is_predicate(word):
            continue
        # The 引き of 引き継ぐ.
        stem = (
            tokens[at - 1].surface if at and tokens[at - 1].pos[0] == word.pos[0] == "動詞" else ""
        )
        lemma = stem + word.lemma
        yield DENYING.get(lemma) or SAME.get(lemma, lemma), Predicate(passage, at, stem)


def claim_of(predicate: Predicate) -> Claim:
    passage, at, stem = predicate
    text, tokens, word = passage.plain, passage.tokens, passage.tokens[at]
    end, concludes = _ending(tokens, at)
    ending, before = text[word.end : end], text[: word.start]
    about = [item for start, item in passage.items if start < word.start][-REACH:]
    denials = len(NO.findall(ending)) + (word.lemma in DENYING) + before.endswith("未")
    named = word.pos[0] == "名詞" and NOUN_PHRASE.match(ending)
    noted = word.lemma in (*DENYING, "必要") and not ending.strip("。")
    sure = concludes and (noted or not named) and not UNSURE.search(ending)
    return Claim(
        holds=denials % 2 == 0 if sure and not LIMITED.search(before) else None,
        done=bool(DONE.search(ending)) or before.endswith("未"),
        about=frozenset(about),
        subject=about[-1] if about else "",
        start=word.start - len(stem),
        end=word.end + len(ending.rstrip("、。,.")),
    )


def _is_predicate(word: Token) -> bool:
    return word.pos[0] != "名詞" or word.pos[2].startswith(("サ変", "形状詞")) or word.lemma in SAME


def _ending(tokens: Sequence[Token], at: int) -> tuple[int, bool]:
    """Where the predicate's ending stops, and whether a clause stops there too."""
    for last in range(at + 1, len(tokens)):
        before, token = tokens[last - 1], tokens[last]
        joins = token.pos[1] == "接続助詞" and token.surface in (
            "が",
            "けど",
            "から",
            "し",
            "ものの",
        )
        because = token.lemma == "為" or (before.pos[1] == "準体助詞" and token.surface == "で")
        if because and "".join(word.surface for word in tokens[last + 1 : last + 3]).startswith(
            ("では", "に")
        ):
            return token.start, False
        if (
            joins
            or because
            or token.lemma == "旨"
            or (before.surface == "で" and token.lemma == "無理")
        ):
            return token.start, True
        # In notes, a colon stands for は: 変更：なし.
        if token.surface in (":", "："):
            continue
        if token.pos[0] == "補助記号":
            return token.end, True
        if token.pos[0] not in ("助詞", "助動詞", "接頭辞") and token.lemma not in AUXILIARY:
            ending = "".join(word.surface for word in tokens[at + 1 : last])
            obliged = ending.endswith("ないと") and token.surface in ("いけ", "なら")
            return token.start, not obliged and ending.endswith(("と", "って", "ことを", "ことも"))
    return tokens[-1].end, True
