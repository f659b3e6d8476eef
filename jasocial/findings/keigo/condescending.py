"""`condescending`: thanking, praising or marking a superior as only a superior may."""

from functools import partial

from jasocial.findings.keigo.people import NOMINAL, THIRD_PARTIES, Who
from jasocial.findings.keigo.rule import REQUESTED, Fix, Rule, Site, Why
from jasocial.findings.keigo.subject import REACH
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
# With no owner named, these are the reader's: a junior gives no lectures.
READERS_WORK = Slot("講義|授業|講演|指導|教え|スピーチ|解説|采配|訓示")
# The reader's, but not their performance: one sits their test and assesses their model.
NOT_WORK = Slot(
    "都合|体調|加減|具合|予定|機嫌|顔色|御陰|通り|体|所為|試験|テスト|課題|宿題|問題|手法|モデル"
)
MARKED = Slot("は|も|が|を|に|#読点")
FOR_A_MERE = Slot("為る")  # 部長にしては
MEANS = Pattern("'に 従う|基づく|沿う|因る")
# A verdict is given when the sentence ends on it, or on 〜と思います.
ENDS = Slot("#句点|#読点|が&#接続助詞|#補助記号")
OPINION = Pattern("と 思う|存じる|感じる て? 居る|おる? ます? た?")
JUNIORS = (Who.OTHER, Who.SENIOR)
ADMIRATION, RESPECT = "大変勉強になりました", "さすがでいらっしゃいます"


def _about_reader(site: Site, *, judging: bool) -> bool:
    """Whether the nearest person that the sentence is about is the reader."""
    words, cast = site.words, site.scene.cast
    work, marked = False, words[site.first - 1].surface == "の"
    for index in range(site.first - 1, max(0, site.first - REACH), -1):
        word = words[index]
        if word in NOT_WORK or MEANS.match(words, index):
            return False
        if word in NOMINAL or not NOMINAL.at(words, index - 1):
            continue
        # 部長の案は is about the reader's work; 部長の助言で is about something else.
        marked = marked if word.surface == "の" else word in MARKED
        who = cast.who(words, index)
        if who is Who.READER and word.pos[1] != "読点":
            return marked and (word.surface != "に" or FOR_A_MERE.at(words, index + 1))
        if who in THIRD_PARTIES or (who is Who.WRITER and not (judging and word.surface == "は")):
            return False
        honoured = index > 1 and words[index - 2].lemma == "御"
        work = work or (marked and (words[index - 1] in READERS_WORK or honoured))
    return work


def verdict(
    instead: str, site: Site, *, of_anyone: bool = False, judging: bool = False
) -> Fix | None:
    """`of_anyone` is for praise that only a person gets, so the reader if no one else is named."""
    if not site.scene.upward or {"か", "?", "たい"} & set(site.ending):
        return None
    stop = site.stop + len(site.ending)
    stop = OPINION.match(site.words, stop) or stop
    unfinished = site.words[stop - 1].surface in ("て", "で", "く", "に") or (
        site.words[stop - 1].pos[5].startswith("連用形")
    )
    if unfinished or (stop < len(site.words) and site.words[stop] not in ENDS):
        return None
    alone = site.line.people <= {Who.READER, Who.THING} and site.scene.people.isdisjoint(JUNIORS)
    to_reader = of_anyone and alone and site.ending[-1:] in (["ね"], ["よ"])
    return (
        Fix(site.first, stop, instead)
        if to_reader or _about_reader(site, judging=judging)
        else None
    )


def rates(instead: str, site: Site) -> Fix | None:
    """For a verb of judging, where the writer must be the judge: not 先生が評価している."""
    judge = site.subject.who if site.subject else Who.WRITER
    if "れる" in site.ending:
        return None
    own = judge in (Who.WRITER, Who.THING) or site.words[site.first - 1].surface == "の"
    return verdict(instead, site, judging=True) if own else None


def not_bad(site: Site) -> Fix | None:
    """部長は悪くありません clears the reader of blame; only their work can be "not bad"."""
    blameless = site.scene.cast.who(site.words, site.first - 1) is not Who.THING
    return verdict(ADMIRATION, site) if not blameless else None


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
    verb = site.words[site.first]
    return site.as_verb("いたす" if verb.lemma == "為る" else verb.base)


def _mark(pattern: str, instead: str, about: str, said: str, *, of_anyone: bool = False) -> Rule:
    correct = partial(verdict, instead, of_anyone=of_anyone)
    return Rule(pattern, MARKS, correct, f"{about}{said}。", f"{about}{instead}。")


def _rating(pattern: str, instead: str, about: str, said: str) -> Rule:
    return Rule(pattern, MARKS, partial(rates, instead), f"{about}{said}。", f"{about}{instead}。")


