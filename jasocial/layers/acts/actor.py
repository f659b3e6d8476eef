"""Who acts. The keigo may be wrong, so only the rest of the sentence is evidence."""

from typing import TYPE_CHECKING

from jasocial.layers.acts.party import OF, OWN_SIDE, PREFIX, Party
from jasocial.layers.acts.predicate import Mood
from jasocial.layers.acts.subject import REACH, RECEIVES, Subject, find_subject
from jasocial.layers.acts.target import DONE_TO_PEOPLE
from jasocial.layers.acts.verbs import Form, cues_for
from jasocial.layers.honorific.notation import shared_lists
from jasocial.layers.honorific.pattern import Pattern, Slot
from jasocial.tags import Side

if TYPE_CHECKING:
    from jasocial.layers.acts.act import Act

UNDIRECTED, OWN_ACTS = Slot(shared_lists()["UNDIRECTED"]), Slot(shared_lists()["OWN_ACTS"])
# Nouns that only carry the verb on, so that a topic before it is still its subject.
PLANNED = Pattern("御? 予定|積もり !の")
GOES_ON = [
    Pattern("為|次第|そう"),
    Pattern("こと に|と|が 成る|為る|出来る|致す"),
    Pattern("こと が 有る|御座る ます ず? #句点"),
]
AS_IS = Slot("通り")
CLAUSE_END = Slot("#句点|#読点|#接続助詞|'ので|'で|'から")
FULL_STOP = Pattern("て|た? #句点")
ACTED_ON = Slot("を|'に")
GLAD = Slot("嬉しい|有り難い|感謝|助かる|光栄|安心|幸い|有り難う|喜ぶ")
RESPECTFUL = Slot("御覧|下さる&'くださっ|仰る|為さる|いらっしゃる|成る|れる")
NEW_SUBJECT = Slot("'が|'は|'、|通り")


def actor_of(act: "Act") -> Party | None:
    if act.mood is Mood.REQUEST:
        return Party.READER
    subject = act.subject
    if subject and subject.party is not Party.THING:
        return _stated(act, subject)
    if subject and not subject.topic:
        return Party.THING
    if act.mood is Mood.WILL:
        return None if Party.OTHER in act.line.named else Party.WRITER
    for cue in cues_for(act.verb.name):
        if cue.when.holds(act) and (party := _cued(act, cue.actor)):
            return party
    return None


def _cued(act: "Act", actor: str) -> Party | None:
    if actor not in ("wider", "previous"):
        return Party(actor)
    subject = act.wider_subject
    if actor == "previous":
        line = act.scene.lines[act.line.index - 1]
        subject = find_subject(line, len(line.words) - 1, across=True) if act.line.index else None
        # One's colleague stays the topic. Anyone else may give way to the reader or the writer.
        return subject.party if subject and subject.party is Party.OURS else None
    return subject.party if subject and subject.party is not Party.THING else None


def _stated(act: "Act", subject: Subject) -> Party | None:
    """The subject's party, if it is surely this verb's subject."""
    own, heard = subject.party in OWN_SIDE, act.mood is Mood.HEARSAY
    if act.mood is Mood.WILL:
        return subject.party if own else None
    if not subject.topic:
        sure = not (act.modifies and _waits_for_later_verb(act, own=own))
    elif act.modifies and not (act.asks or (heard and subject.party is not Party.WRITER)):
        sure = _carried_on(act, subject)
    else:
        sure = _own_topic_acts(act, subject) if own else _topic_acts(act, subject)
    return subject.party if sure else None


def _waits_for_later_verb(act: "Act", *, own: bool) -> bool:
    """私がお使いになる資料を用意します; 部長が、お送りした資料をご覧になった."""
    if own:
        return "た" not in act.ending and ACTED_ON.at(act.words, act.end + 1) and not _plans(act)
    for word in act.words[act.end : act.end + REACH]:
        if word in NEW_SUBJECT or word in RESPECTFUL:
            return word in RESPECTFUL
    return False


def _plans(act: "Act") -> bool:
    return any(pattern.match(act.words, act.end) for pattern in (PLANNED, *GOES_ON[1:]))


def _carried_on(act: "Act", subject: Subject) -> bool:
    """Whether a topic reaches a verb that stands before a noun: 私は発表する予定です."""
    if PLANNED.match(act.words, act.end):
        return True
    if subject.party not in OWN_SIDE:
        knows = act.verb.form is Form.COURTEOUS and "て" in act.ending
        return knows and AS_IS.at(act.words, act.end)
    alone = OWN_SIDE.issuperset(act.line.named) and act.mood is not Mood.HEARSAY
    colleague = subject.party is Party.OURS and subject.direct
    return (alone or colleague) and any(pattern.match(act.words, act.end) for pattern in GOES_ON)


def _own_topic_acts(act: "Act", subject: Subject) -> bool:
    """私は may run on past this verb: 私はご覧になったと思っていました."""
    words, end = act.words, act.end
    if act.asks or OF.at(words, end):
        return False
    if subject.party is Party.OURS and subject.direct and not act.line.has(GLAD):
        return True
    ends = end >= len(words) or words[end] in CLAUSE_END
    takes_object = act.ending == ["て"] and subject.has_object and subject.direct
    ends = ends or (takes_object and not PREFIX.at(words, end)) or act.ending[-2:] == ["の", "だ"]
    # 私も、そうおっしゃっていただけて嬉しい: a feeling about someone else's act follows.
    linked = act.ending[-1:] in (["て"], ["た"], []) and end < len(words)
    return ends and not (linked and act.line.has(GLAD) and not act.before(FULL_STOP))


def _topic_acts(act: "Act", subject: Subject) -> bool:
    """An honoured topic may be the object: 先生は私がご案内します."""
    if act.verb.form is Form.RESPECTFUL:
        return True
    words, stem = act.words, act.stem
    if act.mood is Mood.WISH or (DONE_TO_PEOPLE.at(words, stem) and not subject.has_object):
        return act.asks and "て" in act.ending
    objectless = UNDIRECTED.at(words, stem) or (act.verb.objectless and not act.auxiliary)
    if act.mood is Mood.HEARSAY and (objectless or "て" in act.ending or OWN_ACTS.at(words, stem)):
        return True
    if subject.has_object and act.verb.objectless:
        return subject.direct or not act.auxiliary
    # A shop writes お客様は for お客様には.
    inside = act.scene.role_pair.side is Side.INSIDE
    complete = objectless or (inside and subject.has_object and not RECEIVES.at(words, stem))
    return act.asks or (complete and subject.direct)
