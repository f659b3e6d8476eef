"""The humble verbs, and the respectful verb that the reader should have had for each."""

from collections.abc import Callable
from typing import NamedTuple

from jasocial.findings.keigo.acts import ADORNED, PREFIXED
from jasocial.findings.keigo.people import Who
from jasocial.findings.keigo.rule import Site

FOOD = (
    "昼食|夕食|朝食|食事|昼|御飯|ランチ|弁当|菓子|茶|コーヒー|料理|ケーキ|酒|土産|冷める|果物|"
    "クッキー|差し入れ|飲み物|饅頭|ワイン|薬"
)
HEARING = (
    "話|件|意見|詳細|詳しい|聞く|内容|事情|理由|結果|説明|不明|質問|担当|窓口|受け付け|係|都合|事務|"
    "就く|つく"
)


class Humble(NamedTuple):
    pattern: str
    respectful: Callable[[Site], str]
    directed: bool
    """謙譲語Ⅰ raises whoever the act is aimed at, so the reader may do it to a third party."""
    wrong: str
    right: str


def _always(verb: str) -> Callable[[Site], str]:
    return lambda _: verb


def _prefixed(site: Site) -> str:
    noun = site.words[site.first].surface + site.stem()
    return noun + ("になる" if site.plain_verb() else "なさる")


def asks_or_visits(site: Site) -> str:
    place = site.scene.cast.who(site.words, site.first - 1) is Who.THING
    if (
        site.words[site.first - 1].surface in ("へ", "まで")
        and place
        and not site.line.mentions("不明")
    ):
        return "お越しになる"
    hears = site.line.mentions(HEARING) or not site.line.mentions("に|へ|まで|いつ")
    return "お聞きになる" if hears else "お越しになる"


def _eats_or_receives(site: Site) -> str:
    return "召し上がる" if site.line.mentions(f"{FOOD}|何|遠慮") else "お受け取りになる"


def _knows_or_thinks(site: Site) -> str:
    thinks = site.first and site.words[site.first - 1].surface in ("と", "どう", "いかが", "に")
    return "お思いになる" if thinks else "ご存じ"


DO = "為る|致す"
HUMBLE_VERBS = [
    Humble(f"御 伺う|うかがう {DO}", asks_or_visits, True,
           "詳細は窓口でお伺いしてください。", "詳細は窓口でお聞きください。"),
    Humble("!御 伺う|うかがう", asks_or_visits, True,
           "先生は何時に会場へ伺いますか。", "先生は何時に会場へお越しになりますか。"),
    Humble(f"拝見 {DO}", _always("ご覧になる"), True,
           "資料は拝見しましたか。", "資料はご覧になりましたか。"),
    Humble(f"拝読 {DO}", _always("お読みになる"), True,
           "先生が拝読した論文です。", "先生がお読みになった論文です。"),
    Humble(f"拝聴 {DO}", _always("お聞きになる"), True,
           "録音を拝聴してください。", "録音をお聞きください。"),
    Humble(f"拝受 {DO}", _always("お受け取りになる"), True,
           "書類は拝受されましたか。", "書類はお受け取りになりましたか。"),
    Humble(f"拝借 {DO}", _always("お借りになる"), True,
           "傘は受付で拝借してください。", "傘は受付でお借りください。"),
    Humble(f"頂戴 {DO}", _eats_or_receives, True,
           "資料は受付で頂戴してください。", "資料は受付でお受け取りください。"),
    Humble("(#助詞&#格助詞|#係助詞|#副詞|#読点|無い) 頂く", _eats_or_receives, True,
           "冷めないうちにいただいてください。", "冷めないうちに召し上がってください。"),
    Humble("承る", _always("お聞きになる"), True,
           "先生は伝言を承りましたか。", "先生は伝言をお聞きになりましたか。"),
    Humble("御 目 'に 掛かる", _always("お会いになる"), True,
           "私の父にお目にかかってください。", "私の父にお会いください。"),
    Humble("御 目 'に 'かけ|'掛け|'かける|'掛ける", _always("お見せになる"), True,
           "写真をお目にかけてください。", "写真をお見せください。"),
    Humble("!#動詞|#名詞 申す 上げる", _always("おっしゃる"), True,
           "先生が申し上げた通りです。", "先生がおっしゃった通りです。"),
    Humble("(#副詞可能) 申す 上げる", _always("おっしゃる"), True,
           "先生が先日申し上げた通りです。", "先生が先日おっしゃった通りです。"),
    Humble("!て 差す 上げる", _always("くださる"), True,
           "先生が差し上げた本を読みました。", "先生がくださった本を読みました。"),
    Humble("!御 申す !#動詞|#名詞&'訳", _always("おっしゃる"), False,
           "先生が申された通りです。", "先生がおっしゃった通りです。"),
    Humble("!御 参る", _always("いらっしゃる"), False,
           "先生は何時に参りますか。", "先生は何時にいらっしゃいますか。"),
    # おられる is respectful to many speakers.
    Humble("おる|居る&'おる|居る&'おっ|居る&'おら !れる", _always("いらっしゃる"), False,
           "明日は研究室におりますか。", "明日は研究室にいらっしゃいますか。"),
    Humble("存じる 上げる?", _knows_or_thinks, False,
           "この件は存じていますか。", "この件はご存じですか。"),
    Humble(f"{PREFIXED} {DO}", _prefixed, True,
           "先生がお持ちしますか。", "先生がお持ちになりますか。"),
    Humble(f"御 !{ADORNED} #動詞|#名詞 申す 上げる", _prefixed, True,
           "先生がご説明申し上げた点です。", "先生がご説明なさった点です。"),
    Humble("致す", _always("なさる"), False,
           "先生は学会に参加いたしますか。", "先生は学会に参加なさいますか。"),
]  # fmt: skip
