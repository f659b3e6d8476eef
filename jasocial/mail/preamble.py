"""Find where the mail begins."""

from typing import NamedTuple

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


class _Labelled(NamedTuple):
    """What one line near the top is, whatever the others turn out to be."""

    at: int
    presents: bool
    """It presents a mail or is a caption for one."""
    asks: bool
    """It ends as a prompt does."""
    hints: bool
    """It might be chatter."""
    points_down: bool
    introduced: bool
    """It holds sentences, straight under a line that presents them."""
    sentences: int


class _Segments(NamedTuple):
    """The lines above some point, in three runs."""

    introduction: list[_Labelled]
    """Down to the last line that surely presents a mail."""
    between: list[_Labelled]
    headless: list[_Labelled]
    """From where a mail with no subject or name line would begin."""

    @property
    def unexplained(self) -> int:
        """How many sentences no cue accounts for."""
        labels = self.headless if self.introduction else self.between + self.headless
        return sum(label.sentences for label in labels if not (label.presents or label.hints))


def mail_start(lines: list[Line]) -> int:
    """The index of the mail's first line: 0 unless something shows that chatter comes first."""
    written = [at for at, line in enumerate(lines) if line.text][:MAX_PREAMBLE_LINES]
    if not written:
        return 0
    first = lines[written[0]].text
    if opens_mail(lines, written[0]) or (_greets(first) and not chatter.presents_mail(first)):
        return written[0]
    above = [_label(lines, written[0], first=True)]
    for at in written[1:]:
        label = _label(lines, at, first=False)
        if _is_past_a_mail(lines, above, label):
            break
        if (start := _start_shown_by(lines, above, label)) is not None:
            return start
        above.append(label)
    segments = _segments(above)
    return segments.headless[0].at if segments.introduction and segments.headless else 0


def _label(lines: list[Line], at: int, *, first: bool) -> _Labelled:
    text = lines[at].text
    presents = chatter.presents_mail(text)
    plain = not (first or presents or opens_mail(lines, at))
    return _Labelled(
        at,
        presents,
        asks=chatter.asks_for_mail(text),
        hints=chatter.hints_at_preamble(text) or (not first and chatter.hints_at_notes(text)),
        points_down=bool(chatter.POINTS_DOWN.search(text)),
        introduced=plain and _follows_introduction(lines, at),
        sentences=max(text.count("。"), is_prose(text)),
    )


def _segments(labels: list[_Labelled]) -> _Segments:
    """A mail's own sentence may present a draft too, so the first must follow nothing but hints."""
    plain = next((n for n, label in enumerate(labels) if not label.hints), len(labels))
    presenting = [n for n, label in enumerate(labels) if label.presents]
    sure = any(n <= plain or labels[n].asks for n in presenting)
    end = presenting[-1] + 1 if sure else 0
    start = next((n for n in range(end, len(labels)) if labels[n].introduced), len(labels))
    return _Segments(labels[:end], labels[end:start], labels[start:])


def _is_past_a_mail(lines: list[Line], above: list[_Labelled], label: _Labelled) -> bool:
    """Whether the lines above are a mail of their own, so that no later one is the first."""
    segments, previous = _segments(above), lines[above[-1].at]
    if not segments.unexplained:
        return False
    signed = previous.gap and lines[label.at].gap and _is_signature(previous)
    if signed or is_closing(previous.text) or (label.presents and segments.headless):
        return True
    mentioned = any(each.hints for each in above) or any(
        each.presents or each.points_down for each in (*above, label)
    )
    ruled_off = label.at > above[-1].at + 1 and segments.unexplained >= MAIL_SENTENCES
    return ruled_off and not mentioned and not _is_addressed(lines, label.at)


def _start_shown_by(lines: list[Line], above: list[_Labelled], label: _Labelled) -> int | None:
    """Where the mail begins, if this line settles it."""
    at, segments = label.at, _segments(above)
    sure, hinted = bool(segments.introduction), all(each.hints for each in above)
    if opens_mail(lines, at):
        return at if sure or (hinted and lines[at].gap) or _is_unmistakable(lines, at) else None
    if label.presents:
        return None
    if sure and _greets(lines[at].text):
        return segments.headless[0].at if segments.headless else at
    return at if (sure or hinted) and not segments.unexplained and _is_framed(lines, at) else None


def _is_signature(line: Line) -> bool:
    return line.kind == "text" and is_signer(line.text) and not chatter.presents_mail(line.text)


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
    introduced = chatter.presents_mail(above)
    return (
        apart and introduced and not ITEM.match(lines[at].text) and _has_prose(lines, at, within=2)
    )


def _greets(text: str) -> bool:
    return bool(GREETING.match(text) or split_vocative(text))


def _has_prose(lines: list[Line], at: int, within: int = HEAD_LINES) -> bool:
    return any(is_prose(line.text) for line in lines[at : at + within])
