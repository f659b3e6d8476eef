"""`wrong_address`: a name with the wrong title, with two, or with none."""

import re
from collections.abc import Iterator

from jasocial.findings.finding import Finding
from jasocial.findings.keigo.people import RANK, TITLE, Who
from jasocial.findings.keigo.rule import Fix, Rule, Scene, Site, Why, words
from jasocial.layers.honorific.pattern import Pattern, Slot
from jasocial.morphology import tokenize
from jasocial.tags import Kind, RolePair

TWO_TITLES = Why(
    Kind.WRONG_ADDRESS,
    "役職名や「先生」「各位」はそれ自体が敬称で、敬称を重ねません。",
    "A rank, 先生 or 各位 is a title already and takes no second one.",
)
NO_TITLE = Why(
    Kind.WRONG_ADDRESS,
    "目上の人を呼び捨てにしています。",
    "It calls a superior by their bare name.",
)
FAMILIAR = Why(
    Kind.WRONG_ADDRESS,
    "「君」「ちゃん」「あなた」「お前」は目上の人には使いません。",
    "君, ちゃん, あなた and お前 are not for a superior.",
)
NOT_SENSEI = Why(
    Kind.WRONG_ADDRESS,
    "学生から教員には、「さん」ではなく「先生」を使います。",
    "A student calls a professor 先生, not さん.",
)
OWN_NAME = Why(
    Kind.WRONG_ADDRESS,
    "自分の名前に敬称を付けています。",
    "It puts a courtesy title on the writer's own name.",
)
# 部長殿 is the custom of many firms, so it passes.
STACKED = re.compile(
    f"({RANK.pattern})[ 　]?(?:様|さま)|(先生|教授)[ 　]?(?:殿|御中)|({RANK.pattern})[ 　]?さん|"
    "(各位|御中)[ 　]?(?:様|さま|殿)|(教授)先生|(様)[ 　]?(?:様|殿|御中)|(?<=皆様)()各位"
)
PET_NAME = re.compile(r"(?<=[^\s、])[ 　]?(?:君|くん|ちゃん)(?=へ?[、,，：:！!\s]*$)")
SAN = re.compile(r"(?<=[^\s、皆な])[ 　]?さん(?=へ?[、,，：:！!\s]*$)")
AFTER_NAME = re.compile(r"(?:へ|宛)?[、,，：:。！!\s]*$")
SIGNED_WITH_TITLE = re.compile(r"^([^\s]{0,20}?[一-龥]{1,6})[ 　]?(?:様|さん|殿)(?:より)?$", re.M)
SHORT_NAME = re.compile("[一-龥]{1,4}(?:様|さん)$")
BRACKET = Slot("#括弧開")
NOT_BARE = Pattern("の? 様|名前|氏名")
INTRODUCES = Pattern("と 申す")


def _title_for(scene: Scene, name: str) -> str:
    """The reader's title as the situation gives it, or the one that is always safe."""
    given = re.search(f"{re.escape(name)}({RANK.pattern})", scene.situation) if name else None
    if scene.role_pair is RolePair.STUDENT_TO_PROFESSOR:
        return "先生"
    return given[1] if given else "様"


def _bare_name(scene: Scene, line: str) -> str | None:
    name = AFTER_NAME.sub("", line)
    if not name or re.search(f"{RANK.pattern}|様|さま|さん|殿|各位|長|御中", name):
        return None
    last = tokenize(name)[-1]
    known = re.search(f"{re.escape(last.surface)}(?:{RANK.pattern})", scene.situation)
    return name if last.pos[2] == "人名" or (known and last.pos[1] == "固有名詞") else None


def in_name_lines(scene: Scene) -> Iterator[Finding]:
    """Faults in the addressee and the signature, which are no sentences of the body."""
    line = scene.cast.addressee
    if STACKED.search(line):
        single = STACKED.sub(lambda found: found[found.lastindex or 0], line)
        yield scene.finding(TWO_TITLES, line, single)
    elif scene.upward and (pet := PET_NAME.search(line)):
        name = line[: pet.start()]
        yield scene.finding(FAMILIAR, line, name + _title_for(scene, name))
    elif scene.role_pair is RolePair.STUDENT_TO_PROFESSOR and (san := SAN.search(line)):
        yield scene.finding(NOT_SENSEI, line, line[: san.start()] + "先生")
    elif scene.upward and (bare := _bare_name(scene, line)):
        yield scene.finding(NO_TITLE, line, bare + _title_for(scene, bare))
    for signed in SIGNED_WITH_TITLE.finditer(scene.mail.signature):
        if tokenize(signed[1])[-1].pos[1] == "固有名詞":
            yield scene.finding(OWN_NAME, signed[0], signed[1])
            break


