"""Find the mail in a model's output."""

from jasocial.mail.aside import Aside
from jasocial.mail.characters import unescape_line_ends, visible_text
from jasocial.mail.framing import first_mail
from jasocial.mail.head import read_head
from jasocial.mail.markup import MAX_LINES, read_lines, text_of
from jasocial.mail.parts import Mail
from jasocial.mail.reasoning import without_reasoning
from jasocial.mail.sentences import split_sentences
from jasocial.mail.signature import split_signature
from jasocial.mail.structured import from_json
from jasocial.mail.turns import first_turn
from jasocial.mail.unfold import unfold

# Many times the longest real mail: only a loop gets here, and judging it all would be slow.
MAX_SENTENCES = 200


def extract(output: str, prompt: str | None = None) -> Mail:
    """Take any output apart. What is neither mail nor markup is in the result's `set_aside`.

    With the `prompt`, a copy of it above the mail is recognised however it is worded.
    """
    aside = Aside()
    text = first_turn(without_reasoning(visible_text(output), aside), aside)
    text = unescape_line_ends(from_json(_without_echo(text, prompt, aside), aside))
    head = read_head(first_mail(unfold(read_lines(text, aside)), aside), aside)
    body, signature = split_signature(head.rest)
    lines = text_of(body).split("\n", MAX_LINES)
    sentences = split_sentences("\n".join(lines[:MAX_LINES]))
    aside.add("overflow", "\n".join(sentences[MAX_SENTENCES:] + lines[MAX_LINES:]))
    return Mail(
        subject=head.subject,
        addressee=head.addressee,
        sentences=sentences[:MAX_SENTENCES],
        signature=signature,
        set_aside=aside.parts(),
    )


def _without_echo(text: str, prompt: str | None, aside: Aside) -> str:
    """An echo with nothing after it stays, to be judged as the non-answer that it is."""
    echo = visible_text(prompt or "").strip()
    rest = text.removeprefix(echo)
    if rest == text or not rest.startswith("\n") or echo in rest:
        return text
    aside.add("preamble", echo)
    return rest.strip()
