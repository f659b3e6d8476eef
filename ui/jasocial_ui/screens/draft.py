"""The visitor's draft. Whatever the page writes over can be brought back."""

from collections import deque
from dataclasses import dataclass, field
from typing import NamedTuple

import streamlit as st

from jasocial.tags import Purpose, RolePair
from jasocial_ui.screens import address
from jasocial_ui.screens.choices import ANY

# More corrections than anyone takes back, and a bound on a session's memory.
MOST_UNDONE = 100


class Version(NamedTuple):
    """What the boxes and the pickers hold."""

    mail: str
    situation: str
    from_to: str
    aim: str


EXAMPLE_PAIR = RolePair.STUDENT_TO_PROFESSOR.value
EXAMPLE = Version(
    mail="""森川教授様

いつもお世話になっております。三年の岡部です。
先日お送りした研究計画書は、もう拝見されましたか。
先生がおっしゃられた点を直しましたので、6月12日までにご確認いただけますでしょうか。
どうぞよろしくお願いいたします。

岡部""",
    situation="あなたは三年生の岡部です。森川先生に、直した研究計画書を6月21日までに"
    "確認してもらえるよう、お願いのメールを書いてください。",
    from_to=EXAMPLE_PAIR,
    aim=Purpose.REQUEST.value,
)


@dataclass
class Desk:
    """A session's texts. Streamlit forgets those of a box that is not on the page."""

    texts: dict[str, str] = field(default_factory=lambda: {"mail": "", "situation": ""})
    earlier: deque[Version] = field(default_factory=lambda: deque(maxlen=MOST_UNDONE))
    rewrites: int = 0
    """Part of each box's key, since only a new box takes a new text."""

    def key(self, name: str) -> str:
        return f"{name}-{self.rewrites}"

    def take_in_edits(self) -> None:
        for name, text in self.texts.items():
            self.texts[name] = st.session_state.get(self.key(name), text)


def box(label: str, name: str, hint: str | None = None) -> str:
    desk = _desk()
    text, key = desk.texts[name], desk.key(name)
    st.text_area(label, text, key=key, height=230, placeholder=hint, on_change=desk.take_in_edits)
    return text


def use_example() -> None:
    if (own := _current()) != EXAMPLE and (own.mail or own.situation):
        _desk().earlier.append(own)
    _write(EXAMPLE)


def correct(judged: str, mended: str) -> None:
    # The click may bring an edit with it, which a correction of the older text would wipe out.
    if (own := _current()).mail == judged:
        _desk().earlier.append(own)
        _write(own._replace(mail=mended))


def can_undo() -> bool:
    return bool(_desk().earlier)


def undo() -> None:
    # A second click may come before the button is gone.
    if can_undo():
        _write(_desk().earlier.pop())


def _current() -> Version:
    desk = _desk()
    desk.take_in_edits()
    pair, aim = address.asked("from_to") or [EXAMPLE_PAIR], address.asked("aim") or [ANY]
    return Version(**desk.texts, from_to=pair[-1], aim=aim[-1])


def _write(version: Version) -> None:
    now, desk = _current(), _desk()
    if (version.from_to, version.aim) != (now.from_to, now.aim):
        address.go({"from_to": [version.from_to], "aim": [version.aim]})
    desk.texts = {"mail": version.mail, "situation": version.situation}
    desk.rewrites += 1


def _desk() -> Desk:
    desk: Desk = st.session_state.setdefault("desk", Desk())
    return desk
