"""Turn HTML into lines. Anything else in angle brackets, such as <氏名>, is text."""

import re
from collections.abc import Iterator
from html import escape
from html.parser import HTMLParser

from jasocial.mail.aside import Aside
from jasocial.mail.mentions import SPOKEN_OF

# Outlook writes a few thousand for a long thread. Ten times as many would take seconds.
MAX_TAGS = 10_000

BLOCKS = {
    "p", "div", "h1", "h2", "h3", "h4", "h5", "h6", "ul", "ol", "table", "blockquote", "pre",
    "html", "head", "body", "section", "article", "header", "footer", "details", "summary", "mail",
    "email", "answer", "response", "output", "result", "message", "signature", "br", "tr",
    "center", "main",
}  # fmt: skip
INLINE = {
    "a", "b", "i", "u", "em", "strong", "span", "font", "small", "big", "mark", "del", "ins",
    "strike", "code", "img", "meta", "td", "th", "tbody", "thead", "o:p",
    "link", "sup", "sub", "wbr",
}  # fmt: skip
UNRENDERED = {"style", "script"}
OPENS_WITH = dict.fromkeys(BLOCKS, "\n") | {
    "li": "・",
    "hr": "\n---\n",
    "subject": "\n件名：",
    "title": "\n件名：",
}
NAMES = "|".join(sorted({*OPENS_WITH, *INLINE, *UNRENDERED}))
TAG = re.compile(
    rf"(?:<(?P<closes>/)?(?=[a-z])(?P<name>{NAMES})(?:\s[a-z:-]{{1,20}}=[^<>]{{0,500}})? ?/?>"
    r"|<!doctype html[^<>]{0,200}>|(?P<comment><!--))"
    rf"(?=(?P<spoken_of>{SPOKEN_OF})?)",
    re.IGNORECASE,
)


def without_html(text: str, aside: Aside) -> str:
    """The text that a browser shows. Comments and attributes, which a chat shows too, are notes."""
    if "<" not in text:
        return text
    # A browser would take <氏名> and <a@example.com> for tags, so all but markup is escaped.
    page, position = _Page(aside), 0
    source: list[str] = []
    for start, end in _markup(text):
        source += escape(text[position:start], quote=False), text[start:end]
        position = end
    if not source:
        return text
    page.feed("".join(source) + escape(text[position:], quote=False))
    page.close()
    return "".join(page.shown)


def _markup(text: str) -> list[tuple[int, int]]:
    """The spans of the tags and comments that are not merely mentioned."""
    spans: set[tuple[int, int]] = set()
    unclosed: dict[str, re.Match[str]] = {}
    for tag, end in _tags(text):
        name = (tag["name"] or "").lower()
        opening = unclosed.pop(name, None) if tag["closes"] else None
        if opening and opening["spoken_of"] and tag.start() - opening.end() < len("タグと"):
            continue  # <b>と</b>で囲む
        if opening and (name in INLINE or not tag["spoken_of"]):
            spans |= {opening.span(), tag.span()}
        elif opening:
            spans.discard(opening.span())  # <title>会社概要</title>に直す
        elif not tag["spoken_of"] and name not in UNRENDERED:
            spans.add((tag.start(), end))
        if not tag["closes"]:
            unclosed[name] = tag
    return sorted(spans)


def _tags(text: str) -> Iterator[tuple[re.Match[str], int]]:
    """Each tag with its end. A comment that never closes is text."""
    position, last_comment_end = 0, text.rfind("-->")
    for _ in range(MAX_TAGS):
        if not (tag := TAG.search(text, position)):
            return
        position = tag.end()
        if tag["comment"] and (tag["spoken_of"] or position > last_comment_end):
            continue
        if tag["comment"]:
            position = text.index("-->", position) + len("-->")
        yield tag, position


class _Page(HTMLParser):
    """Collects what is shown."""

    # Style sheets and scripts reach the parser escaped, like any other text.
    CDATA_CONTENT_ELEMENTS = RCDATA_CONTENT_ELEMENTS = ()  # type: ignore[misc]

    def __init__(self, aside: Aside) -> None:
        super().__init__()
        self.shown: list[str] = []
        self._aside = aside
        self._unrendered = False
        self._line_begun = False

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        for name, value in attrs:
            self._aside.add("notes", f"{name}={value or ''}")
        self._unrendered = self._unrendered or tag in UNRENDERED
        self._break(tag, OPENS_WITH.get(tag, ""))

    def handle_startendtag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self.handle_starttag(tag, attrs)

    def handle_endtag(self, tag: str) -> None:
        self._unrendered = self._unrendered and tag not in UNRENDERED
        self._break(tag, "\n" if tag in OPENS_WITH else "")

    def handle_data(self, data: str) -> None:
        if self._unrendered:
            self._aside.add("notes", data)
        else:
            self.shown.append(data.removeprefix("\n") if self._line_begun else data)
        self._line_begun = False

    def handle_comment(self, data: str) -> None:
        self._aside.add("notes", data)

    def _break(self, tag: str, shown: str) -> None:
        self.shown.append(shown)
        self._line_begun = tag in ("br", "tr", "li")
