"""Find where the mail begins."""

import re
from itertools import pairwise

from jasocial.mail import chatter
from jasocial.mail.cues import GREETING, ITEM, field_of, is_closing, is_prose
from jasocial.mail.head import addressee_length
from jasocial.mail.markup import Line
from jasocial.mail.names import is_signer, is_titled, split_vocative

# A head of subject, recipients, company, department and name reaches its first sentence by then.
HEAD_LINES = 8
# Untagged reasoning can be this long. Without a bound, every line would be searched for a head.
MAX_PREAMBLE_LINES = 200
# This many sentences with no sign of chatter and a rule under them are a mail of their own,
# unless the one under the rule has the name line that they lack.
MAIL_SENTENCES = 2
POINTS_DOWN = re.compile("以下|下記|次の|こちら|こんな|例えば|たとえば|[:：]$")


def mail_start(lines: list[Line]) -> int:
    """The index of the mail's first line: 0 unless something shows that chatter comes first."""
    written = [at for at, line in enumerate(lines) if line.text][:MAX_PREAMBLE_LINES]
    if not written:
        return 0
    first = lines[written[0]].text
    if opens_mail(lines, written[0]) or (_greets(first) and not _presents(first)):
        return written[0]
    sure, hinted = _presents(first), chatter.hints_at_preamble(first)
    # Where a mail with no head would begin, and how many sentences no cue accounts for.
    headless, unexplained = 0, 0 if sure or hinted else _count_sentences(first)
    mentioned = hinted or bool(POINTS_DOWN.search(first))
    for previous, at in pairwise(written):
        line, above = lines[at], lines[previous]
        presents = _presents(line.text)
        ended = is_closing(above.text) or (above.gap and line.gap and _is_signature(above))
        mentioned = mentioned or presents or bool(POINTS_DOWN.search(line.text))
        ruled_off = at > previous + 1 and unexplained >= MAIL_SENTENCES and not mentioned
        ruled_off = ruled_off and not _is_addressed(lines, at)
        if unexplained and (ended or ruled_off or (presents and headless)):
            break
        if opens_mail(lines, at):
            if sure or (hinted and line.gap) or _is_unmistakable(lines, at):
                return at
        elif presents:
            if sure or hinted or chatter.asks_for_mail(line.text):
                sure, headless, unexplained = True, 0, 0
        elif sure and _greets(line.text):
            return headless or at
        elif (sure or hinted) and not unexplained and _is_framed(lines, at):
            return at
        elif not headless and _follows_introduction(lines, at):
            headless = at
        hints = chatter.hints_at_preamble(line.text) or chatter.hints_at_notes(line.text)
        if not (presents or hints or (sure and not headless)):
            unexplained += _count_sentences(line.text)
        hinted, mentioned = hinted and hints, mentioned or hints
    return headless if sure else 0


def _is_signature(line: Line) -> bool:
    return line.kind == "text" and is_signer(line.text) and not _presents(line.text)


def _presents(text: str) -> bool:
    return chatter.introduces_mail(text) or chatter.is_label(text)


def _count_sentences(text: str) -> int:
    return max(text.count("。"), is_prose(text))


def _is_framed(lines: list[Line], at: int) -> bool:
    """Whether a rule, a fence or a block quote opens on sentences here."""
    line, above = lines[at], lines[at - 1]
    opens = not above.text or line.depth > above.depth
    return opens and not ITEM.match(line.text) and _has_prose(lines, at)


def opens_mail(lines: list[Line], at: int) -> bool:
    """Whether a header field or a name line stands here, with sentences under it."""
    text = lines[at].text
    if field_of(text):
        return not text.startswith("・") or _has_prose(lines, at + 1)
    head = lines[at : at + HEAD_LINES]
    length = addressee_length(head)
    if not length or chatter.is_label(text) or (head[0].kind == "heading" and length > 1):
        return False
    titled = is_titled(head[length - 1].text)
    if not titled and (head[0].kind == "heading" or text.isascii()):
        return False
    return (titled or lines[at].gap) and _has_prose(lines, at + length, within=2)


def _is_addressed(lines: list[Line], at: int) -> bool:
    """Whether a mail opens here and names its recipient, under any header fields."""
    head = lines[at : at + HEAD_LINES]
    below = [line for line in head if line.text and not field_of(line.text)]
    return opens_mail(lines, at) and addressee_length(below) > 0


def _is_unmistakable(lines: list[Line], at: int) -> bool:
    """Whether a mail begins here whatever came before: a head, and a name or greeting in it."""
    field = field_of(lines[at].text)
    below = [line.text for line in lines[at + 1 : at + 4]]
    if field:
        return field[0] == "subject" and (
            (lines[at].gap and not lines[at - 1].text)
            or any(is_titled(text) or _greets(text) for text in below)
            or (lines[at].gap and any(map(_begins_body, below[:1])) and lines[at - 1].text != "記")
        )
    titled = any(map(is_titled, (lines[at].text, *below)))
    return titled and (
        any(map(GREETING.match, below))
        or not lines[at - 1].text
        or (at == 1 and not is_prose(lines[0].text) and not lines[0].text.endswith(("：", ":")))
    )


def _begins_body(text: str) -> bool:
    field = field_of(text)
    return field[0] in ("body", "to") if field else is_prose(text)


def _follows_introduction(lines: list[Line], at: int) -> bool:
    above = lines[at - 1].text
    apart = lines[at].gap or above.endswith(("：", ":")) or chatter.is_label(above)
    introduced = chatter.introduces_mail(above) or chatter.is_label(above)
    return (
        apart and introduced and not ITEM.match(lines[at].text) and _has_prose(lines, at, within=2)
    )


def _greets(text: str) -> bool:
    return bool(GREETING.match(text) or split_vocative(text))


def _has_prose(lines: list[Line], at: int, within: int = HEAD_LINES) -> bool:
    return any(is_prose(line.text) for line in lines[at : at + within])
