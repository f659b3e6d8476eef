"""A name with the wrong title, with two, or with none."""

import re
from collections.abc import Iterator

from jasocial.findings.keigo.fix import Fix, Objection, as_words
from jasocial.layers.acts.act import Act
from jasocial.layers.acts.party import (
    COURTESY,
    RAISED_FAMILY,
    RANK,
    TITLE,
    Party,
    phrase_start,
)
from jasocial.layers.acts.scene import Scene
from jasocial.morphology import tokenize
from jasocial.tags import RolePair, Side
from jasocial.titles import ACADEMIC_TITLES, TITLES, any_of

# 部長殿 is the custom of many firms, so it passes.
STACKED = re.compile(
    f"({RANK.pattern})[ 　]?(?:様|さま|さん)|"
    "(先生|教授)[ 　]?(?:殿|御中)|(教授)先生|(様)[ 　]?(?:様|殿)"
)
# 御中 is for a body with no person named, and 各位 is a title already.
TO_A_BODY = re.compile(
    r"(?<=各位)[ 　]?(?:様|さま|殿|御中)|(?<=御中)[ 　]?(?:様|さま|殿)|"
    r"(?:(?<=[様長])|(?<=さん))[ 　]?御中|(?<=皆様)各位|(?<=[^客先引意者員皆]様)[ 　]?各位|"
    r"[ 　]?御中(?=[\s\S]*[^\s各位](?:様|さま|さん|先生|長\s*$))"
)
ANY_TITLE = re.compile(f"{any_of(TITLES)}|各位|長|御中")
PET_NAME = re.compile(r"(?<=[^\s、坊赤])[ 　]?(?:君|くん|ちゃん)(?=へ?[、,，：:！!\s]*$)")
SAN = re.compile(r"(?<=[^\s、皆な])[ 　]?さん(?=へ?[、,，：:！!\s]*$)")
AFTER_NAME = re.compile(r"(?:へ|宛)?[、,，：:。！!\s]*$")
SIGNED_WITH_TITLE = re.compile(r"^([^\s]{0,20}?[一-龥]{1,6})[ 　]?(?:様|さん|殿)(?:より)?$", re.M)
RANK_OR_SAMA = re.compile(f"{RANK.pattern}|様")
SHORT_NAME = re.compile("[一-龥]{1,4}(?:様|さん)$")
OWN_KIN = {"奥": "妻", "主人": "夫", "旦那": "夫", "じい": "祖父", "ばあ": "祖母", "子": "子ども"}


def _title_after(name: str, prompt: str, titles: re.Pattern[str] = RANK) -> str | None:
    """The first of the titles that the situation puts straight after the name."""
    found = map(titles.match, prompt.split(name)[1:] if name else ())
    return next((title[0] for title in found if title), None)


def _title_for(scene: Scene, name: str) -> str:
    """The reader's title as the situation gives it, or the one that is always safe."""
    if scene.role_pair is RolePair.STUDENT_TO_PROFESSOR:
        return "先生"
    return _title_after(name, scene.prompt) or "様"


def _bare_name(scene: Scene, line: str) -> str | None:
    name = AFTER_NAME.sub("", line)
    if not name or ANY_TITLE.search(name):
        return None
    last = tokenize(name)[-1]
    known = _title_after(last.surface, scene.prompt)
    return name if last.pos[2] == "人名" or (known and last.pos[1] == "固有名詞") else None


def in_name_lines(scene: Scene) -> Iterator[Objection]:
    """Faults in the addressee and the signature, which are no sentences of the body."""
    line, pair = scene.people.addressee, scene.role_pair
    if TO_A_BODY.search(line):
        yield Objection("onchu-with-sama", line, TO_A_BODY.sub("", line))
    elif line.endswith("御中") and (person := _bare_name(scene, line.removesuffix("御中").strip())):
        # A firm may bear a surname, but it has 株式会社 or a trade with it.
        if person + "様" in scene.prompt:
            yield Objection("onchu-with-sama", line, person + "様")
    elif (two := STACKED.search(line)) and not _is_unnamed_post(scene, line[: two.start()]):
        yield Objection("two-titles", line, STACKED.sub(lambda t: t[t.lastindex or 0], line))
    elif scene.upward and (pet := PET_NAME.search(line)):
        name = line[: pet.start()]
        yield Objection("familiar-address", line, name + _title_for(scene, name))
    elif pair is RolePair.STUDENT_TO_PROFESSOR and (san := SAN.search(line)):
        yield Objection("san-for-professor", line, line[: san.start()] + "先生")
    elif scene.upward and (bare := _bare_name(scene, line)):
        yield Objection("bare-name", line, bare + _title_for(scene, bare))
    for signed in SIGNED_WITH_TITLE.finditer(scene.mail.signature):
        if tokenize(signed[1])[-1].pos[1] == "固有名詞":
            yield Objection("own-name-titled", signed[0], signed[1])
            break


