"""`respectful_for_self`: a respectful word for what the writer does."""

from collections.abc import Callable
from functools import partial

from jasocial.findings.keigo.people import FAMILY, NAME, NOMINAL, THIRD_PARTIES, Who
from jasocial.findings.keigo.rule import REQUESTED, Fix, Rule, Site, Why
from jasocial.findings.keigo.subject import LINK, REACH, find_subject, main_verb
from jasocial.layers.honorific.forms import BECOMES, STEM
from jasocial.layers.honorific.passive import OWN_ACTS
from jasocial.layers.honorific.pattern import Pattern, Slot
from jasocial.tags import Kind, Move

RAISES = Why(
    Kind.RESPECTFUL_FOR_SELF,
    "自分側の動作や物事に尊敬語を使い、自分を高めています。",
    "A respectful form raises whoever it describes, and here that is the writer's own side.",
)
# Endings in which the one who acts can only be the one who speaks.
OWN_WILL = [
    Pattern("たい です !#終助詞"),
    Pattern("たい と 思う|存じる|考える !れる"),
    Pattern("たい&'たく"),
    Pattern("たい の です が"),
    Pattern("'ましょう"),
    Pattern("せる|させる て 頂く"),
    Pattern("て も 宜しい|良い です か"),
    Pattern("積もり です !か"),
]
# What follows a verb that tells of the writer's own doings.
OWN_SEQUEL = Pattern("て? おる? ます? た? #読点|#句点")
OWN_PLAN = Pattern("たい? の|こと を|が 楽しみ|楽しむ|有る|出来る !か")
INTRODUCES = Pattern("'ます #句点")
OUTCOME = Pattern("こと に|と|が 成る|為る|出来る|致す")
SURU_NOUN = Slot("#サ変可能|#サ変形状詞可能")
FOR_A_WHILE = [Pattern("其の|彼の 時|頃|間"), Pattern("時|日|夕方|夜|昼|頃 まで !に")]
PREFIX = Slot("御")
ONCE = Pattern("こと が 有る|御座る ます ず? #句点")
OF = Slot("'の")
# Ways of taking in what the reader has sent, said or written.
TAKES_IN = Slot("御覧|読む|読み|聞く|聞き|待つ|待ち|借りる|受ける|確認")
# Before these, と names a companion: 家族と召し上がる.
TAKES_NO_QUOTE = Slot("召し上がる|御覧")
POLITE = Slot("ます")
RAISED_AGAIN = Pattern("れる")
FULL_STOP = Pattern("て|た? #句点")
GIFT = Pattern("頂く|下さる|頂戴 為る? ます? た")
# After these the clause is over, so a topic before it is its subject.
CLAUSE_END = Slot("#句点|#読点|#接続助詞|'ので|'で|'から")
PLAIN_STATEMENTS = [
    ["ます", *past, *since] for past in ([], ["た"]) for since in ([], ["の", "だ"])
]
CONTRAST = Slot("が&#接続助詞|けれど|物&'もの")
KIN = "|".join(sorted(FAMILY.keys))
# Acts that are not done to a person, so that 私が〜される is no passive.
DONE_AT_WORK = (
    "確認|作成|対応|検討|準備|提出|発表|担当|執筆|受講|履修|予約|購入|送付|修正|早退|遅刻|帰省|帰宅|"
    "勤務|出勤|退勤|残業|直帰|留学|進学|就職|勉強|見学|持参|同行|通院|受診|取得|用意|手配"
)
STAYS = "終日|中|ずっと|在宅|待機|今|現在|通常"
READERS_PLACE = "其方|研究|席|部屋|先生|部長|課長|直ぐ|後程|改めて|必ず"
SOON = (
    "時|明日|明後日|後程|後|来週|今週|午後|午前|直ぐ|本日|今日|今夜|週末|早速|改めて|必ず|まで|次第"
)


