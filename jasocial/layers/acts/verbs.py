"""The keigo verbs of `verbs.toml`, and the cues of `cues.toml` to an actor who is not named."""

from enum import StrEnum, auto
from functools import cache
from pathlib import Path
from typing import Annotated, Literal

from pydantic import AfterValidator

from jasocial.layers.acts.conditions import NEVER, Condition
from jasocial.layers.honorific.notation import Notation, Row, read_table
from jasocial.layers.honorific.pattern import Table

HERE = Path(__file__).parent


class Form(StrEnum):
    RESPECTFUL = auto()
    """尊敬語 raises the actor."""
    HUMBLE = auto()
    """謙譲語Ⅰ raises the target."""
    COURTEOUS = auto()
    """謙譲語Ⅱ raises no one."""
    PLAIN = auto()


class Verb(Row):
    name: str
    """What cues call it."""
    form: Form
    words: Notation
    unless: Condition = NEVER
    """Where the same words are no such verb."""
    objectless: bool = False
    """Whether no person can be its object, so that a topic must be its subject."""
    ambiguous: bool = False
    """Whether it may also be a passive, a potential or the reader's favour."""
    instead: str
    """The verb of the opposite form."""
    otherwise: list[tuple[Condition, str]] = []
    """Other senses, each with its own opposite."""
    example: str


PLAIN = Verb.model_construct(name="", form=Form.PLAIN, words="", instead="", example="")


@cache
def verbs() -> list[Verb]:
    return read_table(HERE / "verbs.toml", dict[Literal["verb"], list[Verb]])["verb"]


@cache
def verb_table() -> Table[Verb]:
    return Table((verb.words, verb) for verb in verbs())


def _known(names: str) -> str:
    for name in names.split("|"):
        if all(name not in (verb.name, verb.form) for verb in verbs()):
            raise ValueError(f'verbs.toml has no verb or form named "{name}"')
    return names


class Cue(Row):
    verbs: Annotated[str, AfterValidator(_known)]
    """Names or forms, parted by `|`."""
    actor: Literal["writer", "reader", "wider", "previous"]
    """`wider` is the subject of an earlier clause, and `previous` that of the sentence before."""
    when: Condition
    example: str


@cache
def cues() -> list[Cue]:
    return read_table(HERE / "cues.toml", dict[Literal["cue"], list[Cue]])["cue"]


@cache
def cues_for(name: str) -> list[Cue]:
    keys = {name, *(verb.form for verb in verbs() if verb.name == name)}
    return [cue for cue in cues() if not keys.isdisjoint(cue.verbs.split("|"))]
