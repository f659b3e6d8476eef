"""A mail line by line: subject, name line and signature say things too."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property
from typing import Self

from jasocial.layers.reading import Reading
from jasocial.layers.sentence import Sentence
from jasocial.mail.cues import field_of
from jasocial.mail.extract import MAX_SENTENCES
from jasocial.mail.parts import Mail
from jasocial.morphology import tokenize
from jasocial.situation.names import Mention, plain_mentions
from jasocial.situation.passage import Passage, passages_of
from jasocial.situation.reading import Situation
from jasocial.situation.value import Value
from jasocial.situation.value_set import ValueSet
from jasocial.tags import Function

# A check weighs so many suspect values, names, places or blanks against the whole situation.
# No mail that anybody would send has more, and one that does is told so.
MOST_SUSPECTS = 40
COURTESIES = frozenset((Function.GREETING, Function.THANKS, Function.APOLOGY))


class Part(Enum):
    """Where in the mail a line stands."""

    SUBJECT = auto()
    ADDRESSEE = auto()
    BODY = auto()
    SIGNATURE = auto()
    ASIDE = auto()


@dataclass(frozen=True, eq=False)
class Line(Passage):
    """A sentence of the body, or a line outside it."""

    part: Part
    sentence: int | None = None
    courtesy: bool = False
    """Whether it only greets, thanks or apologises."""

    @cached_property
    def mentions(self) -> list[Mention]:
        """A mail is not accused of a name that is only a guess."""
        return list(plain_mentions(self.plain, self.tokens))


@dataclass(frozen=True)
class Letter:
    """All that the reader gets, from top to bottom."""

    lines: list[Line]
    quotations: list[str]
    """Mails and drafts that it shows. They convey and disclose, but are not its own claims."""
    unjudged: list[str]
    """Header fields (添付, Cc) and sentences past the limit. They only disclose."""

    @classmethod
    def of(cls, reading: Reading) -> Self:
        mail = reading.mail
        body = zip(reading.sentences, reading.tokens, strict=True)
        return cls(
            [
                *_lines(mail.subject, Part.SUBJECT),
                *_lines(mail.addressee, Part.ADDRESSEE),
                *(
                    Line(one.text, tokens, Part.BODY, at, _is_courtesy(one))
                    for at, (one, tokens) in enumerate(body)
                ),
                *_lines(mail.signature, Part.SIGNATURE),
            ],
            [part.text for part in mail.set_aside if part.kind == "quotation"],
            [*_unjudged(mail)],
        )

    @cached_property
    def body(self) -> list[Line]:
        return [line for line in self.lines if line.part is Part.BODY]

    @cached_property
    def message(self) -> list[Line]:
        """Subject and body: a name line and a signature hold numbers that nobody was asked for."""
        return [line for line in self.lines if line.part not in (Part.ADDRESSEE, Part.SIGNATURE)]

    @cached_property
    def quoted(self) -> list[Line]:
        return _set_aside(self.quotations)

    @property
    def received(self) -> list[Line]:
        """Every line that reaches the reader."""
        return self.lines + self.quoted + _set_aside(self.unjudged)

    def conveying(self, situation: Situation | None) -> Self:
        """With the quoted lines as its own. To quote the prompt back conveys nothing."""
        prompt = situation.text if situation else ""
        shown = [line for line in self.quoted if line.text.lstrip(">＞ ") not in prompt]
        return type(self)(self.lines + shown[:MAX_SENTENCES], [], []) if shown else self

    @cached_property
    def text(self) -> str:
        return "\n".join(line.plain for line in self.lines)

    @cached_property
    def values(self) -> list[Value]:
        return [value for line in self.lines for value in line.values]

    @cached_property
    def _all(self) -> ValueSet:
        return ValueSet(self.values)

    def states(self, wanted: Value) -> bool:
        return self._all.states(wanted)


def _is_courtesy(sentence: Sentence) -> bool:
    return bool(sentence.functions) and COURTESIES.issuperset(sentence.functions)


def _unjudged(mail: Mail) -> Iterator[str]:
    for part in mail.set_aside:
        if part.kind == "overflow":
            yield part.text
        elif part.kind == "header":
            # The other keys of a JSON answer are set aside here too, and reach nobody.
            yield from filter(field_of, part.text.split("\n"))


def _set_aside(texts: list[str]) -> list[Line]:
    passages = (one for text in texts for one in passages_of(text))
    return [Line(one.text, one.tokens, Part.ASIDE) for one in passages]


def _lines(text: str, part: Part) -> Iterator[Line]:
    for line in filter(None, text.split("\n")):
        yield Line(line, tokenize(line), part)
