"""Set aside a draft that a mail shows its reader: its words are meant for somebody else."""

import re

from jasocial.mail import chatter
from jasocial.mail.aside import Aside
from jasocial.mail.cues import GREETING, ITEM, field_of, is_closing, is_prose
from jasocial.mail.head import addressee_length, body_start
from jasocial.mail.markup import Line, text_of
from jasocial.mail.names import (
    is_affiliation,
    is_signature_line,
    is_signer,
    is_titled,
    split_vocative,
)
from jasocial.mail.unfold import QUOTES, closing_line

NAMES_DRAFT = re.compile(
    "文面|文案|文例|例文|文言|下書き|ドラフト|原稿|テンプレート|(?:礼|詫び)状"
    "|(?:メール|返信|回答|案内|挨拶|依頼|告知|詫び|礼)の?[文案](?!内)"
)
# 下記の内容で返信する予定です. A mere メールを拝見しました announces nothing.
SHOWS_MAIL = re.compile(
    "(?:以下|下記|次の|こんな)[^。]{0,30}(?:メール|メッセージ|返信|返事|回答|送[るりろっ信])"
)
BEGINS_HERE = re.compile(r"\W*(?:以下|ここから)[^。、]{0,12}(?<!す)\W+$|\W+ここから\W*")
ENDS_HERE = re.compile(r"\W*[^。、]{0,8}ここまで\W*$|[^\w\s]+\s?以上\s?\W+$")
# A subject, three name lines and a first sentence.
HEAD_LINES = 6
# Each is searched to its end, and no mail shows more.
MAX_DRAFTS = 10


def without_drafts(lines: list[Line], aside: Aside) -> list[Line]:
    """The lines around each draft. A second mail under a finished one is none: it is a variant."""
    at = body_start(lines) + 1
    for _ in range(MAX_DRAFTS):
        if not (span := _next_draft(lines, at)):
            break
        at, end = span
        aside.add("quotation", text_of(lines[at:end]))
        resumed = [line._replace(gap=True) for line in lines[end : end + 1]]
        lines = lines[:at] + resumed + lines[end + 1 :]
    return lines


def _next_draft(lines: list[Line], start: int) -> tuple[int, int] | None:
    announced = closed = False
    for at in range(body_start(lines), len(lines) - 1):
        line = lines[at]
        if at >= start and announced and (end := _draft_end(lines, at)):
            return at, end
        if line.gap and is_signer(line.text) and not announced:
            return None
        # Past the closing formula it is the model that speaks of a draft, unless the mail goes on.
        if not announced and is_prose(line.text) and _speaks_of_draft(line.text):
            announced = not closed or not _offers_variant(line.text)
        closed = closed or is_closing(line.text)
    return None


def _speaks_of_draft(text: str) -> bool:
    return bool(NAMES_DRAFT.search(text) or SHOWS_MAIL.search(text[: chatter.LOOKED_AT]))


def _offers_variant(text: str) -> bool:
    return chatter.introduces_mail(text) or chatter.comments_on_mail(text) or text[-1] in "：:"


def _draft_end(lines: list[Line], at: int) -> int | None:
    """The index after the draft that begins here, if one does."""
    line = lines[at]
    if not line.text or BEGINS_HERE.fullmatch(line.text) or chatter.LABEL.fullmatch(line.text):
        top = at + 1 + (not lines[at + 1].text)
        framed = not lines[top - 1].text or BEGINS_HERE.fullmatch(line.text)
        end = _frame_end(lines, top) if framed else None
        if _opens_draft(lines[top : top + HEAD_LINES]) and not _follows_signature(lines, at):
            return end or _unframed_end(lines, top)
        # Without a head, only the sentence above can say that this is a draft and not details.
        above = lines[at - 1].text
        shown = NAMES_DRAFT.search(above) and chatter.POINTS_DOWN.search(above)
        return end if shown and top < len(lines) and is_prose(lines[top].text) else None
    if line.text[0] in QUOTES:
        head = [line._replace(text=line.text[1:]), *lines[at + 1 : at + HEAD_LINES]]
        last = closing_line(lines, at) if _opens_draft(head) else None
        return None if last is None else last + 1
    apart = line.gap and lines[at - 1].text and not GREETING.match(line.text)
    if apart and not split_vocative(line.text) and _opens_draft(lines[at : at + HEAD_LINES]):
        pointed = any(chatter.POINTS_DOWN.search(each.text) for each in lines[max(at - 3, 0) : at])
        return _unframed_end(lines, at) if pointed and not _follows_signature(lines, at) else None
    return None


def _follows_signature(lines: list[Line], at: int) -> bool:
    above = lines[at - 1].text
    return is_signer(above) or is_affiliation(above)


def _opens_draft(head: list[Line]) -> bool:
    """Whether the lines begin as a mail does: any fields, then a name line or a greeting."""
    below = [line for line in head if not field_of(line.text)]
    if not below or not below[0].text or ITEM.match(below[0].text):
        return False
    length = addressee_length(below)
    if length and is_titled(below[length - 1].text):
        return is_prose(below[length].text)
    return bool(GREETING.match(below[length].text) or split_vocative(below[0].text))


def _frame_end(lines: list[Line], top: int) -> int | None:
    ends = (at for at in range(top, len(lines)) if _ends_frame(lines[at]))
    return next((at + 1 for at in ends), None)


def _ends_frame(line: Line) -> bool:
    return not line.text or bool(ENDS_HERE.fullmatch(line.text))


def _unframed_end(lines: list[Line], top: int) -> int:
    """After the draft's closing formula and signature, or else at the mail's own signature."""
    body = top + body_start(lines[top:])
    closing = next((at for at in range(body, len(lines)) if _closes(lines, at)), None)
    if closing is None:
        signed = lines[-1].gap and is_signer(lines[-1].text)
        return len(lines) - signed
    end = closing + 1
    while end < len(lines) - 1 and is_signature_line(lines[end].text):
        end += 1
    return end


def _closes(lines: list[Line], at: int) -> bool:
    """A formula that ends its paragraph: お礼申し上げます may also open a mail."""
    last = at + 1 == len(lines) or lines[at + 1].gap or not is_prose(lines[at + 1].text)
    return last and is_closing(lines[at].text) and not re.search("礼|詫び", lines[at].text)
