"""`condescending`: thanking, praising or marking a superior as only a superior may."""

from functools import partial

from jasocial.findings.keigo import appraisal
from jasocial.findings.keigo.appraisal import ADMIRATION, JUNIORS, RESPECT, not_bad, rates, verdict
from jasocial.findings.keigo.people import FAMILY, THIRD_PARTIES, Who
from jasocial.findings.keigo.rule import REQUESTED, Fix, Rule, Site, Why
from jasocial.findings.keigo.subject import REACH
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
    return site.as_verb("いたす" if verb.lemma == "為る" else verb.base)


def urges(site: Site) -> Fix | None:
    """Telling the reader to try harder, unless the words are someone else's."""
    stop = site.stop + len(site.ending)
    reported = stop < len(site.words) and site.words[stop].surface in ("と", "って")
    if reported or "か" in site.ending or not site.scene.upward:
        return None
    return Fix(site.first, stop, "ご指導をお願いいたします")


def for_a_mere(site: Site) -> Fix | None:
    """部長にしては, and praise after it."""
    reader = site.scene.cast.who(site.words, site.first) is Who.READER
    if not (reader and site.scene.upward and site.line.mentions(f"良く|{GOOD}")):
        return None
    return site.as_text("らしく")


def _grade(pattern: str, instead: str, about: str, said: str) -> Rule:
    correct = partial(appraisal.of_performance, instead)
    return Rule(pattern, MARKS, correct, f"{about}{said}。", f"{about}{instead}。")


def _mark(pattern: str, instead: str, about: str, said: str, *, of_anyone: bool = False) -> Rule:
    correct = partial(verdict, instead, of_anyone=of_anyone)
    return Rule(pattern, MARKS, correct, f"{about}{said}。", f"{about}{instead}。")


def _rating(pattern: str, instead: str, about: str, said: str) -> Rule:
    return Rule(pattern, MARKS, partial(rates, instead), f"{about}{said}。", f"{about}{instead}。")


