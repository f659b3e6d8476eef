"""`condescending`: the ways of passing a mark on a superior's work or ability."""

from functools import partial

from jasocial.findings.keigo import appraisal
from jasocial.findings.keigo.appraisal import ADMIRATION, RESPECT, not_bad, rates, verdict
from jasocial.findings.keigo.condescending import upward
from jasocial.findings.keigo.people import Who
from jasocial.findings.keigo.rule import Fix, Rule, Site, Why
from jasocial.layers.honorific.pattern import Pattern
from jasocial.tags import Kind

MARKS = Why(
    Kind.CONDESCENDING,
    "目上の人の能力や仕事を、採点するように評価しています。",
    "It passes a mark on a superior's work or ability.",
)


def for_a_mere(site: Site) -> Fix | None:
    """部長にしては, and praise after it."""
    reader = site.scene.cast.who(site.words, site.first) is Who.READER
    if not (reader and site.scene.upward and site.line.mentions(f"良く|珍しい|利く|{GOOD}")):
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


def _stinted(pattern: str, about: str, said: str, praise: list[Pattern] | None = None) -> Rule:
    correct = partial(appraisal.qualified, ADMIRATION, praise or PRAISE)
    return Rule(pattern, MARKS, correct, f"{about}{said}。", f"{about}{ADMIRATION}。")


