"""What a mail is written on or to, where that rules some words out."""

import re
from collections.abc import Callable
from weakref import WeakKeyDictionary

from jasocial.findings.keigo.fix import Fix, as_words
from jasocial.layers.acts.act import Act
from jasocial.layers.acts.scene import Scene

CONDOLES = re.compile("お悔や?み|冥福|愁傷|哀悼|ご逝去|ご永眠|訃報に接")
DIED = re.compile("亡くな|逝去|訃報|他界")
WEDDING = re.compile("結婚|[金銀]婚|入籍|婚約|挙式|婚礼|披露宴")
CONGRATULATES = re.compile("おめでとう|お祝い申|お[慶喜]び申|お幸せ|祝福|お二人の|結婚|入籍")
FIRM = re.compile(
    "会社|[(（][株有][)）]|[㈱㈲]|御中|法人|企業|商[事会店]|工業|[部課]長|ご担当|貴社|御社"
)


def _condoles(scene: Scene) -> bool:
    return any(map(CONDOLES.search, scene.mail.sentences)) or bool(DIED.search(scene.prompt))


def _is_about_a_wedding(scene: Scene) -> bool:
    text = "".join(scene.mail.sentences)
    return bool(CONGRATULATES.search(text) and WEDDING.search(text + scene.prompt))


def _is_to_private_person(scene: Scene) -> bool:
    """A customer may be a firm. The writer's own 株式会社 in the prompt tells nothing of that."""
    return not (FIRM.search(scene.people.addressee) or re.search("法人|貴社|御社", scene.prompt))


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
