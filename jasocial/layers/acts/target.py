"""Whom an act is aimed at (向かう先), which is whom 謙譲語Ⅰ raises."""

from typing import TYPE_CHECKING

from jasocial.layers.acts.party import NOMINAL, OF, Party, phrase_start
from jasocial.layers.acts.subject import REACH, RECEIVES, ends_clause, main_verb
from jasocial.layers.honorific.notation import shared_lists
from jasocial.layers.honorific.pattern import Pattern, Slot

if TYPE_CHECKING:
    from jasocial.layers.acts.act import Act

TAKES_IN, DONE_TO_PEOPLE = Slot(shared_lists()["TAKES_IN"]), Slot(shared_lists()["DONE_TO_PEOPLE"])
MARKS = Slot("'に&#格助詞|へ|まで|を|'から&#格助詞|'より")
# These only look like に: 木村に代わって, 木村について.
NOT_TOWARD = Slot("代わる|替わる|つく|付く|就く|関する|因る|よる|とる|取る|おく|於く|成る|為る")
# 父のところに is aimed at the father.
PLACES = Slot("所|下|元|許|家|宅|御宅|実家|自宅|席|部屋|室|方")
HERE = Slot("此方")
ANOTHER_VERB = Pattern("#動詞 #助動詞? #助動詞? #名詞|#接頭辞")
# A noun that stands for a verb takes the に before it: 上司に確認のうえ、ご連絡します.
EARLIER_STEP = Pattern("#サ変可能 の 上|後|結果")


def target_of(act: "Act") -> Party | None:
    words, start = act.words, main_verb(act.words, act.first)
    for index in range(start - 1, max(0, start - REACH), -1):
        if EARLIER_STEP.match(words, index):
            return None
        if words[index] in MARKS:
            if NOMINAL.at(words, index - 1) and (party := _marked(act, index)):
                return party
        elif ends_clause(act.line, index) or ANOTHER_VERB.match(words, index):
            return None
    return None


def _marked(act: "Act", index: int) -> Party | None:
    """The party that the particle at `index` makes the target, if it makes one."""
    words, mark = act.words, act.words[index].surface
    party, first = act.line.who(index), phrase_start(words, index)
    owner = act.line.who(first - 1) if OF.at(words, first - 1) else Party.THING
    verbs = (words[act.stem], words[act.stop - 1])
    if mark == "を":
        if party is Party.THING:
            party = owner if any(verb in TAKES_IN for verb in verbs) else party
        elif verbs[0] not in DONE_TO_PEOPLE:
            return None
    elif mark in ("から", "より"):
        party = party if any(verb in RECEIVES for verb in verbs) else Party.THING
    elif NOT_TOWARD.at(words, index + 1):
        return None
    elif words[index - 1] in HERE:
        party = Party.WRITER
    elif words[index - 1] in PLACES and owner is not Party.THING:
        party = owner
    return None if party is Party.THING else party
