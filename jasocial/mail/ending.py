"""Find where the mail ends: at a second mail, or at the model's notes."""

import re

from jasocial.mail import chatter
from jasocial.mail.cues import GREETING, POSTSCRIPT, field_of, is_closing, is_prose
from jasocial.mail.head import body_start
from jasocial.mail.markup import NEAR, Line, text_above
from jasocial.mail.names import CONTACT, is_signature_line, is_signer, is_titled

# Asks for the text to be adapted, as 日時の変更はお電話で does not.
ADAPT = re.compile(
    rf"(?:適宜|必要|応じて|合わせて|実際の|部分|箇所|内容|文面|名前)[^。]{{0,30}}{chatter.ADJUST}(?:し?て|くだ)"
)


def variant_start(lines: list[Line], *, labelled: bool) -> int:
    """The index at which a second mail begins, or the length. `labelled`: the first had a label."""
    body = body_start(lines)
    head = {line.text for line in lines[:body] if line.text}
    for at in range(body + 1, len(lines)):
        line = lines[at]
        if not line.text or line.text[-1] == "。" or line.depth > lines[0].depth:
            continue
        if chatter.VARIANT_LABEL.fullmatch(line.text) or _announces_another(line):
            below = [other.text for other in lines[at + 1 : at + 1 + NEAR] if other.text][:2]
            if (labelled and line.gap) or any(_begins_again(text, head) for text in below):
                return at
            if line.gap and is_signer(text_above(lines, at)) and any(map(is_prose, below)):
                return at
        elif line.gap and _begins_again(line.text, head) and not GREETING.match(line.text):
            above = text_above(lines, at)
            over = is_closing(above) or is_signature_line(above) or not lines[at - 1].text
            repeats = over or line.text in head
            if repeats and any(is_prose(other.text) for other in lines[at + 1 : at + 1 + NEAR]):
                return at
    return len(lines)


def notes_start(lines: list[Line], *, introduced: bool, ruled: bool) -> int:
    """The index at which the model turns back to its user, or the length.

    `introduced`: a preamble came before the mail. `ruled`: so did a rule.
    """
    written = [at for at, line in enumerate(lines) if line.text]
    # Whatever comes before a final name or a closing formula is still the mail.
    last_name = next((at for at in reversed(written) if _signs(lines[at].text)), 0)
    if written[-1:] == [last_name] and lines[last_name].gap and not lines[last_name].text.isascii():
        return len(lines)
    body = body_start(lines)
    last_closing = next((at for at in reversed(written) if is_closing(lines[at].text)), 0)
    closed = signed = False
    for at in written:
        line = lines[at]
        if at > body and (_signs(line.text) or (signed and CONTACT.match(line.text))):
            signed = True
            continue
        if (
            closed
            and signed
            and (chatter.NOTES_HEADING.match(line.text) or line.text == "以上です。")
        ):
            return at
        if at > max(body, last_closing) and (line.gap or signed or closed):
            after_rule = not lines[at - 1].text
            framed = after_rule and ruled
            if _is_note(line, closed + introduced + after_rule + 2 * (signed or framed)):
                return at
            if after_rule and (signed or closed) and _is_afterword(lines, at):
                return at
            over = signed and at > last_name and line.gap and (closed or after_rule or introduced)
            if (framed or (over and is_prose(line.text))) and not POSTSCRIPT.match(line.text):
                return at
        closed, signed = at >= body and is_closing(line.text), False
    return len(lines)


def _is_afterword(lines: list[Line], at: int) -> bool:
    """Whether what a rule parts from a finished mail is said to the model's user."""
    line = lines[at]
    # Any other rule makes this one the edge of a signature or of the mail's own details.
    lone = all(other.text for other in lines[: at - 1] + lines[at:])
    awaited = any(re.search("以下|下記", other.text) for other in lines[:at])
    remark = lone and not awaited and is_prose(line.text) and not POSTSCRIPT.match(line.text)
    return remark or bool(ADAPT.search(line.text[: chatter.LOOKED_AT]))


def _signs(text: str) -> bool:
    """A name, and not a heading or a remark of the same shape: 解説, （約120字）."""
    return is_signer(text) and not chatter.hints_at_notes(text)


def _is_note(line: Line, signs_of_end: int) -> bool:
    """The more the layout says that the mail is over, the less the wording has to."""
    if chatter.comments_on_mail(line.text):
        return True
    if POSTSCRIPT.match(line.text) and not chatter.NOTES_HEADING.match(line.text):
        return bool(re.search("適宜|実際の|敬語|文面", line.text)) and chatter.hints_at_notes(
            line.text
        )
    about_wording = chatter.NOTES_HEADING.match(line.text) and re.search(
        "ポイント|解説|[a-z]", line.text
    )
    return signs_of_end + bool(about_wording) > 1 and chatter.hints_at_notes(line.text)


def _announces_another(line: Line) -> bool:
    numbered_heading = line.kind == "heading" and line.text[0].isdigit()
    offered = line.text.endswith(("：", ":")) and chatter.introduces_mail(line.text)
    return line.gap and (numbered_heading or offered or chatter.is_label(line.text))


def _begins_again(text: str, head: set[str]) -> bool:
    field = field_of(text)
    if field:
        return field[0] == "subject" and (bool(field[1]) or text in head)
    return (
        text in head or bool(GREETING.match(text)) or (is_titled(text) and text[-1] in "様んへ生")
    )
