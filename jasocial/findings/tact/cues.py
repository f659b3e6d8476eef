"""The turns of phrase of cues.toml, as evidence that a sentence is tactless."""

from collections.abc import Iterator
from functools import cache, cached_property
from pathlib import Path
from typing import Annotated, Literal

from pydantic import AfterValidator

from jasocial.findings.tact.lapses import LAPSES
from jasocial.layers.acts.party import NAME, Party
from jasocial.layers.acts.scene import Line
from jasocial.layers.honorific.notation import Notation, Row, read_table
from jasocial.layers.honorific.pattern import Patterns, Slot, Table
from jasocial.morphology import Token

# What a cue adds to the logit. Few sentences of good mails are within a hint of the
# threshold, a sign reaches the upper fringe of them, and a proof nearly all. The heads take
# a kindness such as お気になさらないでください for an order.
WEIGHTS = {"hint": 2.5, "sign": 6.5, "proof": 15.0, "kindness": -2.5}
SIDES = {"reader": (Party.READER, Party.THEIRS), "writer": (Party.WRITER,)}
# What ties a person to the words that follow.
OWNS = Slot("'の|'が|'に|'は|'も|'で")
# After one of these, the clause is about something else, or about what was done to the person.
TURNS = Slot("#読点|指摘|通り|様&#助動詞語幹")
CLAUSE_END = Slot("#読点|'が&#接続助詞|けれど|'から|'し&#接続助詞")
# The endings between a cue and what takes it back are no more words than this.
REACH = 6
THAT_SIDE = Slot("其方|そっち|自身|宅")


def _lapse(name: str) -> str:
    if name not in LAPSES:
        raise ValueError(f'"{name}" is not one of {", ".join(LAPSES)}')
    return name


class Cue(Row):
    """One turn of phrase. cues.toml explains the fields."""

    weight: Literal["hint", "sign", "proof", "kindness"]
    lapse: Annotated[str, AfterValidator(_lapse)] | None = None
    words: tuple[Notation, ...]
    also: tuple[Notation, ...] = ()
    unless: tuple[Notation, ...] = ()
    about: Literal["reader", "writer"] | None = None
    upward: bool = False
    has: str
    lacks: str

    @cached_property
    def _context(self) -> Table[bool]:
        needed = [(notation, True) for notation in self.also]
        return Table(needed + [(notation, False) for notation in self.unless])

    def holds(self, line: Line, first: int) -> bool:
        if self.upward and not line.scene.upward:
            return False
        found = {match.entry for match in line.matches(self._context)}
        if False in found or (self.also and not found):
            return False
        return self.about is None or _last_named(line, first) in SIDES[self.about]


class _Cues(Row):
    not_said: tuple[Notation, ...]
    cues: tuple[Cue, ...]


def cues_in(line: Line) -> Iterator[Cue]:
    """Each cue counts once, however often the sentence has its words."""
    counted = set()
    for number, first, stop in line.matches(_table()):
        cue = all_cues()[number]
        if number in counted or not cue.holds(line, first):
            continue
        if cue.weight == "kindness" or _is_said(line, stop):
            counted.add(number)
            yield cue


def all_cues() -> tuple[Cue, ...]:
    return _file().cues


@cache
def _file() -> _Cues:
    return read_table(Path(__file__).with_name("cues.toml"), _Cues)


@cache
def _not_said() -> Patterns:
    return Patterns(*_file().not_said)


def _is_said(line: Line, stop: int) -> bool:
    """Whether the writer stands behind the words that end before `stop`."""
    for place in range(stop, min(stop + REACH, len(line.words))):
        if line.words[place] in CLAUSE_END:
            break
        if _not_said().match(line.words, place):
            return False
    return True


@cache
def _table() -> Table[int]:
    return Table((words, n) for n, cue in enumerate(all_cues()) for words in cue.words)


def _is_the_reader(line: Line, word: Token) -> bool:
    """A friend goes by a bare name."""
    return word in THAT_SIDE or (word in NAME and line.scene.people.addresses(word.surface))


def _last_named(line: Line, first: int) -> Party | None:
    """The heads see no names, and can't tell 私の責任 from 部長の責任."""
    for place in range(first, 0, -1):
        word = line.words[place]
        if word in TURNS and line.words[place - 1].lemma != "は":
            break
        if word in OWNS:
            if _is_the_reader(line, line.words[place - 1]):
                return Party.READER
            if (party := line.who(place)) is not Party.THING:
                return party
    return None
