"""Wording in which a model talks to its user about the mail, rather than to the recipient.

Each cue has a strength. A sure one is enough alone. A hint counts only where the layout already
says that the mail has not begun or is over, because good mails use the same words.
"""

import re

# Chatter shows itself early in a line, and a bound keeps every search linear.
LOOKED_AT = 300

DRAFT = (
    r"(?:メール(?!アドレス|サーバ|ボックス)|文面|文例|例文|文案|返信[文案例]|下書き|ドラフト|メッセージ"
    r"|文章|テンプレート|(?:礼|詫び)状)"
)
WITHIN = "[^。！？]"
INTRODUCES = re.compile(
    rf"{DRAFT}{WITHIN}{{0,24}}(?:作成|作り|作っ|書き|書い|考え|用意|提案|示し|紹介|変換)"
    r"(?:し|いたし|致し|させていただき|してみ|てみ)?(?:ました|ます|ましょう|たよ|た[。！]|るね)"
    rf"|(?:以下|下記|次|こちら)(?:[はがに、]|の){WITHIN}{{0,60}}(?:{DRAFT}|[例案])"
    r"(?:の?(?:一?例|案|文|本文))?(?:です|になります|となります|でございます|はいかが|をどうぞ|をご?参考|だよ|[:：])"
    rf"|{DRAFT}の?(?:一?例|案|文|本文)?(?:は|を)、?(?:以下|下記|次|こちら)"
    rf"|(?:メールの?(?:一?例|案|文案|文面|文)|例文|文例|返信[案例])(?:です|になります)"
    r"|(?:以下|下記|次)のよう[にな]、?(?:返信|書[くけい]|作成|文面|メール)|こんな(?:感じ|文面|メール)(?:で|は)(?:どう|いかが)"
    r"|(?:パターン|バージョン)を?ご?(?:用意|作成)|(?:以下|下記)に示し|^もちろん.{0,12}お手伝い"
    r"|^(?:sure|certainly|of course|okay|absolutely|here(?:'s|’s| is| are)|below is)\b"
    r"|^(?:i|the following|this is)\b.{0,80}\b(?:draft|japanese)",
    re.IGNORECASE,
)
REQUEST = re.compile(
    rf"(?:{DRAFT}|返信|返事){WITHIN}{{0,16}}(?:書いて|作成して|作って|考えて|書きなさい|作成せよ)"
    r"(?:ください|下さい|[。\n]|$)|メールに返信してください"
)
ASSENT = re.compile(
    r"(?:(?:はい|もちろん(?:です)?|(?:承知|了解)(?:いた|致)?(?:しました|です)?|かしこまりました|[わ分]かりました"
    r"|お任せください|いいですよ|どうぞ|こちらです|お待たせしました)[、。！!：:\s]{0,3}){1,3}"
)
POINTS_DOWN = re.compile("以下|下記|次の|こちら|こんな|例えば|たとえば|[:：]$")
MENTIONS_DRAFT = re.compile(rf"{DRAFT}|敬語|^[ -~’]{{12,}}$")
LABEL = re.compile(
    rf"\W{{0,2}}(?:[^。、！？]{{0,24}}(?:{DRAFT}|e-?mail|draft)(?:の?(?:例|案|文))?|回答例?|返信|出力|作成例|例)"
    r"(?:\s?[（(][^（(]{1,24}[)）])?[】\]:：＞>]{0,2}",
    re.IGNORECASE,
)
VARIANT_LABEL = re.compile(
    r"\W{0,2}(?:(?:パターン|案|例文?|文例|文案|メール案?|バージョン|候補|その|option|version|pattern)\s?"
    r"[\d①-⑨A-CＡ-Ｃ一二三](?![\d月日時])[^。]{0,40}|[\dA-C]案[^。]{0,30}|別(?:案|パターン|の例)[^。]{0,30}"
    r"|[^。]{0,24}(?:カジュアル|フォーマル|丁寧|簡潔|シンプル|短め|くだけた|英語)[^。]{0,12}"
    r"(?:版|バージョン|パターン|場合|例|文面|表現|すると|なら|ver\.?)[^。]{0,16})",
    re.IGNORECASE,
)
NOTES_HEADING = re.compile(
    r"\W{0,3}(?:[^。、]{0,14}(?:ポイント|解説|補足|注意点|注意事項|アドバイス|コツ|ヒント|備考|説明|工夫した点|英訳"
    r"|送(?:る|信)前[のに](?:チェック|確認)(?:リスト)?)"
    r"(?:解説|説明|事項)?|注|notes?|tips?|explanation|(?:english )?translation|key points)"
    r"\s?(?:[】\]）)]?[:：]|\W{0,3}$)",
    re.IGNORECASE,
)
ADJUST = (
    r"(?:調整|変更|修正|編集|置き換え|書き換え|差し替え|入れ替え|カスタマイズ|アレンジ|変え|埋め)"
)
COMMENTS = re.compile(
    rf"(?:この|上記の?|以上の)(?:{DRAFT}|例){WITHIN}{{0,60}}"
    rf"(?:{ADJUST}し?て|意識し|表現|丁寧|敬語|敬意|印象|構成|トーン|配慮し|参考に|一例)"
    rf"|(?:[〇○◯]{{2}}」?|[\]］]|括弧|かっこ|カッコ)\s?(?:の部分|の箇所|内|には){WITHIN}{{0,40}}(?:{ADJUST}|入れて)"
    rf"|(?:状況|関係性?|相手|場面|用途|必要)に(?:応じて|合わせて){WITHIN}{{0,30}}"
    rf"(?:{ADJUST}し?て(?:お使い|ご[利使活]用|使って|みて)|(?:文面|表現|文言|トーン){WITHIN}{{0,12}}{ADJUST})"
    rf"|(?:状況|関係性?|相手)に(?:応じて|合わせて)、?(?:適宜|自由に)?、?(?:内容を)?ご?{ADJUST}(?:し?て)?(?:ください|下さい)"
    rf"|あくまで一?例|(?:カジュアル|フォーマル|丁寧|簡潔)な(?:表現|文面|バージョン|トーン|文体)"
    rf"{WITHIN}{{0,20}}(?:必要|希望|よけれ|したい)"
    r"|^\W?(?:feel free to|let me know if you(?:'d| would| need| want)|i hope this helps"
    r"|this (?:e-?mail|message|draft) (?:is|uses|keeps|maintains))",
    re.IGNORECASE,
)
HINTS_AT_COMMENT = re.compile(
    rf"{ADJUST}(?:し?て|し、|くだ|でき|が必要|も可|します|いたします|の[ご必])|(?:この|上記の?|以上の){DRAFT}|文面|敬語|謙譲語|尊敬語|丁寧語"
    r"|他に.{0,8}(?:お手伝い|ご要望)|このように|表現|印象"
    r"|参考に|お役に立|いかがで|お使い|[\d０-９]文?字|^[ -~’]{30,}$"
)


