"""`foreign_text`: stray words of another language."""

import re
from collections.abc import Iterator
from functools import lru_cache

from jasocial.findings.keigo.english import (
    COURTESIES,
    GRAMMAR,
    JAPANESE_FOR,
    JARGON,
    NEVER_NAMES,
    TERMS,
)
from jasocial.findings.keigo.fix import Objection
from jasocial.layers.acts.scene import Scene
from jasocial.morphology import tokenize

REWRITE = "（日本語で書く）"
# Hangul, Cyrillic, Arabic, Devanagari and Thai. One Cyrillic letter alone is a face: (ﾟДﾟ).
SCRIPTS = re.compile(
    "[가-힣]+(?: [가-힣]+)*|[А-яЁё]{3,}(?: [А-яЁё]+)*|[\u0621-\u064a]{3,}|[\u0900-\u097f]{3,}|"
    "[\u0e01-\u0e4e]{3,}"
)
HAN = re.compile("[\u3400-\u9fff]+")
# Chinese words whose characters Japanese has too.
CHINESE = re.compile(
    "[您你們嗎這]|[対對]不起|謝謝|非常感謝|因為|但是|已經|可以|没有|沒有|如果|我的|附件|(?:非常|很)?抱歉|[上下本]周$|[今明昨]天$"
)
# The simplified characters that most often slip into a word that Japanese shares.
RESPELLING = str.maketrans(
    "资议问题认确时间报书务业经验发关连绝络续项长课员计划进实现场应对处说调查检讨论结终预约备记录谢误迟开",
    "資議問題認確時間報書務業経験発関連絶絡続項長課員計画進実現場応対処説調査検討論結終予約備記録謝誤遅開",
)
LATIN = re.compile(r"[A-Za-z][A-Za-z'’]*(?:,? [A-Za-z][A-Za-z'’]*)*")
# Text that is meant to stay as it is: quotations, asides, placeholders, code, addresses, paths.
VERBATIM = re.compile(
    r"「[^「」]*」|『[^『』]*』|\[[^\[\]]*\]|［[^［］]*］|<[^<>]*>|\{[^{}]*\}|【[^【】]*】|`[^`]*`|"
    r"\"[^\"]*\"|“[^“”]*”|[(（][ -'*-~]*[)）]"
)
JOINED = frozenset("./@_-=\\#:+&0123456789")
A_NAME = re.compile("[ 　]?(?:さん|様|先生|教授|氏|君|くん|ちゃん|[部課]長|です|と申)")
A_LABEL = re.compile(
    " ?(?:と(?:いう|は|入力|表示|書)|ブランチ|フォルダ|ディレクトリ|ファイル|コマンド|関数|変数|"
    "テーブル|カラム|チャンネル|タブ|ボタン|シート|環境|画面|機能|クラス|メソッド|タグ|列|欄|[:：])"
)
INFLECTED = re.compile(" ?(?:し[てまた、]|する|させ|いたし|致し|な[一-龥]|ください|いただ)")
# English makes abstract nouns and adjectives with these, and few product names.
ABSTRACT = re.compile("(?:[ts]ion|ment|ship|ity|[ae]nce|ure|ous|ive|able|egy)$")
# Where these are talked of, an English word is likely a term of art.
OF_A_TRADE = re.compile(
    "モデル|データ|コード|サーバ|実装|実験|設定|学習|解析|分析|計算|処理|エラー|ログ|テスト|概念|"
    "用語|理論|定義|単語|英語|(?<!申し)訳|値|層|項目|手法|効果|指標|"
    "システム|アプリ|ソフト|ツール|バグ|リリース|環境|画面|関数|変数|[A-Z][A-Za-z]+ ?[ので]"
)
NUMBERED = re.compile(" [0-9A-Z]")
KANA = re.compile("[ァ-ヶー]+")
SHORTEST_VERB = 4
REMEMBERED_CHARACTERS = 8192