GRUDGING = "中々|まあまあ|割と|割|意外|案外|まずまず|そこそこ|結構"
WELL = "'よく|'良く"
RULES = [
    Rule("御 苦労 様|さん", REWARDS, partial(upward, "お疲れ様"),
         "ご苦労様でした。", "お疲れ様でした。"),
    Rule("!の 御 苦労 (です|#句点)", REWARDS, partial(upward, "お疲れ様"),
         "出張ご苦労でした。", "出張お疲れ様でした。"),
    _rating("感心 為る|致す|させる せる? れる|られる?", "感銘を受けました",
            "先生の講義に", "感心しました"),
    _rating("高い 評価 為る|致す", "尊敬しております", "先生の指導力を", "高く評価しています"),
    _rating("(を|は|と|#副詞) 評価 為る|致す|出来る", "尊敬しております",
            "先生の努力を", "評価します"),
    _rating("努力|頑張り|実力|熱意|能力|手腕|力量 は|を|も 認める", "ご尽力には頭が下がります",
            "先生の", "努力は認めます"),
    _mark("評価|称賛 'に 値 為る?", ADMIRATION, "先生の対応は", "評価に値します"),
    _mark("感心 (です|だ)", ADMIRATION, "先生の姿勢は", "感心です", of_anyone=True),
    _rating("こと を 見る 直す", "ことを改めて尊敬いたしました", "先生の", "ことを見直しました"),
    _rating("成長|頑張り|努力|奮起|改善 に|を 期待 為る|致す", "ご活躍をお祈りしております",
            "先生の", "成長に期待しています"),
    _mark(f"{WELL}|中々 頑張る|遣る|努力|健闘|勉強 為る?", RESPECT,
          "先生も", "よく頑張りましたね", of_anyone=True),
    _mark(f"{GRUDGING} と|に? {WELL}|旨い? 出来る|書く|纏まる|纏める|遣る !ます&#未然形|ない",
          ADMIRATION, "先生の資料は", "なかなかよくできていますね"),
    _mark(f"{WELL} 出来る|書く|纏まる|纏める|練る れる?", ADMIRATION,
          "先生の資料は", "よくできていますね"),
    Rule("遣る ば 出来る の? だ? 無い|有る です|ます? ず? か", MARKS, partial(upward, RESPECT),
         "やればできるじゃないですか。", f"{RESPECT}。"),
    _mark(f"{GRUDGING} と|に|の? 良い|上手|旨い|出来|出来映え|立派|優秀|物|鋭い !行く", ADMIRATION,
          "先生の講義は", "なかなか良かったです"),
    _mark("まあまあ|まずまず|上出来", ADMIRATION, "先生の説明は", "上出来でした"),
    _mark("合格|及第 点 を|に|は? 差す|達する|越える|届く? 上げる?", ADMIRATION,
          "先生の講義は", "合格点です"),
    _mark("御 上手", ADMIRATION, "先生のご説明は", "お上手ですね", of_anyone=True),
    _mark("!御 上手|旨い 'に? 成る?", ADMIRATION, "先生の授業は", "上手ですね"),
    _mark("成長|上達|進歩 為る|為さる", RESPECT, "先生も", "成長しましたね"),
    _mark(f"筋|飲み込み|物覚え|覚え|物分かり|要領 が|も|は {GRUDGING}? 良い|早い", RESPECT,
          "先生は", "飲み込みが早いですね", of_anyone=True),
    _mark(f"見所|見込み|素質|才能|将来 性? が|も|は {GRUDGING}? 有る", RESPECT,
          "先生は", "素質があります"),
    _mark("'伸び '代|'しろ が|も|は 有る", RESPECT,
          "先生の板書には", "伸びしろがあります"),
    _mark(f"センス が|も|は {GRUDGING} 有る|良い", RESPECT,
          "先生は", "センスがなかなかあります"),
    _mark("'に 為る て は #副詞? 立派|上手|旨い|良い|優秀|上出来|頑張る",
          f"でいらっしゃるのに{ADMIRATION}", "先生の司会は初めて", "にしては立派でした"),
    _mark("思う た より も? #副詞? 立派|上手|旨い|良い|優秀|正面|増し", ADMIRATION,
          "先生の講義は", "思ったより良かったです"),
    _mark("より #形状詞|#副詞? 'に? 良い|増し 'に? 成る て? 来る?", f"にも増して{ADMIRATION}",
          "先生のご発表は前回", "より良くなりました"),
    _mark("らしい 成る て? 来る?", f"として{RESPECT}", "先生も指導者", "らしくなりましたね"),
    _mark("板|様 'に 付く|つく|成る て 来る?", RESPECT, "先生の司会も", "板についてきましたね"),
    _mark("参考 程度 'に は? 成る", ADMIRATION, "先生の解説は", "参考程度にはなりました"),
    _mark("点|点数 を 付ける|つける だ|と 為る? た|ば? #読点? #数詞 点", f"は{ADMIRATION}",
          "先生の講義に", "点をつけるなら80点です"),
    _mark("仕事 が 出来る", RESPECT, "先生は", "仕事ができるんですね"),
    _mark("大した 物", RESPECT, "先生は", "大したものです", of_anyone=True),
    _mark("偉い", RESPECT, "毎朝早くて", "偉いですね", of_anyone=True),
    _mark("遣る ば 出来る", RESPECT, "先生も", "やればできるんですね", of_anyone=True),
    Rule("悪い は? 無い|有る", MARKS, not_bad,
         "先生の説明も悪くなかったです。", f"先生の説明も{ADMIRATION}。"),
    Rule("其の|此の 調子 'で 頑張る|続ける て 下さる", MARKS,
         partial(upward, "今後ともご指導ください"),
         "その調子で頑張ってください。", "今後ともご指導ください。"),
    Rule("#動詞 て|で 上げる", FAVOURS, favour,
         "私が手伝ってあげます。", "私が手伝います。"),
    Rule("#動詞 て|で 差す 上げる", FAVOURS, favour,
         "使い方を教えて差し上げます。", "使い方を教えます。"),
]  # fmt: skip