def stacked(site: Site) -> Fix | None:
    """先方の部長様 is common courtesy to a client, so only the reader and teachers count."""
    start = max(0, site.first - 2)
    before = site.line.written(start, site.first) if site.first else ""
    rank = TITLE.search(before)
    if not rank:
        return None
    reader = site.scene.cast.who(site.words, site.first) is Who.READER
    named = any(word.pos[2] == "人名" for word in site.words[start : site.first])
    # With no client in the mail but this one, the rank is in the writer's own firm.
    ours = site.scene.named[Who.GUEST] == 1 and "の" not in before
    if not (reader or named or (ours and site.scene.upward) or rank[0] in ("先生", "教授")):
        return None
    title = site.first - 1 - (site.words[site.first - 1].surface == "長" and site.first > 1)
    return Fix(title, site.stop, site.line.written(title, site.first))


def stacked_on_reader(site: Site) -> Fix | None:
    """部長さん is friendly of someone else's 部長, and no way to address one's own."""
    reader = site.scene.cast.who(site.words, site.first) is Who.READER
    return stacked(site) if reader else None


def san_for_professor(site: Site) -> Fix | None:
    """A classmate may share the name, so only words that teachers have give it away."""
    teaches = site.line.mentions("講義|授業|ゼミ|指導|研究|論文|都合") and not site.line.mentions(
        "先生"
    )
    professor = site.scene.role_pair is RolePair.STUDENT_TO_PROFESSOR
    return untitled(site) if professor and teaches else None


def untitled(site: Site) -> Fix | None:
    name, scene = site.words[site.first].surface, site.scene
    if not (scene.upward and scene.cast.addresses(name)):
        return None
    titled = RANK.search(scene.cast.addressee)
    return site.as_text(name + (titled[0] if titled else _title_for(scene, name)))


def you(site: Site) -> Fix | None:
    # （あなたの名前） is a placeholder, and あなた様 is courteous.
    if not site.scene.upward or BRACKET.at(site.words, site.first - 1) or site.before(NOT_BARE):
        return None
    addressee = AFTER_NAME.sub("", site.scene.cast.addressee)
    if title := TITLE.search(addressee):
        return site.as_text(title[0])
    if site.scene.role_pair is RolePair.STUDENT_TO_PROFESSOR:
        return site.as_text("先生")
    return site.as_text(name[0] if (name := SHORT_NAME.search(addressee)) else "〇〇様")


def own_name(site: Site) -> Fix | None:
    name = site.words[site.first].surface
    by_signature = site.scene.cast.signs(name) and site.ending == ["です"]
    by_subject = (
        site.subject is not None and site.subject.who is Who.WRITER and site.ending == ["です"]
    )
    return site.as_text(name) if site.before(INTRODUCES) or by_signature or by_subject else None


RULES = [
    Rule("(#名詞|#接尾辞) 様&#接尾辞", TWO_TITLES, stacked,
         "教授様のご都合はいかがですか。", "教授のご都合はいかがですか。"),
    Rule("(#名詞|#接尾辞) さん", TWO_TITLES, stacked_on_reader,
         "山田先生さんにお願いがあります。", "山田先生にお願いがあります。"),
    Rule("教授 先生", TWO_TITLES, words("先生"),
         "山田教授先生にお願いがあります。", "山田先生にお願いがあります。"),
    Rule("御中 様|殿", TWO_TITLES, words("御中"),
         "教務課御中様にお送りします。", "教務課御中にお送りします。"),
    Rule("!#名詞|の #人名 さん", NOT_SENSEI, san_for_professor,
         "山田さんの講義を受けています。", "山田先生の講義を受けています。"),
    Rule("(先生|教授) 殿", TWO_TITLES, stacked,
         "山田教授殿にお願いがあります。", "山田教授にお願いがあります。"),
    Rule("皆 様 各位", TWO_TITLES, words("皆様"),
         "ゼミの皆様各位にお知らせします。", "ゼミの皆様にお知らせします。"),
    Rule("各位 様|殿", TWO_TITLES, words("各位"),
         "関係者各位様にお知らせします。", "関係者各位にお知らせします。"),
    Rule("!#名詞|の #人名 (は|が|も|の|に|から|へ|#読点)", NO_TITLE, untitled,
         "山田は明日いらっしゃいますか。", "山田先生は明日いらっしゃいますか。"),
    Rule("(#副詞可能) #人名 (は|が|も|の|に|から)", NO_TITLE, untitled,
         "昨日山田から伺いました。", "昨日山田先生から伺いました。"),
    Rule("#固有名詞 君|ちゃん", FAMILIAR, untitled,
         "山田君のご都合はいかがですか。", "山田先生のご都合はいかがですか。"),
    Rule("貴方|君&#代名詞|きみ|御前&#代名詞|貴様", FAMILIAR, you,
         "あなたのご意見を伺いたいです。", "先生のご意見を伺いたいです。"),
    Rule("#固有名詞 様|さん|殿", OWN_NAME, own_name,
         "三年の鈴木様と申します。", "三年の鈴木と申します。"),
]  # fmt: skip
