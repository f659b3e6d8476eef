"""Set aside the mail that a reply or a forward quotes, as mail clients lay it out."""

import re

from jasocial.mail.aside import Aside
from jasocial.mail.cues import field_of, is_closing, is_prose
from jasocial.mail.head import body_start
from jasocial.mail.markup import Line, text_above, text_of
from jasocial.mail.names import is_signature_line

SEPARATOR = re.compile(
    r"[-=─―\s]{2,20}(?:original message|forwarded message|reply message|以下、?(?:引用|転送)"
    r"|(?:元の|オリジナル\s?|転送(?:された)?|返信元の?)(?:メッセージ|メール))"
    r"|[（(【]?(?:以下、?(?:引用|転送)|元のメール|引用元?|転送されたメッセージ"
    r"|begin forwarded message)[）)】:：]?$",
    re.IGNORECASE,
)
DATED = r"(?:on |\d{4}\s?[年/.-]\s?\d|令和\d)"
ATTRIBUTION = re.compile(
    rf"(?:{DATED}[^。]{{5,150}}(?:@[\w.-]+>?|のメール|のメッセージ|作成)"
    r"|[^。]{1,150}(?:\bwrote|[はが]書きました))\s?[:：]$",
    re.IGNORECASE,
)
DATE_LINE = re.compile(rf"{DATED}[^。]*\d:\d\d[^。]*$", re.IGNORECASE)
HEADER = re.compile(
    r"(?:(?P<sender>from|差出人|送信者|送信元)|(?P<date>sent|date|送信日時?|送信済み|日付|日時)"
    r"|(?P<to>to|宛先)|(?P<subject>subject|件名)|b?cc|reply-to|返信先|重要度|importance)\s?[:：]",
    re.IGNORECASE,
)
# From, date, to, copies, subject and importance, some of them wrapped.
HEADER_LINES = 8


def without_quoted_mail(lines: list[Line], aside: Aside) -> list[Line]:
    """The lines above the quoted mail. One quoted with > is only marked: replies may follow it."""
    lines = lines.copy()
    body = body_start(lines)
    for at, line in enumerate(lines):
        if ATTRIBUTION.match(line.text):
            wrapped = at and not line.gap and DATE_LINE.match(lines[at - 1].text)
            start = at - 1 if wrapped else at
            if at + 1 < len(lines) and lines[at + 1].depth > line.depth:
                lines[start : at + 1] = [_deeper(each) for each in lines[start : at + 1]]
                continue
        elif SEPARATOR.match(line.text) or (at > body and _heads_quoted_mail(lines, at)):
            start = at
        else:
            continue
        if start and line.depth <= lines[0].depth:
            aside.add("quotation", text_of(lines[start:]))
            return lines[:start]
    return lines


def without_quoted_lines(lines: list[Line], aside: Aside) -> list[Line]:
    """Drop what a reply quotes with >, which is whatever lies deeper than its own sentences."""
    if not any(line.depth for line in lines):
        return lines
    depths = [line.depth for line in lines if _is_body(line)] or [line.depth for line in lines]
    own = min(depths)
    aside.add("quotation", text_of(line for line in lines if line.depth > own))
    return [line for line in lines if line.depth <= own]


def _is_body(line: Line) -> bool:
    return is_prose(line.text) and not field_of(line.text)


def _deeper(line: Line) -> Line:
    return line._replace(depth=line.depth + 1)


def _heads_quoted_mail(lines: list[Line], at: int) -> bool:
    """Whether Outlook's header fields begin here, and not a list that describes a mail."""
    if not HEADER.match(lines[at].text) or HEADER.match(lines[at - 1].text):
        return False
    block = (HEADER.match(line.text) for line in lines[at : at + HEADER_LINES])
    fields = {found.lastgroup for found in block if found and found.lastgroup}
    above = text_above(lines, at)
    over = is_closing(above) or is_signature_line(above)
    ruled = not lines[at - 1].text
    # The less the layout says that the mail is over, the more of the four fields it takes.
    return "sender" in fields and len(fields) + bool(over) + (ruled and over) >= 4