def _is_unnamed_post(scene: Scene, before: str) -> bool:
    """店長様 is the custom where an outsider's name is not known."""
    named = any(word.pos[2] == "人名" for word in tokenize(before)[-2:])
    return scene.role_pair.side is Side.OUTSIDE and not named


def one_title(act: Act, _: str) -> Fix | None:
    """先方の部長様 is common courtesy to a client, so only the reader and teachers count."""
    start, scene = max(0, act.first - 2), act.scene
    before = act.line.written(start, act.first) if act.first else ""
    if not (rank := TITLE.search(before)):
        return None
    named = any(word.pos[2] == "人名" for word in act.words[start : act.first])
    inside = scene.role_pair.side is Side.INSIDE
    # With no client in the mail but this one, the rank is in the writer's own firm.
    ours = scene.upward and scene.named[Party.GUEST] == 1 and "の" not in before
    reader = act.line.who(act.first) is Party.READER
    if not (named or (inside and (reader or ours)) or rank[0] in ACADEMIC_TITLES):
        return None
    title = act.first - 1 - (act.words[act.first - 1].surface == "長" and act.first > 1)
    return Fix(title, act.stop, act.line.written(title, act.first))


def readers_title(act: Act, _: str) -> Fix | None:
    """The reader's name, with the title that is due."""
    name, people = act.words[act.first].surface, act.scene.people
    if not people.addresses(name) or f"{name}株式" in people.addressee:
        return None
    titled = RANK.search(people.addressee) if act.scene.role_pair.side is Side.INSIDE else None
    return as_words(act, name + (titled[0] if titled else _title_for(act.scene, name)))


def guests_title(act: Act, _: str) -> Fix | None:
    """The name of someone at another firm, with the title that the situation gives it."""
    word, situation = act.words[act.first], act.scene.situation
    name = word.surface
    if not situation or name not in situation.cast.other_side or act.scene.people.signs(name):
        return None
    title = _title_after(name, act.scene.prompt, RANK_OR_SAMA)
    # A firm takes 様 too, and may go without it in-house.
    return (
        as_words(act, name + title) if title and (title != "様" or word.pos[2] == "人名") else None
    )


def you(act: Act, _: str) -> Fix:
    addressee = AFTER_NAME.sub("", act.scene.people.addressee)
    called = TITLE.search(addressee) or SHORT_NAME.search(addressee)
    professor = act.scene.role_pair is RolePair.STUDENT_TO_PROFESSOR
    return as_words(act, called[0] if called else "先生" if professor else "〇〇様")


def signed(act: Act, name: str) -> Fix | None:
    return as_words(act, name) if act.scene.people.signs(name) else None


def untitled(act: Act, _: str) -> Fix | None:
    """One's own people as an outsider should hear of them: 木村, 部長の木村, 父."""
    first = phrase_start(act.words, act.stop)
    text = act.line.written(first, act.stop)
    if kin := RAISED_FAMILY.search(text):
        called, plain = kin[0], OWN_KIN.get(kin["kin"] or kin["both"], kin["kin"] or kin["both"])
    elif (name := act.scene.people.name_in(act.words[first : act.stop])) and name in text:
        called = text[text.index(name) :]
        post = re.sub("(?:様|さま|さん|君|くん|氏|殿|ちゃん)$", "", called.removeprefix(name))
        plain = f"{post}の{name}" if post and called == text else name
    elif COURTESY.search(text):
        called, plain = text, re.sub("(?:様|さま|さん)$", "", text)
    else:
        return None
    start = act.words[act.stop - 1].end - len(called)
    first = next(at for at in range(first, act.stop) if act.words[at].end > start)
    return Fix(first, act.stop, plain) if called != plain else None
