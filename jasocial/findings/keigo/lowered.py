"""`humble_for_addressee`: a humble verb for what the reader does."""

from functools import partial
from itertools import takewhile

from jasocial.findings.keigo.acts import EITHER_WAY, UNDIRECTED
from jasocial.findings.keigo.conjugation import te_form
from jasocial.findings.keigo.humble_verbs import FOOD, HUMBLE_VERBS, Humble, asks_or_visits
from jasocial.findings.keigo.people import Who
from jasocial.findings.keigo.rule import REQUESTED, Fix, Rule, Site, Why, words
from jasocial.findings.keigo.subject import LINK, REACH, Subject, find_subject
from jasocial.layers.honorific.passive import OWN_ACTS
from jasocial.layers.honorific.pattern import Pattern, Slot
from jasocial.tags import Kind, Move

LOWERS = Why(
    Kind.HUMBLE_FOR_ADDRESSEE,
    "相手の動作に謙譲語を使い、相手を低めています。",
    "A humble verb lowers whoever acts, and here that is the person to be honoured.",
)
SUGGESTED = Pattern("て 見る|居る? て? は? 如何|下さる")
RAISING_FRAMES = [Pattern("下さる|頂く|為さる"), Pattern("'に 成る")]
RAISED = Pattern("れる|られる")
# The writer's wish, offer or leave: whoever is named, the act is the writer's.
OWN_WILL = Pattern("たい|せる|させる|'ましょう|兼ねる")
REPORTED_WISH = Pattern("たい と の こと")
BY_YOURSELF = Pattern("御 自身|自分 'で")
CHOICE = Pattern("御 飲み物|食事|昼|注文|支払い|席 は")
PLANNED = Pattern("御? 予定|積もり")
IF_KNOWN = Pattern("上げる? て 居る|おる ます? 'たら|'れば|ば")
DESK = "担当|窓口|受け付け|係|事務"
THEN = [Pattern("て から"), Pattern("た 上"), Pattern("た 後")]
HONOURED_AFTER = Pattern("て いらっしゃる|おる&'おら")
STILL_RAISED = Pattern("て いらっしゃる")
RECEIVES = Pattern("受ける 取る")
OWN_RESOLVE = Pattern("て 参る")
IS_UNDIRECTED, IS_EITHER_WAY = Slot(UNDIRECTED), Slot(EITHER_WAY)
RESPECTFUL = Slot("御覧|下さる&'くださっ|仰る|為さる|いらっしゃる|成る|れる")
OUR_SIDE = Pattern("此方 から|で|が|より")
TO_US = Pattern("此方|弊社|当社|私 に|へ|まで !も|は")
NOUNS = {"拝見": "ご覧", "拝読": "お読み", "拝聴": "お聞き", "拝受": "お受け取り", "拝借": "お使い"}
AS_YOU_KNOW = Slot("通り|と")
FINITE = Slot("ます|です|たい|下さる")
# In ご連絡させてください the next step is the writer's; in 聞かせてください, the reader's.
LET_ME, ASKED_TO_TELL = Pattern("せる|させる て"), Slot("聞く|知る")
EARLIER = "以前|既に|前|先日|前回|先程"


def _lemma(site: Site) -> str:
    word = site.words[site.first]
    return "おる" if word.base == "おる" else word.lemma


def _act(site: Site) -> int:
    """The word that names the act: 利用 in both ご利用する and 利用いたす."""
    return site.first + {"御": 1, "致す": -1}.get(_lemma(site), 0)


def _undirected(site: Site) -> bool:
    act = _act(site)
    return IS_UNDIRECTED.at(site.words, act) or RECEIVES.match(site.words, act) is not None


def _guest_acts(site: Site) -> bool:
    """お客様がお待ちしています: the one person to be honoured is the one who acts."""
    subject, named = site.subject, site.line.named
    alone = named[Who.GUEST] == 1 and not named[Who.SENIOR]
    return alone and subject is not None and subject.who is Who.GUEST and not subject.topic


def _aimed_at_third_party(site: Site) -> bool:
    """A senior may well tell a junior to lower themself before someone named earlier."""
    if _lemma(site) == "御" and _undirected(site):
        return False
    if _guest_acts(site) or site.follows(TO_US):
        return False
    people = site.line.people if site.scene.upward else site.scene.people
    return not people.isdisjoint((Who.GUEST, Who.SENIOR))


