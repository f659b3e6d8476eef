"""Whether a word of praise or blame is a verdict on the reader."""

import re

from jasocial.findings.keigo.fix import Fix
from jasocial.layers.acts.party import NOMINAL, OWN_SIDE, THIRD_PARTIES, TOPIC, WHEN, I, Party
from jasocial.layers.acts.predicate import Predicate
from jasocial.layers.acts.subject import REACH
from jasocial.layers.honorific.pattern import Pattern, Slot

# With no owner named, these are the reader's: a junior gives no lectures.
READERS_WORK = Slot("講義|授業|講演|指導|教え|スピーチ|解説|采配|訓示")
# With no owner named, these are the reader's when the writer turns to them with ね.
ANYONES_WORK = Slot(
    "資料|説明|発表|プレゼン|プレゼンテーション|企画|提案|文章|スライド|論文|判断|対応|着眼|質問|"
    "指摘|司会|板書|案|アイデア|意見"
)
# What the reader can be good at, as against what they merely have: their seat, their dog.
PERFORMANCE = Slot(
    "|".join(sorted(READERS_WORK.keys | ANYONES_WORK.keys))
    + "|研究|考え|考える|仕事|話|方|英語|腕|力|手腕|挨拶|指示|進行|本|著書|レジュメ|働き|努力|"
    "出来|内容|仕上がり|出来映え|構成|アドバイス|助言|コメント|物|線|視点|発想|戦略|方針|計画|報告|"
    "分析|交渉|振り|マネージメント|リーダーシップ|フィードバック|添削|教材|上司|教師|先生|リーダー|"
    "レベル|水準|ライン|運営|運び|回答|プラン|見解|解釈|論|書|姿勢|決断|対処|進め|段取り"
)
# The reader's, but not their performance: one sits their test and assesses their model.
NOT_WORK = Slot(
    "都合|体調|加減|具合|予定|機嫌|顔色|御陰|通り|体|所為|試験|テスト|課題|宿題|問題|手法|モデル"
)
MARKED = Slot("は|も|が|を|に|って|#読点")
TOPIC_MARK = Slot("は|も|が|って|#読点")
DEGREE = Slot("大分|まあ|少し|ずっと|一応|漸く|漸と|中々|概ね|迚も|大変|本当|随分|可成|割と")
FOR_A_MERE = Slot("為る")  # 部長にしては
# What the reader gave is the means here, and the result is the writer's.
MEANS = [
    Pattern("'に 従う|基づく|沿う|因る"),
    Pattern("を 受ける|参考|基|元|踏まえる|生かす|通す"),
    Pattern("勧める|勧め|紹介|貸す|推薦 下さる|頂く|れる|為る|に|て"),
    Pattern("と&#接続助詞|ば|'たら"),
    Pattern("下さる|頂く ます? た? #読点|て|の|為|御陰"),
]
FROM_MY_SIDE = [Pattern("と 為る て は"), Pattern("から 見る"), Pattern("的 'に は")]
# A verdict is given when the sentence ends on it, or on 〜と思います.
ENDS = Slot("#句点|#読点|が&#接続助詞|#補助記号")
OPINIONS = [
    Pattern(
        "と は? 前|以前|ずっと|常々? から? 思う|存じる|感じる|考える|言う "
        "て? 居る|おる? ます|です? た? ね|よ?"
    ),
    Pattern("よう 'に 思う|感じる|見える ます た? ね|よ?"),
    Pattern("よう です ね?"),
    Pattern("は? 無い です か"),
]
# The thing praised may come after the praise: 悪くない出来です.
NAMED_LAST = Pattern("御? #名詞 #名詞|#接尾辞? です|だ た? ね|よ?")
DONE = Slot("有る|来る|いらっしゃる")
READ = Pattern("を 読む|拝読|拝見|見る|聞く|拝聴|確認 為る|致す? ます た が")
NOTHING_BUT = Pattern("ばかり|限り|次第 です")
WHEN_OR_I = Slot("|".join(sorted(WHEN.keys | I.keys)))
FURTHER = Slot("#連体詞|'なる")
LINKS = Slot("'て|'で|#連用形")
# These say how the work felt to the writer, or how the reader is, and not how good either is.
NEUTRAL = Slot(
    "難しい|大変|厳しい|長い|短い|多い|少ない|忙しい|多忙|遠い|近い|高い|重い|深い|奥深い|複雑|高度|"
    "難解|簡単|易しい|優しい|元気|ハード|速い|遅い|広い|大きい|小さい|有名|貴重|身近|新鮮|意外|気さく|"
    "有り難い|嬉しい|辛い|きつい|困難|急|重要|大切|必要|好評|好き|若い|久し振り|楽|痛い|手強い|新しい"
)
BREAKS = Slot("#句点|が&#接続助詞|御陰|私|頂く|ない|ず")
CARRIES_ON = Slot("易い|難い|成る|為る|出来る")
# A word that waters praise down reaches this many words: だいぶ|オンライン|授業|に|も|慣れ.
CLAUSE = 8
JUNIORS = frozenset((Party.OTHER, Party.SENIOR))
HAS, POINTS = Slot("有る"), Slot("此の|其の|彼の")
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
IMPROVED = [Pattern(f"{GOOD}|易い|らしい|明快|スムーズ 'に? 成る"), Pattern("上達|改善|向上 為る")]
ABLE = [Pattern("上手|旨い|優秀|有能|確り|出来る|早い|正面")]
ADMIRATION, RESPECT = "大変勉強になりました", "さすがでいらっしゃいます"