def introduces_mail(text: str) -> bool:
    """Sure: the line presents a mail (以下がメールの例です) or repeats the request for one."""
    return bool(INTRODUCES.search(text[:LOOKED_AT])) or asks_for_mail(text)


def asks_for_mail(text: str) -> bool:
    """Sure: the text ends as a prompt does (メールを書いてください)."""
    return bool(REQUEST.search(text[-LOOKED_AT:]))


def is_label(text: str) -> bool:
    """Sure: the line is a caption for a mail (メール例, パターン1：丁寧)."""
    return bool(LABEL.fullmatch(text) or VARIANT_LABEL.fullmatch(text))


def presents_mail(text: str) -> bool:
    """Sure: the line introduces a mail or is a caption for one."""
    return introduces_mail(text) or is_label(text)


def hints_at_preamble(text: str) -> bool:
    """Hint: the line is bare assent (承知しました。), English, or about a mail."""
    return bool(ASSENT.fullmatch(text) or MENTIONS_DRAFT.search(text[:LOOKED_AT]))


def comments_on_mail(text: str) -> bool:
    """Sure: the line explains the mail, or says how to adapt it."""
    return bool(COMMENTS.search(text[:LOOKED_AT]))


def hints_at_notes(text: str) -> bool:
    """Hint: the line is a heading such as ポイント, English, or about wording."""
    return bool(NOTES_HEADING.match(text) or HINTS_AT_COMMENT.search(text[:LOOKED_AT]))