def _nested(site: Site) -> bool:
    """部長が、お送りした資料をご覧になった: the subject is a later verb's."""
    after = site.stop + len(site.ending)
    later = site.words[after : after + REACH]
    for word in later:
        if word.surface in ("が", "は", "、") or word.lemma == "通り":
            return False
        if word in RESPECTFUL:
            return site.modifies
    return False


def _stated(site: Site, subject: Subject, humble: Humble) -> bool:
    """Whether a named subject is one to honour, and surely this verb's."""
    lemma = _lemma(site)
    # ております and いたします also pass as mere formality, and おり、 is plain written style.
    progressive = lemma == "おる" and LINK.at(site.words, site.first - 1)
    formal = progressive or lemma == "致す"
    if progressive and "ます" not in site.ending:
        return False
    unaimed = not humble.directed or lemma[0] == "拝" or _guest_acts(site) or site.follows(TO_US)
    guest = subject.who is Who.GUEST and not formal and unaimed
    senior = subject.who is Who.SENIOR and site.asks and not (humble.directed or progressive)
    if not (subject.who is Who.READER or guest or senior):
        return False
    if not subject.topic:
        return not _nested(site)
    after = site.stop + len(site.ending)
    if lemma == "存じる" and subject.direct and AS_YOU_KNOW.at(site.words, after):
        return "て" in site.ending
    if site.modifies and not (site.heard or site.asks):
        return site.before(PLANNED) is not None
    # A topic may be the object: 先生は私がご案内します.
    intransitive = _undirected(site) or (lemma in ("参る", "おる", "申す") and not formal)
    complete = intransitive or (subject.has_object and lemma != "頂く")
    hearsay = site.heard and (subject.direct or lemma != "御") and _only_acts(site)
    return site.asks or hearsay or (complete and (subject.direct or lemma[0] == "拝"))


def _only_acts(site: Site) -> bool:
    """Whether a topic can only be the doer: 先生は以前お会いしたかと思います may mean "I met"."""
    unaimed = _undirected(site) or OWN_ACTS.at(site.words, _act(site))
    return _lemma(site) not in ("御", "差す", "頂く") or "て" in site.ending or unaimed


def _step_of_request(site: Site) -> bool:
    """受付でお受け取りしてからお入りください: one person takes both steps."""
    lemma, stop = _lemma(site), next(filter(None, map(site.before, THEN)), None)
    if lemma == "御" and _undirected(site) and not IS_EITHER_WAY.at(site.words, _act(site)):
        stop = stop or (site.stop + 1 if site.ending == ["て"] else None)
    elif lemma == "存じる":
        stop = site.before(IF_KNOWN)
    elif not (
        lemma[0] == "拝" or lemma == "頂戴" or (lemma == "伺う" and site.line.mentions(DESK))
    ):
        return False
    return stop is not None and _request_follows(site, stop)


def _request_follows(site: Site, stop: int) -> bool:
    words = site.words
    end = next((at for at in range(stop, stop + REACH) if FINITE.at(words, at)), None)
    if end is None or words[end].lemma != "下さる" or Who.WRITER in site.line.people:
        return False
    return not LET_ME.match(words, end - 2) or ASKED_TO_TELL.at(words, end - 3)


def _reports_reader(site: Site) -> bool:
    """先生は講義で、来月だと申しました: a comma parts the topic from what was said."""
    earlier = site.words[max(0, site.first - REACH) : site.first]
    alone = site.line.people <= {Who.READER, Who.THING} and site.line.named[Who.READER] == 1
    return alone and "た" in site.ending and any(word.surface == "、" for word in earlier)


