"""Whether a word of praise or blame is a verdict on the reader."""

from jasocial.findings.keigo.people import NOMINAL, THIRD_PARTIES, WHEN, Who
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
    + "|研究|考え|考える|仕事|話|方|英語|腕|力|手腕|挨拶|指示|進行|本|著書|レジュメ|働き|努力"
)
# The reader's, but not their performance: one sits their test and assesses their model.
NOT_WORK = Slot(
    "都合|体調|加減|具合|予定|機嫌|顔色|御陰|通り|体|所為|試験|テスト|課題|宿題|問題|手法|モデル"
)
MARKED = Slot("は|も|が|を|に|って|#読点")
TOPIC_MARK = Slot("は|も|が|って|#読点")
DEGREE = Slot("大分|まあ|少し|ずっと|一応|漸く")
FOR_A_MERE = Slot("為る")  # 部長にしては
MEANS = Pattern("'に 従う|基づく|沿う|因る")
# A verdict is given when the sentence ends on it, or on 〜と思います.
ENDS = Slot("#句点|#読点|が&#接続助詞|#補助記号")
OPINION = Pattern("と 思う|存じる|感じる て? 居る|おる? ます? た?")
JUNIORS = (Who.OTHER, Who.SENIOR)
ADMIRATION, RESPECT = "大変勉強になりました", "さすがでいらっしゃいます"


def about_reader(site: Site, *, judging: bool = False) -> bool:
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
    if about_reader(site, judging=judging) or _faces_reader(site, stop, of_anyone=of_anyone):
        return _fitted(site, stop, instead)
    return None


def _fitted(site: Site, stop: int, instead: str) -> Fix:
    """The new words take the place of a grudging adverb too, and suit the particle before."""
    words, first = site.words, site.first
    while first > 1 and words[first - 1] in DEGREE:
        first -= 1
    before = site.line.written(max(0, first - 2), first) if first else ""
    if instead == RESPECT and before == "には":
        instead = "頭が下がります"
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
    stop = site.stop + site.ending.index("ます") + 1 + ("た" in site.ending)
    return Fix(site.first, stop, instead)


def of_performance(instead: str, site: Site) -> Fix | None:
    """For words that fit anything, so the reader or what they did must stand right there."""
    words = site.words
    for index in range(site.first - 1, max(0, site.first - REACH), -1):
        if words[index] in TOPIC_MARK and NOMINAL.at(words, index - 1):
            own = site.scene.cast.who(words, index) is Who.READER
            return verdict(instead, site) if own or words[index - 1] in PERFORMANCE else None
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