def _stated(site: Site, topic: bool) -> bool:
    after = site.stop + len(site.ending)
    if any(site.before(ending) for ending in OWN_WILL):
        return True
    if not site.modifies:
        ends = after >= len(site.words) or site.words[after] in CLAUSE_END
        takes_object = site.subject is not None and site.subject.has_object and site.subject.direct
        goes_on = site.ending == ["て"] and takes_object and not PREFIX.at(site.words, after)
        ends = ends or goes_on or site.ending[-2:] == ["の", "だ"]
        # 私はご覧になったと思っていました. 私は欠席ですが、いらっしゃいますか.
        linked = site.ending[-1:] in (["て"], ["た"], []) and after < len(site.words)
        return not topic or (ends and not site.asks and not (linked and _thanks(site)))
    noun = site.words[after]
    goes_on = noun.lemma == "為" or bool(OUTCOME.match(site.words, after))
    if goes_on and site.line.people <= {Who.WRITER, Who.THING}:
        return True
    if ONCE.match(site.words, after) and not site.asks:
        return True
    if noun.lemma == "そう":
        return not topic or site.line.mentions(KIN)
    if noun.lemma in ("予定", "積もり"):
        return not OF.at(site.words, after + 1)
    # 私がお使いになる資料を用意します: the writer prepares, and the reader uses.
    acted_on = after + 1 < len(site.words) and site.words[after + 1].surface in ("を", "に")
    return not topic and ("た" in site.ending or not acted_on)


def _thanks(site: Site) -> bool:
    """私も、そうおっしゃっていただけて嬉しい: a feeling about someone else's act follows."""
    return not site.before(FULL_STOP) and site.line.mentions(
        "嬉しい|有り難い|感謝|助かる|光栄|安心|幸い|有り難う"
    )


def _aimed_at_reader(site: Site) -> bool:
    """先生の論文をお読みになり: the reader is on the receiving end, and no one else is about."""
    words, cast = site.words, site.scene.cast
    if site.words[site.first].lemma not in ("御", "御覧") or someone_else_acts(site):
        return False
    if not (site.before(OWN_SEQUEL) or site.before(OWN_PLAN)):
        return False
    earlier = range(max(1, site.first - REACH), site.first)
    marks = [words[i].surface + words[i + 1].surface for i in earlier if _is_reader(site, i)]
    if not marks or any(mark[0] not in "のにか" or mark in ("には", "にも") for mark in marks):
        return False
    if site.line.mentions("自身|自分|おく|下さる|有り難う|感謝|如何"):
        return False
    target = cast.who(words, site.first - 1) is Who.READER and words[site.first - 1].surface == "に"
    takes_in = TAKES_IN.at(words, site.first) or TAKES_IN.at(words, site.first + 1)
    return target or (takes_in and _object(site))


def _is_reader(site: Site, stop: int) -> bool:
    ends = not NOMINAL.at(site.words, stop)
    return ends and site.scene.cast.who(site.words, stop) is Who.READER


def _implied(site: Site) -> bool:
    """No subject is named. It is the writer's if the ending or a gift just received says so."""
    if any(site.before(ending) for ending in OWN_WILL):
        return Who.OTHER not in site.line.people
    after = site.stop + len(site.ending)
    if _aimed_at_reader(site):
        return True
    if site.ending not in PLAIN_STATEMENTS or LINK.at(site.words, site.first - 1):
        return False
    if after < len(site.words) and site.words[after] not in CLAUSE_END:
        return False
    if site.words[site.first].lemma in ("仰る", "下さる") or someone_else_acts(site):
        return False
    earlier = range(max(0, site.first - REACH), site.first)
    if site.follows(GIFT):
        return True
    named = find_subject(site.words, site.first, site.scene.cast, across=True)
    if named and named.who is Who.WRITER and named.topic:
        return not any(CONTRAST.at(site.words, index) for index in earlier)
    moves = site.line.tags.moves
    plans = site.ending == ["ます"] and site.words[site.stop].surface != "ませ"
    plans = plans and Move.DEMAND not in moves
    return plans and (_promise(site) or _excused(site))