def _asked_of_reader(site: Site) -> bool:
    """A question with no subject is about the reader, unless it offers or recalls."""
    lemma, past, line = _lemma(site), "た" in site.ending, site.line
    if not site.asks or "ます" not in site.ending or Who.WRITER in line.people:
        return False
    if ("ず" in site.ending and not past) or site.follows(OUR_SIDE):
        return False
    offers = Move.OFFER in line.tags.moves and not past
    match lemma:
        case "存じる" | "存ずる":
            return True
        case "申す":
            return line.mentions("名前") and line.mentions("御")
        case "拝見" | "拝読" | "拝聴" | "拝受":
            return not offers
        case "頂く":
            return line.mentions(FOOD)
        case "おる":
            return site.subject is None and not LINK.at(site.words, site.first - 1)
        case "参る":
            if Who.GUEST in line.people and not site.scene.upward:
                return False
            return not offers and site.subject is None and not LINK.at(site.words, site.first - 1)
        case "伺う" | "うかがう":
            return not offers and not (line.mentions(EARLIER) and "です" in site.ending)
        case "承る":
            return past and line.mentions("もう") and "です" not in site.ending
        case "致す" if site.words[site.first - 1].surface == "に":
            return site.follows(CHOICE)
        case "御" if past and site.words[site.first + 1].lemma in ("持つ", "持ち"):
            return "です" not in site.ending
        case "御" | "致す":
            either = IS_EITHER_WAY.at(site.words, _act(site))
            return not offers and _undirected(site) and (past or not either)
    return False


def _is_readers_act(site: Site, humble: Humble) -> bool:
    lemma, subject = _lemma(site), site.subject
    wished = site.before(REPORTED_WISH) or (lemma == "申す" and site.ending[:2] == ["たい", "た"])
    if wished and subject and subject.who is Who.READER and not subject.topic:
        return True
    if site.before(OWN_WILL) or site.before(OWN_RESOLVE):
        return False
    if lemma == "御" and site.asks and site.follows(BY_YOURSELF):
        return True
    reports = lemma == "申す" and (site.asks or "て" in site.ending or _reports_reader(site))
    reports = reports or (lemma == "存じる" and site.asks)
    if site.first and site.words[site.first - 1].surface == "と" and subject is None:
        if not reports:
            return False
        subject = find_subject(site.words, site.first, site.scene.cast, across=True)
    if subject and subject.who is not Who.THING:
        return _stated(site, subject, humble)
    return (subject is None or subject.topic) and (_asked_of_reader(site) or _step_of_request(site))


def _mend(site: Site, respectful: str, stop: int) -> Fix:
    if respectful != "ご存じ":
        return site.as_verb(respectful, stop)
    if helper := site.before(STILL_RAISED):
        return Fix(site.first, helper - 1, "ご存じで")
    if site.words[site.first - 1].surface == "ご":
        site = Site(site.line, site.first - 1, site.stop)
    ending = list(takewhile(lambda lemma: lemma not in ("か", "?", "ね", "よ", "の"), site.ending))
    guess = site.words[site.stop + len(ending) - 1].surface == "でしょう"
    ending = ending[:-1] if guess else ending
    copula = "でした" if "た" in ending else "の" if site.modifies else "" if guess else "です"
    if copula == "です" and "ます" not in ending:
        copula = "" if "か" in site.ending or site.line.mentions("知れる") else "だ"
    if "ます" not in ending and "の" in site.ending:
        copula = "だった" if "た" in ending else "な"
    if site.words[site.stop + len(ending) - 1].surface in ("たら", "ば"):
        copula = "でしたら"
    elif "ず" in ending:
        copula = "ありませんでした" if "た" in ending else "ありません"
    elif "ない" in ending:
        copula = "なかった" if "た" in ending else "ない"
    return Fix(site.first, site.stop + len(ending), respectful + copula)


