"""Try a mail. Its text stays in the visitor's session: no URL, cache, log or file gets it."""

from pathlib import Path
from typing import TYPE_CHECKING

import streamlit as st

from jasocial.tags import Purpose, RolePair
from jasocial_ui.screens.choices import ANY, choose
from jasocial_ui.screens.screen import Screen

if TYPE_CHECKING:
    from jasocial import Judge

# Many times a long mail, and too little for a visitor to keep a shared server busy.
MOST_CHARACTERS = 10_000
EXAMPLE = """森川先生

いつもお世話になっております。三年の岡部です。
先日お送りした研究計画書は、もう拝見されましたか。
先生がおっしゃられた点を直しましたので、ご確認いただけますでしょうか。
どうぞよろしくお願いいたします。

岡部"""
EXAMPLE_SCENE = {"from_to": RolePair.STUDENT_TO_PROFESSOR.value, "aim": Purpose.REQUEST.value}


def draw(screen: Screen, folder: Path | None) -> None:
    language, say = screen.language, screen.language.say
    pairs = {pair.value: language.both(pair) for pair in RolePair}
    purposes = {ANY: say("any_purpose")} | {p.value: language.both(p) for p in Purpose}
    with screen.controls:
        pair = choose(st.selectbox, say("role_pair"), "from_to", pairs, EXAMPLE_SCENE["from_to"])
        purpose = choose(st.selectbox, say("purpose"), "aim", purposes)
    text = st.text_area(say("paste", most=MOST_CHARACTERS), key="mail", height=230)
    with st.container(horizontal=True):
        # Pressing it takes the focus from the text, which sends it.
        st.button(say("judge"), type="primary")
        st.button(say("fill_example"), on_click=_fill_example)
    if len(text) > MOST_CHARACTERS:
        screen.notice("too_long", count=len(text), most=MOST_CHARACTERS)
    elif text.strip():
        with st.spinner(say("loading")):
            judge = _judge(folder)
        verdict = judge.score(text, role_pair=pair, purpose=None if purpose == ANY else purpose)
        screen.show("verdict", verdict=verdict)


def _fill_example() -> None:
    st.session_state["mail"] = EXAMPLE
    st.query_params.update(EXAMPLE_SCENE)


@st.cache_resource(show_spinner=False)
def _judge(folder: Path | None) -> "Judge":
    # Most visitors never try a mail, and the judge is most of this server's memory.
    from jasocial import Judge

    return Judge(folder)