def about_reader(site: Predicate, *, judging: bool = False) -> bool:
    """Whether the nearest person that the sentence is about is the reader."""
    words, line = site.words, site.line
    work, marked = False, words[site.first - 1].surface == "の" or words[site.first - 1] in FURTHER
    other_topic = False
    for index in range(
        site.first - (words[site.first].pos[0] != "助詞"), max(0, site.first - REACH), -1
    ):
        word = words[index]
        if word in NOT_WORK or any(means.match(words, index) for means in MEANS):
            return False
        if word in NOMINAL or not NOMINAL.at(words, index - 1):
            continue
        # 部長の案は is about the reader's work; 部長の助言で is about something else.
        if word.surface not in ("の", "な"):
            # In 先生の本を読み、発表はまずまずでした the nearer topic is the one marked.
            marked = word in (TOPIC_MARK if other_topic else MARKED)
            other_topic = other_topic or (word in TOPIC and words[index - 1] not in WHEN_OR_I)
        who = line.who(index)
        if who in OWN_SIDE and any(view.match(words, index) for view in FROM_MY_SIDE):
            continue
        if who is Party.READER and word.pos[1] != "読点":
            if word.surface == "に" and words[index + 1].surface == "は":
                return judging or line.has(HAS)
            return marked and (word.surface != "に" or FOR_A_MERE.at(words, index + 1))
        if who in THIRD_PARTIES or (who in OWN_SIDE and not (judging and word in TOPIC_MARK)):
            return False
        honoured = index > 1 and words[index - 2].lemma == "御" and words[index - 1] in PERFORMANCE
        work = work or (marked and (words[index - 1] in READERS_WORK or honoured))
    return work


def _faces_reader(site: Predicate, stop: int, *, of_anyone: bool) -> bool:
    """With no one else in sight, ね, よ or the reader's name turns the verdict on them."""
    if site.line.named.keys() - {Party.READER} or not JUNIORS.isdisjoint(site.scene.named):
        return False
    words, line = site.words, site.line
    near = range(max(0, site.first - REACH), site.first)
    owners = [i for i in near if words[i].surface == "の" and words[i - 1] not in WHEN]
    called = any(words[i].surface == "、" and line.who(i) is Party.READER for i in near)
    opens = of_anyone and site.first == 0 and words[stop - 1].surface == "た"
    called = called or (stop + 2 < len(words) and _is_reader(site, len(words) - 1))
    if not (called or opens or words[stop - 1].surface in ("ね", "よ")):
        return False
    topics = [i for i in near if words[i] in TOPIC_MARK and words[i - 1] not in WHEN]
    topics = [i for i in topics if NOMINAL.at(words, i - 1) and line.who(i) is Party.THING]
    if not topics:
        return of_anyone or called or words[site.stop - 1] in ANYONES_WORK
    # この資料は and 競合の資料は could be anyone's.
    owned = owners or line.has(POINTS)
    return not owned and all(words[i - 1] in ANYONES_WORK for i in topics)


