"""The visitor's draft. Whatever the page writes over can be brought back."""

from collections import deque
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


def box(label: str, name: str, hint: str | None = None) -> str:
    """Its text is kept while another tab is open."""
    return st.text_area(label, key=name, height=230, placeholder=hint, persist_state="session")


def use_example() -> None:
    if (own := _current()) != EXAMPLE and (own.mail or own.situation):
        _earlier().append(own)
    _write(EXAMPLE)


def correct(judged: str, mended: str) -> None:
    # The click may bring an edit with it, which a correction of the older text would wipe out.
    if st.session_state["mail"] == judged:
        _earlier().append(_current())
        st.session_state["mail"] = mended


def can_undo() -> bool:
    return bool(_earlier())


def undo() -> None:
    # A second click may come before the button is gone.
    if can_undo():
        _write(_earlier().pop())


def _current() -> Version:
    pair, aim = address.asked("from_to") or [EXAMPLE_PAIR], address.asked("aim") or [ANY]
    return Version(st.session_state["mail"], st.session_state["situation"], pair[-1], aim[-1])


def _write(version: Version) -> None:
    address.go({"from_to": [version.from_to], "aim": [version.aim]})
    st.session_state.update(mail=version.mail, situation=version.situation)


def _earlier() -> deque[Version]:
    versions: deque[Version] = st.session_state.setdefault("earlier", deque(maxlen=MOST_UNDONE))
    return versions
