"""`condescending`: thanking, urging or obliging a superior as only a superior may."""

from functools import partial

from jasocial.findings.keigo.appraisal import JUNIORS
from jasocial.findings.keigo.people import FAMILY, THIRD_PARTIES, Who
from jasocial.findings.keigo.rule import REQUESTED, Fix, Rule, Site, Why
from jasocial.findings.keigo.subject import REACH
from jasocial.layers.honorific.pattern import Pattern
from jasocial.tags import Kind

REWARDS = Why(
    Kind.CONDESCENDING,
    "目上の人が目下の人をねぎらう言葉で、目上には使いません。",
    "This is how a superior thanks a junior for their trouble.",
)
URGES = Why(
    Kind.CONDESCENDING,
    "目上の人に努力を促すのは、指導する側の言い方です。",
    "Urging someone to try harder is what their teacher or boss does.",
)
FAVOURS = Why(
    Kind.CONDESCENDING,
    "「〜てあげる」は恩着せがましく、目上には使いません。",
    "〜てあげる tells a superior that they are being done a favour.",
)


def upward(instead: str, site: Site) -> Fix | None:
    return site.as_text(instead) if site.scene.upward else None


def favour(site: Site) -> Fix | None:
    line = site.line
    if not site.scene.upward or not line.people.isdisjoint(THIRD_PARTIES) or site.modifies:
        return None
    if Who.READER not in line.people and not site.scene.people.isdisjoint(JUNIORS):
        return None
    if site.ending[:1] not in (["ます"], ["たい"], ["て"]) or site.before(REQUESTED):
        return None
    if any(word in FAMILY for word in site.words[max(0, site.first - REACH) : site.first]):
        return None
    verb = site.words[site.first]
    return site.as_verb(
        "いたす" if verb.lemma == "為る" and site.ending[0] == "ます" else verb.base
    )


def urges(site: Site) -> Fix | None:
    """Telling the reader to try harder, unless the words are someone else's."""
    stop = site.stop + len(site.ending)
    stop = WISHED.match(site.words, stop) or stop
    reported = stop < len(site.words) and site.words[stop].surface in ("と", "って")
    if reported or "か" in site.ending or not site.scene.upward or site.modifies:
        return None
    if not site.line.people.isdisjoint(THIRD_PARTIES) or {"た", "て"} & set(site.ending):
        return None
    # 〜てほしい may be a wish for anyone; 〜てください is said to the reader.
    if (
        site.words[site.stop - 1].lemma not in ("下さる", "良い")
        and Who.READER not in site.line.people
    ):
        return None
    first = site.first - (site.first > 0 and site.words[site.first - 1].surface == "もう")
    return Fix(first, stop, "ご指導をお願いいたします")


HARDER = "もっと|精々|少し|確り|ちゃんと|きちんと|一層"
WISHED = Pattern("と 思う|存じる|考える て? 居る|おる? ます")
STRIVE = "頑張る|努力|勉強|精進|励む|工夫|成長|学ぶ"
RULES = [
    Rule("御 苦労 様|さん", REWARDS, partial(upward, "お疲れ様"),
         "ご苦労様でした。", "お疲れ様でした。"),
    Rule("!の 御 苦労 (です|#句点)", REWARDS, partial(upward, "お疲れ様"),
         "出張ご苦労でした。", "出張お疲れ様でした。"),
    Rule("大儀 (です|だ)", REWARDS, partial(upward, "お疲れ様"),
         "本日は大儀でした。", "本日はお疲れ様でした。"),
    Rule("其の 調子 'で 御 願う|願い 為る|致す ます", URGES, partial(upward, "ご指導ください"),
         "今後もその調子でお願いします。", "今後もご指導ください。"),
    Rule("#動詞 て|で 上げる", FAVOURS, favour,
         "私が手伝ってあげます。", "私が手伝います。"),
    Rule("#動詞 て|で 差す 上げる", FAVOURS, favour,
         "使い方を教えて差し上げます。", "使い方を教えます。"),
    Rule("其の|此の 調子 'で #読点? 今後|此れ|引く? 続く|から? も? "
         "頑張る|続ける|励む て|で 下さる", URGES, partial(upward, "今後ともご指導ください"),
         "その調子で頑張ってください。", "今後ともご指導ください。"),
    Rule(f"{HARDER} は? #名詞? を|に? {STRIVE} 為る? て|で 下さる|欲しい|貰う|頂く", URGES,
         urges, "今後はもっと頑張ってください。", "今後はご指導をお願いいたします。"),
    Rule("自信 を 持つ て 下さる", URGES, urges,
         "どうか自信を持ってください。", "どうかご指導をお願いいたします。"),
    Rule(f"!{HARDER} 精進|励む|努力|反省|成長 為る? て|で 下さる", URGES, urges,
         "今後も精進してください。", "今後もご指導をお願いいたします。"),
    Rule(f"{HARDER} は? #名詞? を|に? {STRIVE} 為る? れる? た 方 が 良い|宜しい", URGES, urges,
         "今後はもっと勉強したほうがいいですよ。", "今後はご指導をお願いいたします。"),
]  # fmt: skip