GRUDGING = "中々|まあまあ|割と|割|意外|案外|まずまず|そこそこ|結構|一応"
GOOD = "良い|上手|旨い|立派|優秀|鋭い|面白い|正面|増し|的確|確り|丁寧|頑張る"
FINE = (
    f"{GOOD}|易い|妥当|適切|正確|正しい|見事|素晴らしい|有能|有益|充実|明快|"
    "出来|出来映え|物|纏まる|纏める|出来る|書く|遣る|役立つ|合格|早い|器用|頼もしい|"
    "上品|堂々|スムーズ|楽しい|奇麗|上々|物知り|博識|優れる"
)
PRAISE = [
    Pattern("良い 所|点 'に 気 が? 付く|つく"),
    Pattern("良い 所|点 'に 気付く"),
    Pattern("良い 所|点|線 を? 突く|付く|つく|行く|言う"),
    Pattern("話 が|の 分かる"),
    Pattern("確り|きちんと|ちゃんと|すっきり|充実|安定|洗練 為る れる?"),
    Pattern("参考|勉強|為|様 'に 成る"),
    Pattern("評価|期待|信頼 出来る"),
    Pattern("説得|見|読み|聞き|読む|聞く|見る|センス 力|応え|所? が|の|は|も 有る"),
    Pattern("堂|的|要点|要領|筋|気|壺 を|に|が 入る|射る|得る|押さえる|通る|利く"),
    Pattern("論理|具体|魅力|効果|現実 的"),
    Pattern("見応え|聞き応え|読み応え|センス|才能 が|は|も 有る"),
    Pattern(f"{FINE}|#形容詞&#一般|#形状詞&#一般"),
]
BY_NOW = "大分|随分|少し|漸く|漸と|段々|少々"
IMPROVED = [Pattern(f"{GOOD}|易い|らしい|明快|スムーズ 'に? 成る"), Pattern("上達|改善|向上 為る")]
WELL = "'よく|'良く"
RULES = [
    _rating("感心 為る|致す|させる せる? れる|られる?", "感銘を受けました",
            "先生の講義に", "感心しました"),
    _rating("高い 評価 為る|致す|出来る", "尊敬しております",
            "先生の指導力を", "高く評価しています"),
    _rating("(を|は|も|と|#副詞|#読点) 評価 為る|致す|出来る", "尊敬しております",
            "先生の努力を", "評価します"),
    _rating("努力|頑張り|実力|熱意|能力|手腕|力量|働き|仕事 振り? だけ? は|を|も #読点? 私? は|も? "
            "認める|買う|褒める", "ご尽力には頭が下がります", "先生の", "努力は認めます"),
    _rating("高い 買う", "尊敬しております", "先生のことは", "高く買っています"),
    Rule("を 見る 直す", MARKS, partial(appraisal.of_person, "を改めて尊敬いたしました"),
         "先生を見直しました。", "先生を改めて尊敬いたしました。"),
    Rule("'に は|も #読点? #副詞|今後|此れ? から? も? 期待 為る|致す", MARKS,
         partial(appraisal.of_person, "のご活躍をお祈りしております"),
         "先生には期待しています。", "先生のご活躍をお祈りしております。"),
    _rating("働き|頑張り|出来|振り 'に は? 満足 為る", "お力添えに感謝しております",
            "先生の", "働きには満足しています"),
    _grade("合格|及第 レベル|ライン|水準? (です|だ)", ADMIRATION,
           "先生の説明は", "合格です"),
    _mark("上手|旨い 'に? 書く|纏まる|纏める|出来る|話す|説明 れる|られる|出来る? (て)",
          ADMIRATION, "先生の文章は", "上手に書けていますね"),
    Rule("悪い 無い の だ 無い です か", MARKS, not_bad,
         "先生の案も悪くないんじゃないですか。", f"先生の案も{ADMIRATION}。"),
    _rating("褒める て 上げる|遣わす|遣る|差す|おく 上げる?", "尊敬しております",
            "先生の努力は", "褒めてあげます"),
    _grade("もう 少し|一 工夫|改善|努力 が|の|は? 必要|欲しい 所?", ADMIRATION,
           "先生の説明は", "もう少し工夫が必要です"),
    _mark("成長|上達|伸び が|を|も 楽しみ|楽しむ|楽しい 味? 'に? 為る?",
          "ご活躍をお祈りしております", "先生の今後の", "成長が楽しみです"),
    _mark(f"{WELL} 遣る|頑張る て 呉れる", "ご尽力いただきありがとうございました",
          "先生は", "よくやってくれました", of_anyone=True),
    _grade("#数詞 点 満点 (です|だ)", ADMIRATION, "先生の説明は", "百点満点です"),
    _grade("中々|今一|今ひとつ|未だ未だ|そこそこ|満点 (です|だ)", ADMIRATION,
           "先生の説明は", "いまいちでした"),
    _grade("#数詞 点 くらい|位|程度|と 言う? た? 所? (です|だ)", ADMIRATION,
           "先生の講義は", "80点といったところです"),
    _grade("優秀|有能|賢い|利口", RESPECT, "先生は", "優秀ですね"),
    _grade("頭|出来|付け所 が|も 良い", RESPECT, "先生は", "頭がいいですね"),
    _mark("'たま|'たまに 'に? は 良い こと を|も? 言う|仰る", RESPECT,
          "先生も", "たまにはいいことを言いますね", of_anyone=True),
    Rule(f"{WELL}|中々 遣る|出来る|分かる て|てる? 居る? の? だ 無い|有る です|ます? ず? か", MARKS,
         partial(upward, RESPECT), "なかなかやるじゃないですか。", f"{RESPECT}。"),
    Rule("'に 為る て は", MARKS, for_a_mere,
         "先生にしてはいい講義でした。", "先生らしくいい講義でした。"),
    _mark("其の 調子 (です)", RESPECT, "先生、", "その調子です", of_anyone=True),
    _mark("評価|称賛|褒める 'に 値 為る?", ADMIRATION, "先生の対応は", "評価に値します"),
    _mark("感心 (です|だ)", ADMIRATION, "先生の姿勢は", "感心です", of_anyone=True),
    _rating("こと を 見る 直す", "ことを改めて尊敬いたしました", "先生の", "ことを見直しました"),
    _rating("(の) 活躍|働き|手腕 に|を|も は? 期待 為る|致す", "ご活躍をお祈りしております",
            "先生の", "活躍に期待しています"),
    _grade("#数詞 点 を|は|くらい 上げる|差す|付ける|つける 上げる?", ADMIRATION,
           "先生の授業は", "90点をあげます"),
    _rating("を|に 採点|点数|点 を? 為る|付ける|つける だ|と 為る? た|ば? #読点? #数詞 点 "
            "を|くらい? 上げる? たい?", f"は{ADMIRATION}", "先生の講義", "を採点するなら80点です"),
    Rule("教師|教員|先生|管理|上司|リーダー|指導 職|者? 'に 向く", MARKS,
         partial(appraisal.of_ability, RESPECT),
         "先生は教師に向いています。", f"先生は{RESPECT}。"),
    Rule("が|も 此処|其処|此れ|こんな まで|程|ほど|に 出来る|遣る|上手 だ? と は 思う", MARKS,
         partial(appraisal.of_person, f"は{RESPECT}"),
         "先生がここまでできるとは思いませんでした。", f"先生は{RESPECT}。"),
    _rating("成長|頑張り|努力|奮起|改善 に|を 期待 為る|致す", "ご活躍をお祈りしております",
            "先生の", "成長に期待しています"),
    _mark(f"{WELL} #代名詞|#名詞 まで|で 頑張る|遣る", RESPECT,
          "先生も", "よくここまで頑張りましたね", of_anyone=True),
    _mark(f"{WELL}|中々 頑張る|遣る|努力|健闘|勉強 為る?", RESPECT,
          "先生も", "よく頑張りましたね", of_anyone=True),
    _mark(f"{WELL} 出来る|書く|纏まる|纏める|練る れる?", ADMIRATION,
          "先生の資料は", "よくできていますね"),
    Rule("遣る ば 出来る の? だ? 無い|有る です|ます? ず? か", MARKS, partial(upward, RESPECT),
         "やればできるじゃないですか。", f"{RESPECT}。"),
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
    _mark("!部長|課長|先生|教授 'に 為る て は #副詞? 立派|上手|旨い|良い|優秀|上出来|頑張る",
          f"とは思えず、{ADMIRATION}", "先生の司会は初めて", "にしては立派でした"),
    _mark("らしい 成る て? 来る?", f"として{RESPECT}", "先生も指導者", "らしくなりましたね"),
    _mark("板|様 'に 付く|つく|成る て 来る?", RESPECT, "先生の司会も", "板についてきましたね"),
    _mark("参考 程度 'に は? 成る", ADMIRATION, "先生の解説は", "参考程度にはなりました"),
    _mark("仕事 が 出来る", RESPECT, "先生は", "仕事ができるんですね"),
    _mark("大した 物", RESPECT, "先生は", "大したものです", of_anyone=True),
    _mark("偉い", RESPECT, "毎朝早くて", "偉いですね", of_anyone=True),
    _mark("遣る ば 出来る 方|人|子?", RESPECT, "先生も", "やればできるんですね", of_anyone=True),
    Rule("悪い は? 無い|有る", MARKS, not_bad,
         "先生の説明も悪くなかったです。", f"先生の説明も{ADMIRATION}。"),
    _stinted(f"{GRUDGING}|まあ|概ね|珍しい&'珍しく|多少|比較|辛うじて|思いの外", "先生の講義は",
             "意外と分かりやすかったです"),
    _stinted("思う|予想|想像|期待 為る? て? 居る|てる? た? より", "先生の講義は",
             "思ったより良かったです"),
    _stinted("其れ 'なり", "先生の講義は", "それなりに面白かったです"),
    Rule("分かる よう 'に 成る", MARKS, partial(appraisal.of_ability, "よくお分かりですね"),
         "先生も事情が分かるようになりましたね。", "先生も事情がよくお分かりですね。"),
    _mark("褒める れる|られる べし", ADMIRATION, "先生の姿勢は", "褒められるべきです"),
    _stinted("思う|予想|想像 為る? て? 居る? た? 以上 'に", "先生の講義は", "予想以上に上手でした",
             [Pattern("上手|旨い|優秀|有能|確り|出来る|早い|正面")]),
    _stinted("見掛け 'に 因る|寄る|よる ず", "先生の板書は", "見かけによらず丁寧ですね"),
    _grade("間違う て は 居る ない|ます", ADMIRATION,
           "先生のやり方も", "間違ってはいないと思います"),
    _grade("増し (です|だ)", ADMIRATION, "先生の授業は", "ましです"),
    Rule("腕 を|が 上げる|上がる", MARKS, partial(appraisal.of_ability, RESPECT),
         "先生も腕を上げましたね。", f"先生も{RESPECT}。"),
    _grade(f"{GOOD} 'に? 成る て 来る", ADMIRATION, "先生の板書も", "丁寧になってきましたね"),
    _stinted(BY_NOW, "先生の説明も", "だいぶ聞きやすくなりましたね", IMPROVED),
    _stinted("前|以前|前回|去年|昨年|最初|先週|昔 の? 頃? より|と|'に", "先生の説明は",
             "前より聞きやすくなりました", IMPROVED),
    Rule("分かる|慣れる|上達|身 'に? 付く|つく? 為る? れる|られる? て 来る", MARKS,
         partial(appraisal.of_ability, RESPECT),
         "先生もようやく分かってきたようですね。", f"先生も{RESPECT}。"),
    _grade(f"{WELL} 調べる|考える|整理|分析|工夫|準備|勉強|研究|作る|練る 為る? れる|られる? "
           "(て)", ADMIRATION, "先生の資料は", "よく調べてあります"),
    _mark("改善|改良|工夫|成長 の 余地 が|も|は 有る|御座る", "学ぶところが多くございます",
          "先生の説明には", "改善の余地があります"),
    _grade("詰め|見通し|認識|読み が|も #副詞? 甘い", RESPECT, "先生は", "詰めが甘いです"),
    _grade("(は|#読点) #副詞 甘い", ADMIRATION, "先生の考えは", "少し甘いです"),
    _grade("下手|未熟|落第|失格", ADMIRATION, "先生の説明は", "下手です"),
    _grade("力|勉強|努力|実力|経験 不足", RESPECT, "先生は", "勉強不足です"),
    Rule("見る 目 が|は|も 有る", MARKS, partial(appraisal.of_ability, RESPECT),
         "先生は見る目がありますね。", f"先生は{RESPECT}。"),
]  # fmt: skip
