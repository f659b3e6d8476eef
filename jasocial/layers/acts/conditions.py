"""The tests that a table's `when` and `unless` may make of an act. docs/keigo.md lists them.

when = "form humble; actor reader; not mood question"     all of these hold
when = ["mood question", "next れる"]                      either holds
"""

from collections.abc import Callable, Collection
from functools import cache
from typing import TYPE_CHECKING, Annotated, Self

from pydantic import PlainValidator

from jasocial.layers.acts.party import HONOURED, OWN_SIDE, THIRD_PARTIES, Party
from jasocial.layers.acts.predicate import Mood
from jasocial.layers.acts.subject import REACH, Subject
from jasocial.layers.honorific.conjugation import verb_of
from jasocial.layers.honorific.notation import checked
from jasocial.layers.honorific.pattern import Pattern, Slot
from jasocial.tags import Honorific, Move, RolePair, Side, Standing

if TYPE_CHECKING:
    from jasocial.layers.acts.act import Act

Test = Callable[["Act"], object]
NONE = "none"


def _party(subject: Subject | None) -> Party | None:
    return subject.party if subject else None


def _crowded(act: "Act") -> bool:
    """Whether anyone but the writer's side could be the one who acts."""
    someone = _party(act.wider_subject) not in (*OWN_SIDE, Party.THING, None)
    return someone or not THIRD_PARTIES.isdisjoint(act.scene.named)


def _beset(act: "Act") -> bool:
    """Whether に or から names someone who could do it to the subject, as in a passive."""
    earlier = range(max(1, act.first - REACH), act.first)
    agents = (act.line.who(at) for at in earlier if act.words[at].surface in ("に", "から"))
    return any(party not in (*OWN_SIDE, Party.THING) for party in agents)


def _for_another(act: "Act") -> bool:
    """Whether a third party is there to be raised. A senior may mean one named earlier."""
    return not HONOURED.isdisjoint(act.line.named if act.scene.upward else act.scene.named)


def _others(act: "Act", named: Collection[Party]) -> list[Party]:
    """The parties named, but for the act's own subject when that is the only one of its party."""
    subject = _party(act.subject or act.wider_subject)
    return [party for party in named if party is not subject or act.line.named[party] > 1]


FLAGS: dict[str, Test] = {
    "past": lambda act: "た" in act.ending,
    "negative": lambda act: not {"ず", "ない", "無い"}.isdisjoint(act.ending),
    "invitation": lambda act: "ず" in act.ending and "た" not in act.ending,
    "asking": lambda act: act.asks,
    "modifying": lambda act: act.modifies,
    "auxiliary": lambda act: act.auxiliary,
    "ambiguous": lambda act: act.verb.ambiguous,
    "native": lambda act: verb_of(act.words[act.stem].surface),
    "potential": lambda act: act.potential,
    "quoting": lambda act: act.first and act.words[act.first - 1].surface == "と",
    "topic": lambda act: (subject := act.subject or act.wider_subject) and subject.topic,
    "direct": lambda act: act.subject and act.subject.direct,
    "offer": lambda act: Move.OFFER in act.line.tags.moves and "た" not in act.ending,
    "demand": lambda act: Move.DEMAND in act.line.tags.moves,
    "polite": lambda act: Honorific.POLITE in act.line.tags.honorifics,
    "crowded": _crowded,
    "beset": _beset,
    "for_another": _for_another,
    "prompted": lambda act: act.scene.prompt,
}
PARTIES = (*Party, NONE)
# By name: the values allowed, and the act's own values.
CHOICES: dict[str, tuple[Collection[str], Callable[["Act"], Collection[str | None]]]] = {
    "form": (("respectful", "humble", "courteous"), lambda act: (act.verb.form,)),
    "mood": (tuple(Mood), lambda act: (act.mood,)),
    "actor": (PARTIES, lambda act: (act.actor,)),
    "target": (PARTIES, lambda act: (act.target,)),
    "subject": (PARTIES, lambda act: (_party(act.subject),)),
    "wider": (PARTIES, lambda act: (_party(act.wider_subject),)),
    "follows": (PARTIES, lambda act: (act.line.who(act.first),)),
    "owner": (PARTIES, lambda act: (act.line.who(act.first - 1) if act.first else None,)),
    "means": (PARTIES, lambda act: (act.line.who(act.stop),)),
    "names": (PARTIES, lambda act: act.line.named),
    "also": (PARTIES, lambda act: _others(act, act.line.named)),
    "mail": (PARTIES, lambda act: _others(act, act.scene.named)),
    "to": (
        (*RolePair, *Standing, *Side),
        lambda act: (pair := act.scene.role_pair, pair.standing, pair.side),
    ),
}
PLACES: dict[str, Callable[["Act", Pattern], object]] = {
    "words": lambda act, pattern: pattern.match(act.words, act.first),
    "stem": lambda act, pattern: pattern.match(act.words, act.stem),
    "next": lambda act, pattern: act.before(pattern),
    "then": lambda act, pattern: pattern.match(act.words, act.end),
    "after": lambda act, pattern: act.after(pattern),
    "earlier": lambda act, pattern: act.follows(pattern),
}
WORDS: dict[str, Callable[["Act", Slot], object]] = {
    "has": lambda act, slot: act.line.has(slot),
    "ending": lambda act, slot: any(word in slot for word in act.words[act.stop : act.end]),
}


def _among(name: str, argument: str, allowed: Collection[str]) -> list[str]:
    for value in argument.split("|"):
        if value not in allowed:
            raise ValueError(f'{name} "{value}" is not one of {", ".join(allowed)}')
    return argument.split("|")


@cache
def _test(text: str) -> Test:
    name, _, argument = text.partition(" ")
    _among("test", name, ("not", "is", *CHOICES, *PLACES, *WORDS))
    if name == "not":
        test = _test(argument)
        return lambda act: not test(act)
    if name == "is":
        flags = [FLAGS[flag] for flag in _among(name, argument, FLAGS)]
        return flags[0] if len(flags) == 1 else lambda act: any(flag(act) for flag in flags)
    if name in CHOICES:
        allowed, read = CHOICES[name]
        wanted = {None if value == NONE else value for value in _among(name, argument, allowed)}
        return lambda act: not wanted.isdisjoint(read(act))
    if name in PLACES:
        place, pattern = PLACES[name], Pattern(checked(argument))
        return lambda act: place(act, pattern)
    if " " in argument:
        raise ValueError(f'"{name}" takes one slot, and "{argument}" has more')
    among, slot = WORDS[name], Slot(checked(argument))
    return lambda act: among(act, slot)


class Tests:
    """Alternatives, each a row of tests that must all hold. With none, it never holds."""

    def __init__(self, *alternatives: str) -> None:
        self._rows = [
            [_test(test.strip()) for test in row.split(";") if test.strip()] for row in alternatives
        ]

    @classmethod
    def read(cls, value: object) -> Self:
        rows = value if isinstance(value, list) else [value]
        if not all(isinstance(row, str) for row in rows):
            raise ValueError("it must be a string, or a list of strings")
        return cls(*rows)

    def holds(self, act: "Act") -> bool:
        for row in self._rows:
            for test in row:
                if not test(act):
                    break
            else:
                return True
        return False


Condition = Annotated[Tests, PlainValidator(Tests.read)]
ALWAYS, NEVER = Tests(""), Tests()
