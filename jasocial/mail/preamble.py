"""Find where the mail begins."""

from jasocial.mail import chatter
from jasocial.mail.cues import GREETING, ITEM, field_of, is_prose
from jasocial.mail.head import addressee_length
from jasocial.mail.markup import Line
from jasocial.mail.names import is_titled, split_vocative

# A head of subject, recipients, company, department and name reaches its first sentence by then.
HEAD_LINES = 8


def mail_start(lines: list[Line]) -> int:
    """The index of the mail's first line: 0 unless something shows that chatter comes first."""
    sure = hinted = spoken = False
    fallback = None
    for at, line in enumerate(lines):
        if not line.text:
            continue
        introduces = chatter.introduces_mail(line.text) or chatter.is_label(line.text)
        if not spoken:
            if opens_mail(lines, at) or (_greets(line.text) and not introduces):
                return at
        elif opens_mail(lines, at):
            if sure or (hinted and line.gap) or _is_unmistakable(lines, at):
                return at
        elif sure and _greets(line.text) and not introduces:
            return at if fallback is None else fallback
        elif not introduces and not ITEM.match(line.text):
            above = lines[at - 1]
            framed = above.kind in ("rule", "fence") or line.depth > above.depth
            if framed and (sure or hinted) and _has_prose(lines, at):
                return at
            if fallback is None and _follows_introduction(lines, at):
                fallback = at
        if introduces and (sure or hinted or not spoken or chatter.asks_for_mail(line.text)):
            sure, fallback = True, None
        hinted = (hinted or not spoken) and chatter.hints_at_preamble(line.text)
        spoken = True
    return fallback if sure and fallback is not None else 0


def opens_mail(lines: list[Line], at: int) -> bool:
    """Whether a header field or a name line stands here, with sentences under it."""
    text = lines[at].text
    if field_of(text):
        return not text.startswith("・") or _has_prose(lines, at + 1)
    head = lines[at : at + HEAD_LINES]
    length = addressee_length(head)
    if not length or chatter.is_label(text) or head[0].kind == "heading" and length > 1:
        return False
    titled = is_titled(head[length - 1].text)
    if not titled and (head[0].kind == "heading" or text.isascii()):
        return False
    return (titled or lines[at].gap) and _has_prose(lines, at + length, within=2)


def _is_unmistakable(lines: list[Line], at: int) -> bool:
    """Whether a mail begins here whatever came before: a head, and a name or greeting in it."""
    field = field_of(lines[at].text)
    below = [line.text for line in lines[at + 1 : at + 4]]
    if field:
        return field[0] == "subject" and (
            (lines[at].gap and not lines[at - 1].text)
            or any(is_titled(text) or _greets(text) for text in below)
            or (lines[at].gap and any(map(is_prose, below[:2])) and lines[at - 1].text != "記")
        )
    titled = any(map(is_titled, (lines[at].text, *below)))
    return titled and (
        any(map(GREETING.match, below))
        or not lines[at - 1].text
        or (at == 1 and not is_prose(lines[0].text) and not lines[0].text.endswith(("：", ":")))
    )


def _follows_introduction(lines: list[Line], at: int) -> bool:
    above = lines[at - 1].text
    apart = lines[at].gap or above.endswith(("：", ":")) or chatter.is_label(above)
    introduced = chatter.introduces_mail(above) or chatter.is_label(above)
    return apart and introduced and _has_prose(lines, at, within=2)


def _greets(text: str) -> bool:
    return bool(GREETING.match(text) or split_vocative(text))


def _has_prose(lines: list[Line], at: int, within: int = HEAD_LINES) -> bool:
    return any(is_prose(line.text) for line in lines[at : at + within])