def lowers_reader(humble: Humble, site: Site) -> Fix | None:
    verb = site.words[site.stop - 1]
    potential = (
        verb.base.endswith(("える", "ける", "れる", "せる")) and verb.base[-2] != verb.lemma[-2]
    )
    # 様子をうかがう is to watch, and no keigo.
    watches = verb.lemma == "うかがう" and site.line.mentions("様子|顔色|機会|隙|動向")
    # Sudachi splits お金貸して as お, 金貸, して.
    missplit = site.words[site.stop - 2].lemma == "金貸し"
    if (
        potential
        or watches
        or missplit
        or (_lemma(site) == "致す" and site.first > 1 and _prefixed(site))
    ):
        return None
    if stop := site.before(RAISED):
        # ご〜される is `malformed`, and 様子が伺われる is no one's act.
        spontaneous = site.subject and site.subject.who is Who.THING and not site.subject.topic
        able = verb.lemma == "上げる" and not (site.subject and site.subject.who is Who.READER)
        if (_lemma(site) == "御" and _act(site) + 2 >= site.stop) or spontaneous or able:
            return None
        return _mend(site, humble.respectful(site), stop)
    if not humble.directed and _lemma(site) != "おる" and site.before(HONOURED_AFTER):
        return _mend(site, humble.respectful(site), site.stop)
    if site.before(REQUESTED) or site.before(SUGGESTED):
        if humble.directed and _aimed_at_third_party(site):
            return None
        respectful = humble.respectful(site)
        if not site.before(REQUESTED) or site.words[site.stop + 1].lemma in ("貰う", "欲しい"):
            return site.as_verb(respectful.replace("ご存じ", "知る"))
        if respectful == "くださる":
            return Fix(site.first, site.stop + 2, "お送り" + site.words[site.stop + 1].surface)
        noun = respectful.removesuffix("になる").removesuffix("なさる")
        if noun in (respectful, ""):
            noun = te_form(respectful.replace("ご存じ", "知る"))
        return Fix(site.first, site.stop + 2, noun + site.words[site.stop + 1].surface)
    # 存じ上げる raises the one who is known, so a peer may do it to a client.
    directed = humble.directed or (verb.lemma == "上げる" and not site.scene.upward)
    if _is_readers_act(site, humble) and not (directed and _aimed_at_third_party(site)):
        return _mend(site, humble.respectful(site), site.stop)
    return None


def _prefixed(site: Site) -> bool:
    """The いたす of お送りいたす, which has a row of its own."""
    return site.words[site.first - 2].lemma == "御"


def given_by_reader(site: Site) -> Fix | None:
    """先生が教えていただいた makes the teacher the one who receives."""
    subject = site.subject
    if not subject or subject.who is not Who.READER or subject.topic:
        return None
    if site.words[site.first].base.endswith("ける") or _aimed_at_third_party(site):
        return None
    return None if _nested(site) else site.as_verb("くださる")


def first_step(site: Site) -> Fix | None:
    return site.as_text(NOUNS[_lemma(site)]) if _request_follows(site, site.stop) else None


def told_to_ask(site: Site) -> Fix | None:
    if _aimed_at_third_party(site) or not any(site.before(p) for p in RAISING_FRAMES):
        return None
    return site.as_text(asks_or_visits(site).removesuffix("になる"))


RULES = [
    *(
        Rule(humble.pattern, LOWERS, partial(lowers_reader, humble), humble.wrong, humble.right)
        for humble in HUMBLE_VERBS
    ),
    Rule(
        "(て|#サ変可能) 頂く (た)",
        LOWERS,
        given_by_reader,
        "先生が貸していただいた本です。",
        "先生が貸してくださった本です。",
    ),
    Rule(
        "(て|#サ変可能|#動詞|越し) 頂く&'いただき|'頂き (#読点|有り難う|ます&'まし)",
        LOWERS,
        given_by_reader,
        "先生がお越しいただき、感謝しております。",
        "先生がお越しくださり、感謝しております。",
    ),
    *(
        Rule(
            f"{prefix} {humble} (下さる|頂く|願う)",
            LOWERS,
            words(respectful),
            f"どうぞ{written}{humble}ください。",
            f"どうぞ{respectful}ください。",
        )
        for humble, respectful in NOUNS.items()
        for prefix, written in (("御", "ご"), ("!御", ""))
    ),
    Rule(
        f"!御 {'|'.join(NOUNS)} (の) (上)",
        LOWERS,
        first_step,
        "資料を拝読のうえ、ご助言ください。",
        "資料をお読みのうえ、ご助言ください。",
    ),
    Rule(
        f"{'|'.join(NOUNS)} 為さる",
        LOWERS,
        lambda site: site.as_verb(NOUNS[_lemma(site)] + "になる"),
        "資料は拝見なさいましたか。",
        "資料はご覧になりましたか。",
    ),
    Rule(
        "御 伺う|うかがう|伺い",
        LOWERS,
        told_to_ask,
        "詳細は窓口でお伺いください。",
        "詳細は窓口でお聞きください。",
    ),
]
