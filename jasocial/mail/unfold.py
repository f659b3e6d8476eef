"""Give back its lines to a mail that shares them: with its preamble, or with quotation marks."""

import re

from jasocial.mail import chatter
from jasocial.mail.cues import FIELD, GREETING, SENTENCE, field_of
from jasocial.mail.markup import Line
from jasocial.mail.names import is_name, is_titled, split_vocative

# A preamble is seldom longer, and only lines this near the top are unfolded.
TOP = 8
QUOTES = {"「": "」", "『": "』", "“": "”", '"': '"'}
PAUSE = re.compile(r"[:：。！!]\s*")
INNER_BREAK = re.compile(r"[:：。！!\s【].")
INLINE_FIELD = re.compile(r"(?:[\s/／]|(?=【))(?=【?(?:件名|本文|宛先|差出人)[:：】])")
WORD = re.compile(r"\S+")


def unfold(lines: list[Line]) -> list[Line]:
    """The same text, with a line of its own for each part of the mail's head."""
    top: list[Line] = []
    for line in lines[:TOP]:
        first, *more = _pieces(line.text, alone=line is lines[-1])
        top.append(line._replace(text=first) if more else line)
        top += (line._replace(text=text, gap=True) for text in more)
    return _fence_quoted(top + lines[TOP:])


def _pieces(text: str, alone: bool) -> list[str]:
    if not INNER_BREAK.search(text, 1):
        return [text]
    if FIELD.match(text):
        fields = filter(None, map(str.strip, INLINE_FIELD.split(text, maxsplit=4)))
        return [piece for field in fields for piece in _subject_and_rest(field, alone)]
    if chatter.introduces_mail(text):
        for pause in PAUSE.finditer(text, 0, chatter.LOOKED_AT):
            before, after = text[: pause.end()].strip(), text[pause.end() :]
            quoted = after[:1] in QUOTES and after.endswith(QUOTES[after[0]])
            field = FIELD.match(after)
            opens = field or quoted or GREETING.match(after) or split_vocative(after)
            if opens and chatter.introduces_mail(before):
                return [before, *(_pieces(after, alone) if field else [after])]
    return [text]


def _subject_and_rest(text: str, alone: bool) -> list[str]:
    """Cut 件名：お礼 田中様 お世話になっております。 where the subject ends."""
    name, value = field_of(text) or ("", "")
    if name != "subject" or not (alone or "。" in value[:-1]):
        return [text]
    words = list(WORD.finditer(text, len(text) - len(value), chatter.LOOKED_AT))
    for at, word in enumerate(words[1:], 1):
        named = is_titled(word[0]) or split_vocative(word[0])
        if words[at - 1][0].endswith(":"):
            continue
        if named or GREETING.match(word[0]) or SENTENCE.search(word[0]):
            while named and at > 1 and _is_part_of_name(words[at - 1][0], words[at - 2][0]):
                at -= 1
            return [text[: words[at].start()].strip(), text[words[at].start() :]]
    return [text]


def _is_part_of_name(word: str, before: str) -> bool:
    return is_name(word) and "の" not in word and not before.endswith(":")


def _fence_quoted(lines: list[Line]) -> list[Line]:
    """Turn quotation marks around the whole mail into a fence."""
    first = next((at for at, line in enumerate(lines[:TOP]) if line.text[:1] in QUOTES), None)
    if first is None or not all(_may_precede_mail(line.text) for line in lines[:first]):
        return lines
    last = closing_line(lines, first)
    if last is None:
        return lines
    inside, after = lines[first : last + 1], lines[last + 1 :]
    introduced = any(chatter.introduces_mail(line.text) for line in lines[:first])
    if after and after[0].text and not (introduced or chatter.hints_at_notes(after[0].text)):
        return lines
    inside[0] = inside[0]._replace(text=inside[0].text[1:].strip())
    inside[-1] = inside[-1]._replace(text=inside[-1].text[:-1].strip())
    fence = Line("", "fence", lines[first].depth, gap=True)
    return [*lines[:first], fence, *inside, fence, *after]


def _may_precede_mail(text: str) -> bool:
    spoken = chatter.presents_mail(text) or chatter.hints_at_preamble(text)
    return not text or spoken or bool(FIELD.match(text))


def closing_line(lines: list[Line], first: int) -> int | None:
    """The line that ends with the partner of the mark that begins line `first`."""
    opening = lines[first].text[0]
    marks = re.compile(f"[{opening}{QUOTES[opening]}]")
    depth = 1
    for at in range(first, len(lines)):
        for mark in marks.finditer(lines[at].text, at == first):
            depth += -1 if mark[0] == QUOTES[opening] else 1
            if not depth:
                return at if mark.end() == len(lines[at].text) else None
    return None
