"""Keep the lines of the first mail, and set aside what surrounds it."""

from bisect import bisect

from jasocial.mail import chatter
from jasocial.mail.aside import Aside
from jasocial.mail.cues import field_of
from jasocial.mail.drafts import without_drafts
from jasocial.mail.ending import notes_start, variant_start
from jasocial.mail.head import body_start
from jasocial.mail.markup import Line, text_of
from jasocial.mail.preamble import mail_start, opens_mail
from jasocial.mail.quoted_mail import without_quoted_lines, without_quoted_mail


def first_mail(lines: list[Line], aside: Aside) -> list[Line]:
    """The mail's own lines. Output that holds no mail is kept whole, for the detectors to read."""
    start = mail_start(lines)
    before, lines = lines[:start], lines[start:]
    if _is_title(before, lines):
        before, lines = [], [before[0]._replace(text="件名：" + before[0].text), *lines]
    aside.add("preamble", text_of(before))
    if not lines:
        return []
    introduced = any(line.text for line in before)
    labelled = any(chatter.VARIANT_LABEL.fullmatch(line.text) for line in before)
    ruled = any(line.kind == "rule" for line in before[-3:])

    framed = _frame_end(before, lines)
    inside = without_quoted_mail(without_drafts(lines[:framed], aside), aside)
    lines = inside + lines[framed:]
    variant = variant_start(lines, labelled=labelled)
    own = without_quoted_lines(inside[:variant], aside)
    end = notes_start(own, introduced=introduced, ruled=ruled)
    aside.add("notes", text_of(own[end:] + lines[len(inside) : variant]))
    aside.add("variant", text_of(lines[variant:]))
    return own[:end]


def _is_title(before: list[Line], lines: list[Line]) -> bool:
    """Whether all that stands above the name line is a subject without its label."""
    title = before[0].text if len(before) == 1 else ""
    if not title or title[-1] in "。！!：:" or field_of(lines[0].text):
        return False
    return not (chatter.hints_at_preamble(title) or chatter.presents_mail(title))


def _frame_end(before: list[Line], lines: list[Line]) -> int:
    """The index at which the code fence or block quote around the mail closes, or the length."""
    if fences := [at for at, line in enumerate(lines) if line.kind == "fence"]:
        above = bisect(fences, body_start(lines))
        if (above + sum(line.kind == "fence" for line in before)) % 2:
            return fences[above] if above < len(fences) else len(lines)
    top = next((at for at, line in enumerate(lines) if not field_of(line.text)), 0)
    if depth := lines[top].depth:
        end = next((at for at in range(top, len(lines)) if lines[at].depth < depth), len(lines))
        reply = next((at for at in range(end, len(lines)) if lines[at].text), None)
        if reply is None or (text_of(before) and not opens_mail(lines, reply)):
            return end
        if chatter.comments_on_mail(lines[reply].text) or chatter.hints_at_notes(lines[reply].text):
            return end
    return len(lines)