def _excused(site: Site) -> bool:
    """体調不良のため、早めにお帰りになります: one gives reasons only for one's own plans."""
    final = FULL_STOP.match(site.words, site.stop + 1) is not None
    reasoned = site.line.mentions("為|恐れる|申し訳|恐縮|勝手|済む") and not site.subject
    return final and reasoned and Who.READER not in site.line.people


def _promise(site: Site) -> bool:
    """後ほどご覧になります can be a promise, unlike the 〜になります that only states a fact."""
    if site.words[site.first].lemma == "いらっしゃる":
        comes = site.line.mentions(SOON) and site.line.mentions(READERS_PLACE)
        return comes and not site.subject and not site.line.mentions("名|人")
    if not site.line.mentions(SOON):
        return False
    return site.words[site.first].lemma == "御覧" or _object(site)


def _object(site: Site) -> bool:
    return any(word.surface == "を" for word in site.words[max(0, site.first - 4) : site.first])


def someone_else_acts(site: Site) -> bool:
    named = find_subject(site.words, site.first, site.scene.cast, across=True)
    if named and named.who not in (Who.WRITER, Who.THING):
        return True
    return not site.scene.people.isdisjoint(THIRD_PARTIES)


def _own_words(site: Site) -> bool:
    """私は進学したいとお考えになっています: the writer is the topic, and the sentence ends here."""
    named = find_subject(site.words, site.first, site.scene.cast, across=True)
    if not named or named.who is not Who.WRITER or "ます" not in site.ending:
        return False
    if NAME.at(site.words, site.first - 2) and site.before(INTRODUCES):
        return True
    alone = site.line.people <= {Who.WRITER, Who.THING} and not someone_else_acts(site)
    final = site.ending[-1] in ("ます", "た") and not site.modifies
    # 私は合格だとおっしゃいました may quote the reader.
    quotes = site.words[site.first].lemma == "仰る" and not site.line.mentions("たい")
    return named.topic and alone and final and not quotes


def raises_writer(humble: Callable[[Site], str | None], site: Site) -> Fix | None:
    if site.before(REQUESTED) or (site.words[site.stop - 1].pos[5] == "命令形" and not site.ending):
        return None
    subject = site.subject
    quotes = site.first and site.words[site.first - 1].surface == "と"
    if quotes and subject is None and not TAKES_NO_QUOTE.at(site.words, site.first):
        own = _own_words(site)
    elif subject and subject.who is not Who.THING:
        own = subject.who is Who.WRITER and _stated(site, subject.topic)
    else:
        own = (subject is None or subject.topic) and _implied(site)
    replacement = humble(site) if own else None
    if not replacement:
        return None
    stop = site.before(RAISED_AGAIN) or site.stop
    # いたす and おる stand only before ます.
    if not POLITE.at(site.words, stop):
        replacement = "いる" if replacement == "おる" else replacement.replace("いたす", "する")
    return site.as_verb(replacement, stop)


def _is_or_goes(site: Site) -> str:
    helper = main_verb(site.words, site.first) < site.first
    then = any(map(site.follows, FOR_A_WHILE))
    if helper or ((then or site.line.mentions(STAYS)) and not site.line.mentions("へ")):
        return "おる"
    return "伺う" if site.ending[:1] in (["て"], ["たい"]) else "参る"


def _says(site: Site) -> str:
    """One's name, and what one's family has been saying, are aimed at no one."""
    if NAME.at(site.words, site.first - 2) and site.words[site.first - 1].surface == "と":
        return "申す"
    return "申す" if site.ending[:2] in (["て", "居る"], ["て", "おる"]) else "申し上げる"


def _plain(site: Site) -> str | None:
    verb = site.plain_verb()
    if site.stem() in ("越し", "こし", "いで", "出で", "見え", "みえ"):
        return "参る"
    if site.stem() == "病気":
        return "病気になる"
    if verb:
        eaten = "引く" if site.line.mentions("風邪") else "着る"
        return {"召し上がる": "いただく", "召す": eaten, "住まう": "住む"}.get(verb, verb)
    return site.stem() + "いたす" if site.words[site.first + 1] in SURU_NOUN else None


