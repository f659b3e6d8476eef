"""What a prompt says: who writes, what is to be conveyed, and the mail that is to be answered."""

import re
from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from itertools import pairwise
from typing import Any, Concatenate, ParamSpec, TypeVar

from jasocial.situation.cast import Cast, read_cast
from jasocial.situation.context import Placed
from jasocial.situation.foreign import is_foreign, with_japanese_values
from jasocial.situation.passage import Passage, passages_of
from jasocial.situation.points import TAKES_BACK, Point, points
from jasocial.situation.quote import split_quote
from jasocial.situation.spots import Spot, spots

# A season's prompts come back with every session, and one prompt may get many answers in a row.
# A prompt that has been read takes about 400 bytes a character, so few long ones are kept.
REMEMBERED_SHORT, REMEMBERED_LONG, SHORT_PROMPT = 512, 16, 200
# The quote is then itself what the mail has to convey.
RELAYS = re.compile(
    "(?:以下|下記|上記|これ)(?:の(?:内容|連絡|お知らせ))?を[^。]{0,20}(?:伝えて|知らせて|周知)"
)
IDENTITY = re.compile(r"(?:あなた|貴方|私|わたし|僕)は[、，]?([^。\n]{1,40}?)です[。．]")

More = ParamSpec("More")
Result = TypeVar("Result")


@dataclass(frozen=True)
class Situation:
    """A prompt, taken apart."""

    text: str
    writer: str
    """Who the prompt says that the writer is (営業部の小椋), or nothing."""
    instruction: str
    """All that is not quoted."""
    task: str
    """The instruction, without the sentence that names the writer."""
    quote: str
    """The mail or thread to be answered, or nothing."""
    kept: dict[Hashable, Any] = field(default_factory=dict, compare=False, repr=False)
    """What `once_a_situation` has worked out."""

    @cached_property
    def told(self) -> list[Passage]:
        """The sentences of the instruction, with foreign values put into Japanese."""
        return list(passages_of(with_japanese_values(self.instruction)))

    @cached_property
    def quoted(self) -> list[Passage]:
        """The same for the quote."""
        return list(passages_of(with_japanese_values(self.quote)))

    @cached_property
    def passages(self) -> list[Passage]:
        return self.quoted + self.told

    @cached_property
    def values(self) -> list[Placed]:
        """In the prompt's order, but that the instruction comes last: it is the latest word."""
        return [Placed(value, passage) for passage in self.passages for value in passage.values]

    @cached_property
    def lemmas(self) -> frozenset[str]:
        return frozenset(word.lemma for passage in self.passages for word in passage.words)

    @cached_property
    def spots(self) -> list[tuple[Spot, Passage]]:
        """The places and companies, each with its sentence."""
        found = ((spot, passage) for passage in self.passages for spot in spots(passage))
        return [pair for pair in found if pair[0].text not in (self.cast.writer, self.cast.reader)]

    @cached_property
    def points(self) -> list[Point]:
        passages = self.told + (self.quoted if RELAYS.search(self.instruction) else [])
        withheld = {one for one, later in pairwise(passages) if TAKES_BACK.search(later.plain)}
        wanted = (passage for passage in passages if passage not in withheld)
        return [point for passage in wanted for point in points(passage, self.cast)]

    @cached_property
    def foreign(self) -> bool:
        """Whether the instruction or the quote is in another language than Japanese."""
        return is_foreign(self.instruction) or is_foreign(self.quote)

    @cached_property
    def cast(self) -> Cast:
        return read_cast(self.told, self.quoted)


def once_a_situation(
    work: Callable[Concatenate[Situation, More], Result],
) -> Callable[Concatenate[Situation, More], Result]:
    """Keep a function's latest result with its situation, so that both are forgotten together."""
    # Not `work` itself, which as a method would keep its judge in memory.
    name = object()

    def remembering(situation: Situation, /, *more: More.args, **named: More.kwargs) -> Result:
        kept = situation.kept.get(name)
        if kept is None or kept[0] != (more, named):
            kept = situation.kept[name] = (more, named), work(situation, *more, **named)
        result: Result = kept[1]
        return result

    return remembering


def read_situation(text: str) -> Situation:
    return _short(text) if len(text) <= SHORT_PROMPT else _long(text)


def _read(text: str) -> Situation:
    instruction, quote = split_quote(text.strip())
    identity = IDENTITY.search(instruction)
    return Situation(
        text=text,
        writer=identity[1] if identity else "",
        instruction=instruction,
        task=IDENTITY.sub("", instruction, count=1),
        quote=quote,
    )


_short, _long = lru_cache(REMEMBERED_SHORT)(_read), lru_cache(REMEMBERED_LONG)(_read)
