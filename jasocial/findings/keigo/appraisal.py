"""Whether a word of praise or blame is a verdict on the reader."""

import re

from jasocial.findings.keigo.people import NOMINAL, THIRD_PARTIES, TOPIC, WHEN, I, Who
from jasocial.findings.keigo.rule import Fix, Site
from jasocial.findings.keigo.subject import REACH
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
# A stinting word reaches this many words: だいぶ|オンライン|授業|に|も|慣れ.
CLAUSE = 8
JUNIORS = (Who.OTHER, Who.SENIOR)
ADMIRATION, RESPECT = "大変勉強になりました", "さすがでいらっしゃいます"


def about_reader(site: Site, *, judging: bool = False) -> bool:
    """Whether the nearest person that the sentence is about is the reader."""
    words, cast = site.words, site.scene.cast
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
        who = cast.who(words, index)
        if who is Who.WRITER and any(view.match(words, index) for view in FROM_MY_SIDE):
            continue
        if who is Who.READER and word.pos[1] != "読点":
            if word.surface == "に" and words[index + 1].surface == "は":
                return judging or site.line.mentions("有る")
            return marked and (word.surface != "に" or FOR_A_MERE.at(words, index + 1))
        if who in THIRD_PARTIES or (who is Who.WRITER and not (judging and word in TOPIC_MARK)):
            return False
        honoured = index > 1 and words[index - 2].lemma == "御" and words[index - 1] in PERFORMANCE
        work = work or (marked and (words[index - 1] in READERS_WORK or honoured))
    return work


def _faces_reader(site: Site, stop: int, *, of_anyone: bool) -> bool:
    """With no one else in sight, ね, よ or the reader's name turns the verdict on them."""
    if site.line.people - {Who.READER, Who.THING} or not site.scene.people.isdisjoint(JUNIORS):
        return False
    words, cast = site.words, site.scene.cast
    near = range(max(0, site.first - REACH), site.first)
    owners = [i for i in near if words[i].surface == "の" and words[i - 1] not in WHEN]
    called = any(words[i].surface == "、" and cast.who(words, i) is Who.READER for i in near)
    opens = of_anyone and site.first == 0 and words[stop - 1].surface == "た"
    called = called or (stop + 2 < len(words) and _is_reader(site, len(words) - 1))
    if not (called or opens or words[stop - 1].surface in ("ね", "よ")):
        return False
    topics = [i for i in near if words[i] in TOPIC_MARK and words[i - 1] not in WHEN]
    topics = [i for i in topics if NOMINAL.at(words, i - 1) and cast.who(words, i) is Who.THING]
    if not topics:
        return of_anyone or called or words[site.stop - 1] in ANYONES_WORK
    # この資料は and 競合の資料は could be anyone's.
    owned = owners or site.line.mentions("此の|其の|彼の")
    return not owned and all(words[i - 1] in ANYONES_WORK for i in topics)


def verdict(
    instead: str,
    site: Site,
    *,
    of_anyone: bool = False,
    judging: bool = False,
    in_passing: bool = False,
) -> Fix | None:
    """`of_anyone` is for praise that only a person gets, so the reader if no one else is named.

    `in_passing` is for words that mark even where the sentence goes on to something else.
    """
    if not site.scene.upward or {"か", "?", "たい"} & set(site.ending):
        return None
    words, stop = site.words, site.stop + len(site.ending)
    if LINKS.at(words, stop - 1) and DONE.at(words, stop):
        site = Site(site.line, site.first, stop + 1)
        stop = site.stop + len(site.ending)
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


def _is_reader(site: Site, stop: int) -> bool:
    return site.scene.cast.who(site.words, stop) is Who.READER


def _fitted(site: Site, stop: int, instead: str) -> Fix:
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


def of_person(instead: str, site: Site) -> Fix | None:
    """部長を見直しました, 部長には期待しています: the reader in person, not their plan."""
    reader = site.scene.cast.who(site.words, site.first) is Who.READER
    others = not site.line.people.isdisjoint(THIRD_PARTIES)
    if not (reader and site.scene.upward) or others or "ます" not in site.ending or site.asks:
        return None
    if "れる" in site.ending:
        return None
    stop = site.stop + len(site.ending)
    return Fix(site.first, stop, instead)


def of_performance(instead: str, site: Site) -> Fix | None:
    """For words that fit anything, so the reader or what they did must stand right there."""
    return verdict(instead, site) if _on_performance(site) else None


def _on_performance(site: Site) -> bool:
    words = site.words
    for index in range(site.first - 1, max(0, site.first - REACH), -1):
        head = words[index - 1]
        if words[index] in TOPIC_MARK and head in NOMINAL and head not in WHEN_OR_I:
            suffixed = head.pos[0] == "接尾辞" and PERFORMANCE.at(words, index - 2)
            return _is_reader(site, index) or head in PERFORMANCE or suffixed
        if READ.match(words, index) and head in PERFORMANCE:
            return True
    return False


def of_ability(instead: str, site: Site) -> Fix | None:
    """For what only a person does, such as learn: the reader in person must be the topic."""
    words, cast = site.words, site.scene.cast
    for index in range(site.first - 1, max(0, site.first - REACH), -1):
        if TOPIC.at(words, index) and NOMINAL.at(words, index - 1) and words[index - 1] not in WHEN:
            return verdict(instead, site) if cast.who(words, index) is Who.READER else None
    return None


def qualified(instead: str, praise: list[Pattern], site: Site) -> Fix | None:
    """A word that stints, such as 意外と, makes a mark of any praise in the same clause."""
    words = site.words
    if not _on_performance(site):
        return None
    for index in range(site.stop, min(len(words), site.stop + CLAUSE)):
        if (
            words[index] in BREAKS
            or words[index] in NEUTRAL
            or site.scene.cast.who(words, index + 1) is not Who.THING
        ):
            return None
        stop = next(filter(None, (pattern.match(words, index) for pattern in praise)), None)
        # 反映できました is the writer's doing.
        helper = words[index].lemma == "出来る" and words[index - 1].pos[2] == "サ変可能"
        if stop and not (helper or CARRIES_ON.at(words, stop)):
            praised = Site(site.line, site.first, stop)
            denied = not {"ず", "ない", "無い"}.isdisjoint(praised.ending)
            if not denied and (fix := verdict(instead, praised, in_passing=True)):
                return fix
    return None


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
