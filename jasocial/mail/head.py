"""Split off the subject (件名), other header fields and the name line (宛名)."""

import re
from dataclasses import dataclass

from jasocial.mail import chatter
from jasocial.mail.aside import Aside
from jasocial.mail.cues import field_of, is_prose
from jasocial.mail.markup import Line
from jasocial.mail.names import is_affiliation, is_name, is_titled, split_vocative

# Company, department, post and name, or as many recipients.
MAX_ADDRESSEE_LINES = 5
# Anything longer is a body under the wrong label, and has to be judged.
MAX_SUBJECT = 120
# A name without a title is told from a heading by little more than being short.
MAX_BARE_NAME = 12
CALLING = "、,，:："
OPENER = re.compile(r"(拝啓|謹啓|前略)[\s、]*")


@dataclass(frozen=True)
class Head:
    """The top of a mail, and the lines under it."""

    subject: str
    addressee: str
    rest: list[Line]


def read_head(lines: list[Line], aside: Aside) -> Head:
    """A 宛先 field gives the addressee only where the mail has no name line."""
    subject, recipient, rest = _read_fields(lines, aside)
    addressee, rest = _read_addressee(rest)
    if addressee or not (is_titled(recipient) or is_name(recipient)) or "@" in recipient:
        aside.add("header", recipient)
    else:
        addressee = recipient
    return Head(subject, addressee, rest)


def body_start(lines: list[Line]) -> int:
    """The index of the first sentence, or the length. A subject under its label is none."""
    for at, line in enumerate(lines):
        labelled = at and field_of(lines[at - 1].text) == ("subject", "")
        if is_prose(line.text) and not labelled and not field_of(line.text):
            return at
    return len(lines)


def addressee_length(lines: list[Line]) -> int:
    """How many lines at the top name the recipient. Something must follow them."""
    length = 0
    for at, line in enumerate(lines[: min(MAX_ADDRESSEE_LINES, len(lines) - 1)]):
        if is_titled(line.text):
            length = at + 1
        elif (length and line.gap) or not _is_part_of_address(line, lines[at + 1]):
            break
    if length or len(lines) < 2:
        return length
    name = lines[0].text.rstrip(CALLING + "〜～！!")
    # 大成功！ and 日々の業務、 lead into the next line.
    leads_on = lines[0].text[-1:] in "！!、，" and not lines[1].gap
    return int(len(name) <= MAX_BARE_NAME and is_name(name) and not leads_on)


def _is_part_of_address(line: Line, below: Line) -> bool:
    return is_name(line.text) or (not below.gap and is_affiliation(line.text))


def _read_fields(lines: list[Line], aside: Aside) -> tuple[str, str, list[Line]]:
    values = {"subject": "", "to": ""}
    rest = lines[::-1]
    while rest:
        line = rest.pop()
        name, value = field_of(line.text) or ("", "")
        if not name:
            if line.text and not (
                values["subject"] and chatter.LABEL.fullmatch(line.text) and rest
            ):
                rest.append(line)
                break
            aside.add("header", line.text)
            continue
        if name == "body" or len(value) > MAX_SUBJECT:
            if value:
                rest.append(line._replace(text=value))
                break
            continue
        # A label with a line to itself; [宛先] alone is a placeholder for the name.
        if not value and line.text.startswith("[") and name == "to":
            value = line.text
        elif not value and len(rest) > 1 and _is_value(rest[-1], name):
            value = rest.pop().text
        if name in values and not values[name]:
            values[name] = value
        else:
            aside.add("header", f"{line.text} {value}" if value not in line.text else line.text)
    return values["subject"], values["to"], rest[::-1]


def _is_value(line: Line, name: str) -> bool:
    if field_of(line.text) or len(line.text) > MAX_SUBJECT:
        return False
    if name != "subject":
        return not is_prose(line.text)
    return not (line.gap and (is_titled(line.text) or "。" in line.text))


def _read_addressee(lines: list[Line]) -> tuple[str, list[Line]]:
    if not lines:
        return "", []
    opening: list[Line] = []
    if opener := OPENER.match(lines[0].text):
        name = lines[0].text[opener.end() :]
        below = [lines[0]._replace(text=name), *lines[1:]] if name else lines[1:]
        if not below or not is_titled(below[0].text):
            return "", lines
        opening, lines = [lines[0]._replace(text=opener[1])], below
    if length := addressee_length(lines):
        names = "\n".join(line.text for line in lines[:length])
        return names.rstrip(CALLING), opening + lines[length:]
    if vocative := split_vocative(lines[0].text):
        return vocative[0], [*opening, lines[0]._replace(text=vocative[1]), *lines[1:]]
    return "", opening + lines
