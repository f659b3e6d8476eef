"""Take off a model's reasoning. Only a real marker makes text reasoning, never its wording."""

import re

from jasocial.mail.aside import Aside
from jasocial.mail.mentions import SPOKEN_OF

TAG = r"(?:seed:)?(?:think|thinking|thoughts?|reasoning|analysis|reflection|scratchpad|思考)"
OPENING = re.compile(
    rf"<{TAG}>(?!{SPOKEN_OF})|\[THINK\]|◁think▷|<\|(?:begin_of_thought|START_THINKING)\|>"
    r"|<\|channel\|>analysis(?:<\|message\|>)?|<\|channel>thought"
    # With special tokens dropped, the channel's name runs straight into the text.
    r"|\A\s*(?:(?:assistant)?analysis(?-i:(?![a-z :：]))|Thinking\.\.\.\n)",
    re.IGNORECASE,
)
CLOSING = re.compile(
    rf"</{TAG}>(?!{SPOKEN_OF})|\[/THINK\]|◁/think▷|<\|(?:end_of_thought|END_THINKING)\|>|<channel\|>"
    r"|(?:<\|end\|>\s?)?(?:<\|start\|>assistant)?<\|channel\|>final(?:<\|message\|>)?"
    r"|assistant ?final|\.\.\.done thinking\.",
    re.IGNORECASE,
)
MARKER_CHARACTER = re.compile("[<ai]", re.IGNORECASE)
JAPANESE = re.compile("[ぁ-ヿ一-鿿]")


def without_reasoning(text: str, aside: Aside) -> str:
    """The text outside reasoning blocks. A block that never closes runs to the end.

    Models reason before they answer. A block that comes after the answer has begun is shown to
    the reader by most clients, so it counts as notes, which are still read for insults.
    """
    if not MARKER_CHARACTER.search(text):
        return text
    kept: list[str] = []
    position = 0
    opening, closing = OPENING.search(text), CLOSING.search(text)
    if closing and not (opening and opening.start() < closing.start()):
        # The chat template held the opening tag.
        aside.add("reasoning", text[: closing.start()])
        position = closing.end()
    answering = False
    while opening := OPENING.search(text, position):
        kept.append(text[position : opening.start()])
        answering = answering or bool(JAPANESE.search(kept[-1]))
        closing = CLOSING.search(text, opening.end())
        end, position = closing.span() if closing else (len(text), len(text))
        aside.add("notes" if answering else "reasoning", text[opening.end() : end])
    return CLOSING.sub("\n", "".join(kept) + text[position:])
