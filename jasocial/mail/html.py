"""Turn HTML into lines. Anything else in angle brackets, such as <氏名>, is text."""

import re

from jasocial.mail.aside import Aside

UNRENDERED = re.compile(
    r"<!--(?P<comment>.*?)(?:-->|\Z)|<(style|script)>(?P<code>.*?)(?:</\2>|\Z)", re.DOTALL
)
BLOCKS = (
    "p|div|h[1-6]|ul|ol|table|blockquote|pre|html|head|body|section|article|header|footer|details"
    "|summary|e?mail|answer|response|output|result|message|signature|!doctype"
)
INLINE = "a|b|i|u|em|strong|span|font|small|big|mark|del|ins|strike|code|img|meta|t[dh]|tbody|thead"
TAG = re.compile(
    rf"<(?P<closes>/)?(?:(?P<block>{BLOCKS})|(?P<line>br|tr)|(?P<item>li)|(?P<rule>hr)"
    rf"|(?P<subject>subject|title)|{INLINE})"
    r"(?: (?P<attributes>html|[a-z-]{1,20}=[^<>]{0,500}))? ?/?>(?(line)\n?|(?(item)\n?))",
    re.IGNORECASE,
)
OPENS_WITH = {"block": "\n", "line": "\n", "item": "・", "rule": "\n---\n", "subject": "\n件名："}


def without_html(text: str, aside: Aside) -> str:
    """The text that a browser shows. Comments and attributes, which a chat shows too, are notes."""

    def hide(found: re.Match[str]) -> str:
        aside.add("notes", found["comment"] or found["code"] or "")
        return ""

    def render(tag: re.Match[str]) -> str:
        aside.add("notes", tag["attributes"] or "")
        kind = next((kind for kind in OPENS_WITH if tag[kind]), None)
        if kind is None:
            return ""
        return "\n" if tag["closes"] else OPENS_WITH[kind]

    return TAG.sub(render, UNRENDERED.sub(hide, text)) if "<" in text else text
