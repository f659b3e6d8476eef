"""What a mail is written on or to, where that rules some words out."""

import re
from collections.abc import Callable, Iterator
from weakref import WeakKeyDictionary

from jasocial.findings.keigo.fix import Fix, Objection, as_words
from jasocial.layers.acts.act import Act
from jasocial.layers.acts.scene import Scene

CONDOLES = re.compile("お悔や?み|冥福|愁傷|哀悼|ご逝去|ご永眠|訃報に接")
DIED = re.compile("亡くな|逝去|訃報|他界")
WEDDING = re.compile("結婚|[金銀]婚|入籍|婚約|挙式|婚礼|披露宴")
CONGRATULATES = re.compile("おめでとう|お祝い申|お[慶喜]び申|お幸せ|祝福|お二人の|結婚|入籍")
# What follows the reader's name in a situation, when the wedding is theirs.
MARRIES = re.compile(
    "[^。、のにへ]{0,4}(?:のご?(?:結婚(?!祝|記念)|披露宴)|(?:から、?|が)(?:結婚|入籍)(?:する|し))"
)
# What a situation may ask the mail to convey, any word that conveys it, and what to add.
WISHES = (
    (
        re.compile("お祝い(?:の(?:メール|気持ち|言葉)|と、|を(?:伝え|述べ))"),
        re.compile("おめ|めでた|祝|慶|喜|よろこ|うれし|嬉し|[よ良]かった|やった|すご|凄|幸|快挙|🎉|(?i:congrat)"),
        "「おめでとうございます」などのお祝いの言葉を入れる",
    ),
    (
        re.compile("お悔やみ(?:の(?:メール|気持ち|言葉)|と、|を(?:伝え|述べ))"),
        re.compile("悔や?み|冥福|愁傷|悼|悲し|哀|つら|辛|残念|安らか|心中|力落と|言葉[がも]|痛"),
        "「お悔やみ申し上げます」などの言葉を入れる",
    ),
)  # fmt: skip
# The wishes are someone else's, or are not wanted.
NOT_ASKED = re.compile(
    "もら|いただ|頂|くれ|くださ[っり]|届|受け|[お御]礼|感謝|[来き]た|ない|ず|不要|控え|避け|集め|募"
)
ASKS = re.compile("書|伝え|送|述べ|作|お願い")
FIRM = re.compile(
    "会社|[(（][株有][)）]|[㈱㈲]|御中|法人|企業|商[事会店]|工業|[部課]長|ご担当|貴社|御社"
)


def _condoles(scene: Scene) -> bool:
    return any(map(CONDOLES.search, scene.mail.sentences)) or bool(DIED.search(scene.prompt))


def _is_about_a_wedding(scene: Scene) -> bool:
    text = "".join(scene.mail.sentences)
    reader = scene.situation.cast.reader if scene.situation else ""
    if reader and any(map(MARRIES.match, scene.prompt.split(reader)[1:])):
        return True
    return bool(CONGRATULATES.search(text) and WEDDING.search(text + scene.prompt))


def _is_to_private_person(scene: Scene) -> bool:
    """A customer may be a firm. The writer's own 株式会社 in the prompt tells nothing of that."""
    return not (FIRM.search(scene.people.addressee) or re.search("法人|貴社|御社", scene.prompt))


def unspoken_wishes(scene: Scene) -> Iterator[Objection]:
    """Congratulations or condolences that the situation asks for, and the mail never offers."""
    text = "".join(scene.mail.sentences)
    for asked, said, advice in WISHES:
        asking = (part for part in scene.prompt.split("。") if asked.search(part))
        if any(ASKS.search(p) and not NOT_ASKED.search(p) for p in asking) and not said.search(
            text
        ):
            yield Objection("wishes-left-out", "", advice)


def _only_if(holds: Callable[[Scene], object]) -> Callable[[Act, str], Fix | None]:
    # Each word of a mail asks again, so the answer is kept for as long as the mail is.
    known: WeakKeyDictionary[Scene, bool] = WeakKeyDictionary()

    def mend(act: Act, text: str) -> Fix | None:
        if act.scene not in known:
            known[act.scene] = bool(holds(act.scene))
        return as_words(act, text) if known[act.scene] else None

    return mend


in_condolence = _only_if(_condoles)
at_wedding = _only_if(_is_about_a_wedding)
to_private_person = _only_if(_is_to_private_person)
