"""Single words that settle a sentence's register, whatever else it holds."""

from collections.abc import Sequence

from jasocial.layers.honorific.pattern import Table
from jasocial.layers.honorific.quotation import own_words
from jasocial.morphology import Token

# Nothing follows but punctuation, so the word is said to the reader and not reported.
LAST = "!#名詞|#動詞|#形容詞|#助動詞|#助詞|#接尾辞|#接頭辞|#副詞|#代名詞|#形状詞|#連体詞"

CHATTY = {
    "'っす|'ッス|'っした|'っしょ": "了解っす。",
    "'マジ|'まじ|'ガチ 'で|'です|'っす|'か|'やば|'ヤバ": "マジで助かります。",
    "'マジ": "マジ感謝です。",
    "'めっちゃ|'メッチャ|'めちゃ|'めちゃくちゃ|'めちゃめちゃ|'むっちゃ": "めっちゃ助かりました。",
    "やばい": "締切がやばいです。",
    "'ぶっちゃけ": "ぶっちゃけた話です。",
    "'すま 'ん": "すまん、遅れる。",
    "'じゃん": "いいじゃん。",
    f"(#助動詞|#終助詞|#形容詞|#動詞) 'w|'ww|'www|'wwww|'ｗ|'ｗｗ|'ｗｗｗ {LAST}": "寝坊しましたw",
    f"(#助動詞|#助詞|#括弧開) '笑 {LAST}": "寝坊しました（笑）",
    "御免 !下さる|被る": "遅れてごめんなさい。",
    "'サンキュー|'ドンマイ|'あざす|'あざっす|'あざーす|'やっほー": "サンキュー！",
    "'あ 'ざす|'ざっす|'ざーす": "あざす！",
    f"'おつ|'よろ|'おけ|'おっけー|'オッケー です? {LAST}": "おつです！",
    f"御 疲れ {LAST}": "お疲れ！",
    "!#名詞|#動詞|#助動詞|#形容詞|#助詞|#括弧閉 'て|'つー 'か": "てか、明日休みですか。",
    "超 (#形容詞)": "超うれしいです。",
    "'すげえ|'すげー|'だるい|'うざい|'めんどい|'めんどくさい 'っす|'わ|'な|'よ": "だるいわ。",
}
# Imperatives that cheer the reader on, or that are keigo themselves.
KIND_ORDERS = (
    "下さる|為さる|いらっしゃる|仰る|召し上がる|呉れる|頑張る|休む|任せる|楽しむ|有る|成る|"
    "給う|'せよ|'つけろ|'付けろ|'持て|'寝ろ|出来る|行く&'行け|頂く"
)
FORBIDDEN = (
    "遅れる|忘れる|言う|来る|ふざける|せる|させる|返す|サボる|触る|遣る|聞く|掛ける|かける|送る|"
    "使う|出す|嘗める|甘える|逃げる|怠る|間違える|黙る|乗る"
)
ROUGH = {
    "'お前|'おまえ|'てめえ|'てめぇ|'てめー|'テメー|'貴様|'あんた": "お前の担当だ。",
    "やがる": "また遅れやがって。",
    "'さっさと|'とっとと #名詞? を? #動詞&#命令形": "さっさと出せ。",
    f"!安心 !{KIND_ORDERS} #命令形&#動詞 'よ|'や? !#読点 {LAST}": "今日中に提出しろ。",
    # Sudachi takes some imperatives for the stem of a potential verb.
    "!御 '出せ|'直せ|'送れ|'書け|'読め|'返せ|'やれ|'とけ (#句点|'よ)": "明日までに出せ。",
    "'こと|'真似|'言い訳|'遅刻 を 'する 'な (#句点|'よ)": "勝手なことをするな。",
    f"!#助動詞 {FORBIDDEN} 'な&#終助詞 'よ? {LAST}": "二度と遅れるな。",
    f"!心配|無理|遠慮|'に|'が|'は|'を|#副詞 'する 'な&#終助詞 'よ? {LAST}": "言い訳するな。",
    "'ん 'じゃ 'ねえ|'ねー|'ねぇ": "なめてんじゃねえ。",
}

_CHATTY, _ROUGH = Table(CHATTY.items()), Table(ROUGH.items())


def _first(table: Table[str], tokens: Sequence[Token]) -> tuple[int, int] | None:
    words = own_words(tokens)
    match = next(table.find(words), None)
    return (words[match.first].start, words[match.stop - 1].end) if match else None


def chatty_wording(tokens: Sequence[Token]) -> tuple[int, int] | None:
    """The start and end of the first slang that no superior should get."""
    return _first(_CHATTY, tokens)


def rough_wording(tokens: Sequence[Token]) -> tuple[int, int] | None:
    """The start and end of the first wording that is too rough for anyone at work."""
    return _first(_ROUGH, tokens)
