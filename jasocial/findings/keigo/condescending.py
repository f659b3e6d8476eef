"""`condescending`: thanking, praising or marking a superior as only a superior may."""

from collections.abc import Callable

from jasocial.findings.keigo.people import Who
from jasocial.findings.keigo.rule import Fix, Rule, Site, Why
from jasocial.layers.honorific.pattern import Pattern, Slot
from jasocial.tags import Kind

REWARDS = Why(
    Kind.CONDESCENDING,
    "目上の人が目下の人をねぎらう言葉で、目上には使いません。",
    "This is how a superior thanks a junior for their trouble.",
)
MARKS = Why(
    Kind.CONDESCENDING,
    "目上の人の能力や仕事を、採点するように評価しています。",
    "It passes a mark on a superior's work or ability.",
)
FAVOURS = Why(
    Kind.CONDESCENDING,
    "「〜てあげる」は恩着せがましく、目上には使いません。",
    "〜てあげる tells a superior that they are being done a favour.",
)
READERS_WORK = "講義|授業|講演|指導|教え|スピーチ|説明|プレゼン|解説|話|挨拶|司会|采配|判断|指示"
JUNIORS = (Who.OTHER, Who.SENIOR)
RECEIVED = Pattern("て 頂く|下さる|貰う|呉れる|くれる")
GRANTED = Pattern("て も")
# The mark is reported or wished for, and not given.
NOT_A_VERDICT = Pattern("と|って|よう|か|たい|れる|頂く|下さる|貰う")
FINAL = Slot("ます|です|た|ず|#終助詞|下さる")
ADMIRATION = "大変勉強になりました"
# A verdict's own ending, which the corrected wording replaces along with it.
SAID = "て? 居る|おる|いらっしゃる? ます|です? た? です? ね|よ?"


def _of_reader(site: Site, *, named: bool) -> bool:
    """Whether the reader is the one judged. Without `named`, it is enough that no one else is."""
    line = site.line
    if not site.scene.upward or site.before(NOT_A_VERDICT) or "か" in site.ending:
        return False
    if not line.people.isdisjoint((Who.OTHER, Who.SENIOR, Who.GUEST)):
        return False
    if (Who.WRITER in line.people and Who.READER not in line.people) or line.mentions("自分|御陰"):
        return False
    if Who.READER in line.people or (line.mentions(READERS_WORK) and line.mentions("御")):
        return True
    return line.mentions(READERS_WORK) if named else site.scene.people.isdisjoint(JUNIORS)


def _verdict(instead: str, *, named: bool = False) -> Callable[[Site], Fix | None]:
    def correct(site: Site) -> Fix | None:
        said = site.words[site.stop - 1] in FINAL and not site.modifies and _of_reader(site, named=named)
        return site.as_text(instead) if said else None

    return correct


def _judges(site: Site) -> bool:
    """The writer is the one who rates: not 先生が高く評価している."""
    rater = site.subject.who if site.subject else Who.WRITER
    return rater in (Who.WRITER, Who.THING) and _of_reader(site, named=True)


def rates(site: Site) -> Fix | None:
    favour_shown = site.before(RECEIVED)
    return site.as_verb("尊敬する") if _judges(site) and not favour_shown else None


def expects_growth(site: Site) -> Fix | None:
    of_reader = site.scene.cast.who(site.words, site.first - 1) is Who.READER
    return site.as_verb("ご活躍をお祈りする") if of_reader and _judges(site) else None


def not_bad(site: Site) -> Fix | None:
    work = site.line.mentions(f"{READERS_WORK}|案|提案|資料|出来")
    return _verdict(ADMIRATION, named=True)(site) if work else None


def gokurou(site: Site) -> Fix | None:
    return site.as_text("お疲れ様") if site.scene.upward else None


def favour(site: Site) -> Fix | None:
    others = not site.line.people.isdisjoint((Who.OTHER, Who.SENIOR, Who.GUEST))
    offered = site.ending[:1] == ["ます"] or site.before(GRANTED)
    if not site.scene.upward or others or not offered:
        return None
    if Who.READER not in site.line.people and not site.scene.people.isdisjoint(JUNIORS):
        return None
    start = site.first - 1
    if start < 0 or site.words[start].pos[0] != "動詞" or site.words[start].lemma == "来る":
        return None
    return Site(site.line, start, site.stop).as_verb(_plain(site.words[start].base))