def verdict(
    site: Predicate,
    instead: str,
    *,
    of_anyone: bool = False,
    judging: bool = False,
    in_passing: bool = False,
) -> Fix | None:
    """`of_anyone` is for praise that only a person gets, so the reader if no one else is named.

    `in_passing` is for words that mark even where the sentence goes on to something else.
    """
    if {"か", "?", "たい"} & set(site.ending):
        return None
    words, stop = site.words, site.end
    if LINKS.at(words, stop - 1) and DONE.at(words, stop):
        site = Predicate(site.line, site.first, stop + 1)
        stop = site.end
    if site.modifies and PERFORMANCE.at(words, stop + (words[stop].lemma == "御")):
        stop = NAMED_LAST.match(words, stop) or stop
    stop = NOTHING_BUT.match(words, stop) or stop
    stop = next(filter(None, (opinion.match(words, stop) for opinion in OPINIONS)), stop)
    if LINKS.at(words, stop - 1):
        pauses = words[stop - 1].surface in ("て", "で") or ENDS.at(words, stop)
        if not (in_passing and pauses and about_reader(site)):
            return None
        fix = _fitted(site, stop, instead)
        return fix._replace(text=re.sub("ま(?:す|した)$", "まして", fix.text))
    if stop < len(words) and words[stop] not in ENDS:
        return None
    if about_reader(site, judging=judging) or _faces_reader(site, stop, of_anyone=of_anyone):
        return _fitted(site, stop, instead)
    return None


def _is_reader(site: Predicate, stop: int) -> bool:
    return site.line.who(stop) is Party.READER


def _fitted(site: Predicate, stop: int, instead: str) -> Fix:
    """The new words take the place of a grudging adverb too, and suit the particle before."""
    words, first = site.words, site.first
    while first > 1 and words[first - 1] in DEGREE:
        first -= 1
    before = site.line.written(max(0, first - 2), first) if first else ""
    if instead == ADMIRATION and before[-1:] in ("は", "も") and _is_reader(site, first - 1):
        instead = RESPECT
    if instead == RESPECT and before == "には":
        instead = "頭が下がります"
    elif instead == ADMIRATION and before == "には":
        instead = "学ぶところが多くございます"
    elif instead == ADMIRATION and before.endswith("が"):
        instead = "すばらしく、勉強になります"
    return Fix(first, stop, instead)


def of_performance(site: Predicate, instead: str) -> Fix | None:
    """For words that fit anything, so the reader or what they did must stand right there."""
    return verdict(site, instead) if _on_performance(site) else None


def _on_performance(site: Predicate) -> bool:
    words = site.words
    for index in range(site.first - 1, max(0, site.first - REACH), -1):
        head = words[index - 1]
        if words[index] in TOPIC_MARK and head in NOMINAL and head not in WHEN_OR_I:
            suffixed = head.pos[0] == "接尾辞" and PERFORMANCE.at(words, index - 2)
            return _is_reader(site, index) or head in PERFORMANCE or suffixed
        if READ.match(words, index) and head in PERFORMANCE:
            return True
    return False


def of_ability(site: Predicate, instead: str) -> Fix | None:
    """For what only a person does, such as learn: the reader in person must be the topic."""
    words, line = site.words, site.line
    for index in range(site.first - 1, max(0, site.first - REACH), -1):
        if TOPIC.at(words, index) and NOMINAL.at(words, index - 1) and words[index - 1] not in WHEN:
            return verdict(site, instead) if line.who(index) is Party.READER else None
    return None


def qualified(site: Predicate, instead: str, *, praise: list[Pattern]) -> Fix | None:
    """A word that stints, such as 意外と, makes a mark of any praise in the same clause."""
    words = site.words
    if not _on_performance(site):
        return None
    for index in range(site.stop, min(len(words), site.stop + CLAUSE)):
        if (
            words[index] in BREAKS
            or words[index] in NEUTRAL
            or site.line.who(index + 1) is not Party.THING
        ):
            return None
        stop = next(filter(None, (pattern.match(words, index) for pattern in praise)), None)
        # 反映できました is the writer's doing.
        helper = words[index].lemma == "出来る" and words[index - 1].pos[2] == "サ変可能"
        if stop and not (helper or CARRIES_ON.at(words, stop)):
            praised = Predicate(site.line, site.first, stop)
            denied = not {"ず", "ない", "無い"}.isdisjoint(praised.ending)
            if not denied and (fix := verdict(praised, instead, in_passing=True)):
                return fix
    return None
