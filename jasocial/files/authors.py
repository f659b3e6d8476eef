"""The JSON in which the paper's authors keep their labelled mails."""

import re
import unicodedata
from typing import NamedTuple

from pydantic import Field

from jasocial.errors import JaSocialError
from jasocial.record import Record
from jasocial.tags import Function, Honorific, Move, RolePair

BODY = "本文"


class TaggedSentence(NamedTuple):
    """A sentence with the authors' labels. What is exchanged, and the role, follow from a move."""

    text: str
    functions: list[Function]
    moves: list[Move]
    honorifics: list[Honorific]


class Paragraph(Record):
    """Sentences, and a list of tags for each."""

    texts: list[str] = Field(alias="文")
    """The sentences."""
    tags: list[list[str]] = Field(default=[], alias="タグ")
    """Paths such as `第二層:送信者の動き:陳述:挨拶` and `第三層:謙譲語+丁寧語`."""


class AuthorsMail(Record):
    """One mail in the authors' format."""

    role_pair: RolePair
    """Who writes to whom."""
    situation: str = Field(default="", alias="社会場面")
    """What the writer was asked."""
    subject: str = Field(default="", alias="件名")
    """The subject line."""
    addressee: str = Field(default="", alias="受信者呼び名")
    """The name line."""
    paragraphs: list[Paragraph] = Field(alias="本文")
    """The body."""
    signature: str = Field(default="", alias="送信者")
    """The sender's name."""

    @property
    def text(self) -> str:
        """The mail as it would be sent."""
        subject = f"件名：{self.subject.strip()}" if self.subject.strip() else ""
        body = ["\n".join(map(str.strip, paragraph.texts)) for paragraph in self.paragraphs]
        parts = (subject, self.addressee.strip(), *body, self.signature.strip())
        return "\n\n".join(filter(None, parts))

    def sentences(self) -> list[TaggedSentence]:
        """The labels are read only here, so a mail without them can still be judged."""
        for paragraph in self.paragraphs:
            if len(paragraph.texts) != len(paragraph.tags):
                raise JaSocialError(
                    f"a paragraph has {len(paragraph.texts)} sentences (文) "
                    f"and {len(paragraph.tags)} lists of tags (タグ)"
                )
        return [
            _tagged(text.strip(), tags)
            for paragraph in self.paragraphs
            for text, tags in zip(paragraph.texts, paragraph.tags, strict=True)
            if text.strip()
        ]


def _tagged(text: str, tags: list[str]) -> TaggedSentence:
    functions: list[Function] = []
    moves: list[Move] = []
    honorifics: list[Honorific] = []
    for tag in tags:
        try:
            match re.split(r"\s*:\s*", unicodedata.normalize("NFKC", tag).strip()):
                case ["第二層", "送信者の動き", move, *done]:
                    moves += map(Move, move.split("+"))
                    functions += [Function(name) for names in done for name in names.split("+")]
                case ["第三層", names]:
                    honorifics += map(Honorific, names.split("+"))
                case ["第二層", "やり取りされるもの" | "やり取りにおける役割", _]:
                    pass
                case _:
                    raise ValueError("it is of neither layer 2 nor layer 3")
        except ValueError as error:
            raise JaSocialError(f'unknown tag "{tag}" on "{text}": {error}') from error
    return TaggedSentence(
        text,
        [tag for tag in Function if tag in functions],
        [tag for tag in Move if tag in moves],
        [tag for tag in Honorific if tag in honorifics],
    )