def _plain(base: str) -> str:
    return "いたす" if base == "する" else base


RULES = [
    Rule("御 苦労 様|さん", REWARDS, gokurou, "ご苦労様でした。", "お疲れ様でした。"),
    Rule("!の 御 苦労 (です|#句点)", REWARDS, gokurou, "出張ご苦労でした。", "出張お疲れ様でした。"),
    Rule("感心 為る|致す", MARKS,
         lambda site: site.as_verb("感銘を受ける") if _of_reader(site, named=True) else None,
         "先生の講義に感心しました。", "先生の講義に感銘を受けました。"),
    Rule(f"良く|中々|上手い|割と 頑張る|遣る|努力|健闘 為る? れる? {SAID}", MARKS,
         _verdict("ご尽力に頭が下がります"),
         "先生もよく頑張りましたね。", "先生もご尽力に頭が下がります。"),
    Rule(f"良く|中々|上手い 出来る|書く|纏まる|纏める {SAID}", MARKS, _verdict(ADMIRATION, named=True),
         "先生の資料はよくできていますね。", f"先生の資料は{ADMIRATION}。"),
    Rule(f"中々|まあまあ|割と|意外と|案外|まずまず の? 良い|上手|上手い|出来|立派|優秀|物 だ? {SAID}", MARKS,
         _verdict(ADMIRATION, named=True),
         "先生の講義はなかなか良かったです。", f"先生の講義は{ADMIRATION}。"),
    Rule(f"(#助詞|#読点|#副詞) まあまあ|まずまず|上出来 {SAID}", MARKS, _verdict(ADMIRATION, named=True),
         "先生の説明は上出来でした。", f"先生の説明は{ADMIRATION}。"),
    Rule(f"合格|及第 点 を? 上げる|差す? 上げる? {SAID}", MARKS, _verdict(ADMIRATION, named=True),
         "先生の講義は合格点です。", f"先生の講義は{ADMIRATION}。"),
    Rule(f"悪い 無い|有る ます? ず? {SAID}", MARKS, not_bad,
         "先生の説明も悪くなかったです。", f"先生の説明も{ADMIRATION}。"),
    Rule(f"御 上手 {SAID}", MARKS, _verdict(ADMIRATION, named=True),
         "先生のご説明はお上手ですね。", f"先生のご説明は{ADMIRATION}。"),
    Rule("!御 上手|上手い た? です た? ね|よ?", MARKS, _verdict(ADMIRATION, named=True),
         "先生の授業は上手ですね。", f"先生の授業は{ADMIRATION}。"),
    Rule(f"大した 物 {SAID}", MARKS, _verdict("頭が下がります"),
         "先生の粘りは大したものです。", "先生の粘りは頭が下がります。"),
    Rule("偉い です た? ね|よ?", MARKS, _verdict("頭が下がります"),
         "毎朝早くて偉いですね。", "毎朝早くて頭が下がります。"),
    Rule("遣る ば 出来る の|ん? だ|じゃ? は? 無い? です ね|か?", MARKS, _verdict("さすがでいらっしゃいます"),
         "先生もやればできるんですね。", "先生もさすがでいらっしゃいます。"),
    Rule("高い 評価 為る|致す (ます|て)", MARKS, rates,
         "先生の指導力を高く評価しています。", "先生の指導力を尊敬しています。"),
    Rule("成長 に|を 期待 為る|致す", MARKS, expects_growth,
         "先生の成長に期待しています。", "先生のご活躍をお祈りしています。"),
    Rule("其の 調子 'で 頑張る|続ける て 下さる", MARKS, _verdict("今後ともご指導ください"),
         "その調子で頑張ってください。", "今後ともご指導ください。"),
    Rule("て|で&#接続助詞 上げる", FAVOURS, favour,
         "私が手伝ってあげます。", "私が手伝います。"),
    Rule("て|で&#接続助詞 差す 上げる", FAVOURS, favour,
         "使い方を教えて差し上げます。", "使い方を教えます。"),
]  # fmt: skip