@lru_cache(REMEMBERED_CHARACTERS)
def _japanese(character: str) -> bool:
    """Whether a Japanese character set has it. Simplified Chinese is in neither."""
    return any(character.encode(name, "ignore") for name in ("cp932", "shift_jis_2004"))


def _english(run: re.Match[str], text: str, situation: str) -> str | None:
    """The Japanese for a run of Latin letters, unless it is a name, a term or an address."""
    start, end = run.span()
    if text[start - 1 : start] in JOINED or (
        text[end : end + 1] in JOINED and text[end + 1 : end + 2].strip()
    ):
        return None
    written = run[0].replace(",", "").split()
    lower = [word.lower() for word in written]
    if run[0].lower() in situation or A_LABEL.match(text, end):
        return None
    if len(lower) > 1:
        grammar = sum(word in GRAMMAR for word in lower)
        prose = grammar >= 2 and sum(word.islower() for word in written) * 2 > len(written)
        everyday = all(w in JAPANESE_FOR or w in GRAMMAR or w in ("next", "last") for w in lower)
        courtesy = lower[0] in COURTESIES or lower[-1] in COURTESIES
        return REWRITE if prose or courtesy or (everyday and run[0].islower()) else None
    word = lower[0]
    nameless = word in COURTESIES or word in NEVER_NAMES
    if word in JAPANESE_FOR and (run[0].islower() or (nameless and run[0].istitle())):
        return JAPANESE_FOR[word]
    if not run[0].islower() or word in JARGON or len(word) < SHORTEST_VERB:
        return None
    if INFLECTED.match(text, end) or word.endswith(("ly", "ful", "ness")):
        return REWRITE
    if word in TERMS or NUMBERED.match(text, end) or OF_A_TRADE.search(text):
        return None
    if ABSTRACT.search(word):
        return REWRITE
    # Sudachi knows the everyday English words that Japanese has borrowed, by their katakana.
    borrowed = tokenize(word)[0]
    if (
        borrowed.surface == word
        and borrowed.pos[1] != "固有名詞"
        and KANA.fullmatch(borrowed.lemma)
    ):
        return borrowed.lemma
    return None


def _fitted(japanese: str, text: str, end: int) -> tuple[int, str]:
    """English takes な, に and です as a noun would; the Japanese for it may not."""
    adjective = japanese in ("ありがたい", "すばらしい", "うれしい", "良い")
    if adjective and text.startswith(("な", "に"), end):
        return end + 1, japanese if text[end] == "な" else japanese[:-1] + "く"
    polite = japanese.endswith(("ます", "ません")) and text.startswith("です", end)
    return end + (len("です") if polite else 0), japanese


def _strays(text: str, situation: str) -> Iterator[tuple[int, int, str]]:
    for run in SCRIPTS.finditer(text):
        if run[0].lower() not in situation and not A_NAME.match(text, run.end()):
            yield *run.span(), REWRITE
    for run in HAN.finditer(text):
        alien = [c for c in run[0] if not _japanese(c) and c not in situation]
        named = len(run[0]) <= 4 and alien and A_NAME.search(text, run.start(), run.end() + 3)
        if (alien and not named) or CHINESE.match(run[0]):
            respelt = run[0].translate(RESPELLING)
            mended = all(map(_japanese, respelt)) and not CHINESE.match(respelt)
            yield *run.span(), respelt if mended else REWRITE
    for run in LATIN.finditer(text):
        if japanese := _english(run, text, situation):
            yield run.start(), *_fitted(japanese, text, run.end())


def stray_words(scene: Scene) -> Iterator[Objection]:
    situation = scene.prompt.lower()
    for line in scene.lines:
        text = line.tags.text
        own = VERBATIM.sub(lambda kept: "〓" * len(kept[0]), text)
        for start, end, japanese in _strays(own, situation):
            yield Objection("foreign-words", text[start:end], japanese, line.index, start)
