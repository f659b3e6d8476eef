"""Mends a humble verb with the respectful one, and the reverse."""

from itertools import takewhile

from jasocial.findings.keigo.fix import Fix, as_verb, as_words, filled
from jasocial.layers.acts.act import Act
from jasocial.layers.acts.party import OF, PREFIX
from jasocial.layers.acts.predicate import Mood
from jasocial.layers.honorific.conjugation import te_form
from jasocial.layers.honorific.pattern import Pattern, Slot

KNOWS = "ご存じ"
RERU, STILL_RAISED = Pattern("れる|られる"), Pattern("て いらっしゃる")
POLITE, FAVOUR = Slot("ます"), Pattern("て 下さる|頂く")
COPULAS = [
    Pattern("です|だ|'で は? 有る|無い|御座る|いらっしゃる? ます? ず? です? た?"),
    Pattern("有る|無い|御座る ます? ず? です? た?"),
]


def _opposite(act: Act) -> str:
    senses = (verb for when, verb in act.verb.otherwise if when.holds(act))
    return filled(next(senses, act.verb.instead), act)


def raised(act: Act, _: str) -> Fix:
    """The respectful verb, in place of a humble one."""
    verb = _opposite(act)
    if act.mood is not Mood.REQUEST:
        stop = act.before(RERU) or act.stop
        return _knows(act) if verb == KNOWS else as_verb(act, verb, stop)
    verb = verb.replace(KNOWS, "知る")
    if not act.before(FAVOUR):
        return as_verb(act, verb)
    noun = "お送り" if verb == "くださる" else verb.removesuffix("になる").removesuffix("なさる")
    asked = te_form(verb) if noun in (verb, "") else noun
    return Fix(act.first, act.stop + 2, asked + act.words[act.stop + 1].surface)


def _knows(act: Act) -> Fix:
    """ご存じ is a noun, so it needs the copula that says what the verb's ending said."""
    first = act.first - PREFIX.at(act.words, act.first - 1)
    if helper := act.before(STILL_RAISED):
        return Fix(first, helper - 1, f"{KNOWS}で")
    ending = list(takewhile(lambda lemma: lemma not in ("か", "?", "ね", "よ", "の"), act.ending))
    guess = act.words[act.stop + len(ending) - 1].surface == "でしょう"
    ending = ending[:-1] if guess else ending
    stop, past = act.stop + len(ending), "た" in ending
    if act.words[stop - 1].surface in ("たら", "ば"):
        copula = "でしたら"
    elif "ず" in ending:
        copula = "ありませんでした" if past else "ありません"
    elif "ない" in ending:
        copula = "なかった" if past else "ない"
    elif "ます" not in ending and "の" in act.ending:
        copula = "だった" if past else "な"
    elif past or act.modifies:
        copula = "でした" if past else "の"
    elif guess or "ます" not in ending:
        copula = "" if guess or act.mood in (Mood.QUESTION, Mood.HEARSAY) else "だ"
    else:
        copula = "です"
    return Fix(first, stop, KNOWS + copula)


def lowered(act: Act, _: str) -> Fix | None:
    """The humble or plain verb, in place of a respectful one."""
    verb = _opposite(act)
    if act.verb.name == "お忙しい":
        return as_words(act, verb)
    if act.verb.name in (KNOWS, "お〜です"):
        return _in_state(act, verb) if verb else None
    return as_own_verb(act, verb)


def as_own_verb(act: Act, verb: str) -> Fix | None:
    """いたす and おる stand only before ます."""
    stop = act.before(RERU) or act.stop
    if not POLITE.at(act.words, stop):
        verb = "いる" if verb == "おる" else verb.replace("いたす", "する")
    return as_verb(act, verb, stop) if verb else None


def _in_state(act: Act, verb: str) -> Fix:
    """〜ております, in the form that says what the copula said."""
    stop = next(filter(None, map(act.before, COPULAS)), None)
    if stop is None:
        return Fix(act.first, act.stop + OF.at(act.words, act.stop), f"{te_form(verb)}いる")
    lemmas = {word.lemma for word in act.words[act.stop : stop]}
    if lemmas.isdisjoint(("ず", "無い")):
        return Fix(
            act.first, stop, te_form(verb) + ("おりました" if "た" in lemmas else "おります")
        )
    stem = "存じ" if act.verb.name == KNOWS else f"{te_form(verb)}おり"
    return Fix(act.first, stop, stem + ("ませんでした" if "た" in lemmas else "ません"))
