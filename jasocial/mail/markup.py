"""Read text as lines without their markup.

Blocks are read line by line and not by CommonMark, for which an indented line is code and a
sentence above a ruled signature is a heading.
"""

import re
from collections.abc import Iterable
from typing import Literal, NamedTuple

from jasocial.mail.aside import Aside
from jasocial.mail.html import without_html
from jasocial.mail.inline import MARKUP, without_bold, without_inline_markup

# The parser is slow on heaps of brackets. Ten long mails fit in this many characters.
MAX_PARSED = 10_000
# Each line is asked many questions. The 200 sentences that are judged fit in a fifth of this.
MAX_LINES = 2_000
# A line is judged by its neighbours within this many: room for a rule, a fence and two lines.
NEAR = 4

BLANK_LINES = re.compile(r"\n{3,}")
PLAIN = re.compile(r"[ぁ-ん一-鿿][^*_`~\\\]&<]*")
QUOTE_MARKS = re.compile(r"(?:[>＞](?![_<＜])\s{0,3})+")
FENCE = re.compile(r"(?:`{3,}|~~~(?=[a-z]))[a-z]{0,12}|\"\"\"")
RULE = re.compile(r"[-=_*~+#|: 　\u2500-\u257f—―‐－＝＿＊＋/／〜～・■□◆◇☆★]{3,}|--")
HEADING_MARKS = re.compile(r"#{1,6}\s+|#{2,6}")
BULLET = re.compile(r"[-*+•]\s+")


class Line(NamedTuple):
    """A line that is not blank."""

    text: str
    kind: Literal["text", "heading", "rule", "fence"] = "text"
    """Rules and fences have no text."""
    depth: int = 0
    """How many quotation marks (>) stood before it."""
    gap: bool = False
    """Whether it begins a paragraph."""


def read_lines(text: str, aside: Aside) -> list[Line]:
    """Every line that shows something."""
    lines: list[Line] = []
    gap = True
    parsed = 0
    for raw in _raw_lines(without_html(text, aside)):
        words, depth = raw.strip(), 0
        if not words or PLAIN.fullmatch(words):
            if words:
                lines.append(Line(words, gap=gap))
            gap = not words
            continue
        if marks := QUOTE_MARKS.match(words):
            words, depth = words[marks.end() :].strip(), len("".join(marks[0].split()))
        if (fence := FENCE.fullmatch(words)) or RULE.fullmatch(words):
            if not words.startswith("|"):
                lines.append(Line("", "fence" if fence else "rule", depth, gap=True))
                gap = True
            continue
        if heading := HEADING_MARKS.match(words):
            words = words[heading.end() :]
        words = _as_typed(without_bold(words))
        if MARKUP.search(words) and parsed + len(words) <= MAX_PARSED:
            parsed += len(words)
            words = without_inline_markup(words, aside)
        if words := words.strip():
            lines.append(Line(words, "heading" if heading else "text", depth, gap or bool(heading)))
        gap = not words
    return lines


def _raw_lines(text: str) -> list[str]:
    """The lines, all past the limit as one, which then goes wherever the one above it does."""
    return BLANK_LINES.sub("\n\n", text).split("\n", MAX_LINES)


def text_of(lines: Iterable[Line]) -> str:
    """The lines as text again, with a blank line between paragraphs."""
    return "".join(
        ("\n\n" if line.gap else "\n") + line.text for line in lines if line.text
    ).strip()


def text_above(lines: list[Line], at: int) -> str:
    """The nearest text above a line, past any rules and fences."""
    return next((line.text for line in reversed(lines[max(at - NEAR, 0) : at]) if line.text), "")


def _as_typed(words: str) -> str:
    """A Markdown list item or table row as it would be typed in a mail."""
    words = words.removesuffix("\\").removeprefix("```").removesuffix("```")
    if bullet := BULLET.match(words):
        return "・" + words[bullet.end() :]
    if words.startswith("|") and words.endswith("|"):
        return "：".join(cell.strip() for cell in words[1:-1].split("|"))
    return words