def _if_named(humble: Callable[[Site], str | None]) -> Callable[[Site], str | None]:
    """For a form that has another reading unless 私が stands right there."""
    return lambda site: humble(site) if site.subject and site.subject.who is Who.WRITER else None


def _unless_passive(site: Site, plain: str) -> str | None:
    """私は先生に先に帰られました names someone else who acts."""
    earlier = range(max(1, site.first - REACH), site.first)
    agents = (i for i in earlier if site.words[i].surface in ("に", "から"))
    passive = any(site.scene.cast.who(site.words, i) not in (Who.THING, Who.WRITER) for i in agents)
    return None if passive else plain


def _if_no_potential(site: Site) -> str | None:
    """行かれます and 務められます may mean "can"; once past, that reading is remote."""
    verb = site.words[site.first]
    able = verb.lemma == "行く" or site.words[site.first + 1].lemma == "られる"
    return None if able and site.ending != ["ます", "た"] else _unless_passive(site, verb.base)


def _if_transitive(site: Site) -> str | None:
    """明日はお休みになります only states a fact, unlike 授業をお休みになります."""
    if site.words[site.first - 1].surface == "を":
        return _plain(site)
    return None if site.words[site.first + 1].lemma[0] == "休" else _if_named(_plain)(site)


def _rule(pattern: str, humble: Callable[[Site], str | None], wrong: str, right: str) -> Rule:
    return Rule(pattern, RAISES, partial(raises_writer, humble), wrong, right)


RULES = [
    _rule("いらっしゃる", _is_or_goes, "私が明日いらっしゃいます。", "私が明日参ります。"),
    _rule("仰る", _says, "私がおっしゃった件です。", "私が申し上げた件です。"),
    _rule("召し上がる", lambda _: "いただく", "私も召し上がりました。", "私もいただきました。"),
    _rule("!御免 為さる", lambda _: "いたす", "私が担当なさいます。", "私が担当いたします。"),
    _rule(
        "御覧 'に 成る",
        lambda _: "拝見する",
        "いただいた資料をご覧になりました。",
        "いただいた資料を拝見しました。",
    ),
    _rule(
        f"御 !{BECOMES}|休み|休む|担当|一緒 {STEM} 'に 成る",
        _plain,
        "その本を私もお読みになりました。",
        "その本を私も読みました。",
    ),
    _rule(
        "(が|を) 御 休み|休む|案内|報告|相談|連絡|提案|回答|返信|届け|渡し|支払い 'に 成る",
        _if_transitive,
        "私がご案内になります。",
        "私が案内いたします。",
    ),
    _rule(
        "御 参加|出席|同席|対応 'に なれる",
        _if_named(lambda site: site.stem() + "できる"),
        "私はご参加になれません。",
        "私は参加できません。",
    ),
    _rule(
        "お出掛け 'に 成る", lambda _: "出かける", "私はお出かけになります。", "私は出かけます。"
    ),
    _rule(
        "下さる (ます|た)",
        _if_named(lambda site: "差し上げる"),
        "私がくださった資料です。",
        "私が差し上げた資料です。",
    ),
    _rule(
        f"{'|'.join(sorted(OWN_ACTS.keys))}|{DONE_AT_WORK} 為る れる",
        _if_named(lambda site: _unless_passive(site, site.words[site.first].surface + "いたす")),
        "私も会議に出席されます。",
        "私も会議に出席いたします。",
    ),
    _rule(
        "戻る|帰る|休む|向かう|働く|着く|通う|移る|務める|勤める|過ごす|住む|行く れる|られる",
        _if_named(_if_no_potential),
        "私は三時に戻られます。",
        "私は三時に戻ります。",
    ),
    _rule(
        f"御 !願う|願い {STEM} 為る れる",
        _if_named(lambda site: None if site.line.mentions("から|に") else _plain(site)),
        "私がご説明されます。",
        "私が説明いたします。",
    ),
]