GRUDGING = "中々|まあまあ|割と|割|意外|案外|まずまず|そこそこ|結構|一応|それなり"
GOOD = "良い|上手|旨い|立派|優秀|鋭い|面白い|正面|増し|的確|しっかり|丁寧|頑張る"
HARDER = "もっと|精々|少し|しっかり|ちゃんと|きちんと|一層"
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
    _rating("努力|頑張り|実力|熱意|能力|手腕|力量 は|を|も 私? は|も? 認める|買う|褒める",
            "ご尽力には頭が下がります",
            "先生の", "努力は認めます"),
    _rating("高い 買う", "尊敬しております", "先生のことは", "高く買っています"),
    Rule("を 見る 直す", MARKS, partial(appraisal.of_person, "を改めて尊敬いたしました"),
         "先生を見直しました。", "先生を改めて尊敬いたしました。"),
    Rule("'に は|も #副詞? 期待 為る|致す", MARKS,
         partial(appraisal.of_person, "のご活躍をお祈りしております"),
         "先生には期待しています。", "先生のご活躍をお祈りしております。"),
    _rating("働き|頑張り|出来|振り 'に は? 満足 為る", "お力添えに感謝しております",
            "先生の", "働きには満足しています"),
    _grade("合格 (です|だ)", ADMIRATION, "先生の説明は", "合格です"),
    _mark("上手|旨い 'に? 書く|纏まる|纏める|出来る|話す|説明 れる|られる|出来る? (て)", ADMIRATION,
          "先生の文章は", "上手に書けていますね"),
    _mark("漸く|やっと|大分 分かる|慣れる て 来る た? よう?", RESPECT,
          "先生も", "ようやく分かってきたようですね"),
    Rule("悪い 無い の だ 無い です か", MARKS, not_bad,
         "先生の案も悪くないんじゃないですか。", f"先生の案も{ADMIRATION}。"),
    _rating("褒める て 上げる|遣わす|遣る|差す|おく 上げる?", "尊敬しております",
            "先生の努力は", "褒めてあげます"),
    _mark("成長|上達|伸び が|を|も 楽しみ|楽しむ|楽しい 味? 'に? 為る?", "ご活躍をお祈りしております",
          "先生の今後の", "成長が楽しみです"),
    Rule("大儀 (です|だ)", REWARDS, partial(upward, "お疲れ様"),
         "本日は大儀でした。", "本日はお疲れ様でした。"),
    _mark(f"{WELL} 遣る|頑張る て 呉れる", "ご尽力いただきありがとうございました",
          "先生は", "よくやってくれました", of_anyone=True),
    _grade("中々|今一|今ひとつ|未だ未だ|そこそこ|満点 (です|だ)", ADMIRATION,
           "先生の説明は", "いまいちでした"),
    _grade("#数詞 点 くらい|位|程度|と 言う? た? 所? (です|だ)", ADMIRATION,
           "先生の講義は", "80点といったところです"),
    _grade("優秀|有能|賢い|利口", RESPECT, "先生は", "優秀ですね"),
    _grade("頭|出来|付け所 が|も 良い", RESPECT, "先生は", "頭がいいですね"),
    _grade(f"意外|案外|割と|割|そこそこ|まあ|一応 と|に? #名詞? が? {GOOD}|早い|使える|使う|分かる "
           "易い|為る?", ADMIRATION, "先生の授業は", "案外面白かったです"),
    _grade("大分|随分|少し|多少 は? 分かる|聞く|読む|見る|良い|増し 易い? 'に? 成る て? 来る?",
           ADMIRATION, "先生の説明も", "だいぶ分かりやすくなりましたね"),
    _mark("'たま|'たまに 'に? は 良い こと を|も? 言う|仰る", RESPECT,
          "先生も", "たまにはいいことを言いますね", of_anyone=True),
    _mark("中々 良い 質問|着眼|指摘|視点|発想|線 点?", ADMIRATION,
          "先生のお話は", "なかなか良い着眼点です", of_anyone=True),
    Rule(f"{WELL}|中々 遣る|出来る|分かる て|てる? 居る? の? だ 無い|有る です|ます? ず? か", MARKS,
         partial(upward, RESPECT), "なかなかやるじゃないですか。", f"{RESPECT}。"),
    Rule("'に 為る て は", MARKS, for_a_mere,
         "先生にしてはいい講義でした。", "先生らしくいい講義でした。"),
    Rule(f"{HARDER} は? 頑張る|努力|勉強|精進 為る? て 下さる", MARKS,
         urges, "今後はもっと頑張ってください。", "今後はご指導をお願いいたします。"),
    Rule("!もっと|一層 精進 為る て 下さる", MARKS, urges,
         "今後も精進してください。", "今後もご指導をお願いいたします。"),
    _mark("其の 調子 (です)", RESPECT, "先生、", "その調子です", of_anyone=True),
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
    _mark("'伸び '代|'しろ が|も|は 有る", "頭が下がります",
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
    _mark("遣る ば 出来る 方|人|子?", RESPECT, "先生も", "やればできるんですね", of_anyone=True),
    Rule("悪い は? 無い|有る", MARKS, not_bad,
         "先生の説明も悪くなかったです。", f"先生の説明も{ADMIRATION}。"),
    Rule("其の 調子 'で 御 願う|願い 為る|致す ます", MARKS, partial(upward, "ご指導ください"),
         "今後もその調子でお願いします。", "今後もご指導ください。"),
    Rule("其の|此の 調子 'で 頑張る|続ける て 下さる", MARKS,
         partial(upward, "今後ともご指導ください"),
         "その調子で頑張ってください。", "今後ともご指導ください。"),
    Rule("#動詞 て|で 上げる", FAVOURS, favour,
         "私が手伝ってあげます。", "私が手伝います。"),
    Rule("#動詞 て|で 差す 上げる", FAVOURS, favour,
         "使い方を教えて差し上げます。", "使い方を教えます。"),
]  # fmt: skip
