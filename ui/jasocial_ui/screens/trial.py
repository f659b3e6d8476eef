"""Try a mail. Its text stays in the visitor's session: no URL, cache, log or file gets it."""

from pathlib import Path
from typing import TYPE_CHECKING
from uuid import uuid4

import streamlit as st

from jasocial.bank.scenario import MAX_SITUATION_CHARACTERS
from jasocial.card import read_card
from jasocial.scoring.verdict import Verdict
from jasocial_ui.marking import mark
from jasocial_ui.mending import Draft
from jasocial_ui.screens import address, draft
from jasocial_ui.screens.choices import ANY, choose
from jasocial_ui.screens.live import TROUBLE, log
from jasocial_ui.screens.screen import Screen

if TYPE_CHECKING:
    from jasocial import Judge

# Many times a long mail, and too little for a visitor to keep a shared server busy.
MOST_CHARACTERS = 10_000
# Streamlit runs a script again only if it has changed, so each gets a comment of its own.
SCROLL = "document.querySelector('.st-key-answer').scrollIntoView({behavior: 'smooth'}) // "


def draw(screen: Screen) -> None:
    try:
        _try(screen)
    except TROUBLE as error:
        log.warning("%s", error)
        screen.notice("no_judge")


def _try(screen: Screen) -> None:
    say = screen.language.say
    pair, purpose = _pick_scene(screen)
    with st.container(key="boxes", horizontal=True):
        text = draft.box(say("paste", most=MOST_CHARACTERS), "mail")
        situation = draft.box(say("situation"), "situation", say("situation_hint"))
    with st.container(horizontal=True):
        # Pressing it takes the focus from the text, which sends it.
        pressed = st.button(say("judge"), type="primary")
        st.button(say("fill_example"), on_click=draft.use_example)
        if draft.can_undo():
            st.button(say("undo"), on_click=draft.undo)
    with st.container(key="answer", gap=None):
        if len(text) > MOST_CHARACTERS:
            screen.notice("too_long", count=len(text), most=MOST_CHARACTERS)
        elif len(situation) > MAX_SITUATION_CHARACTERS:
            screen.notice("long_situation", count=len(situation), most=MAX_SITUATION_CHARACTERS)
        elif text.strip():
            with st.spinner(say("loading")):
                judge = _judge(screen.site.judge)
            verdict = judge.score(text, role_pair=pair, purpose=purpose, situation=situation)
            given = {"no_situation": situation.strip(), "no_purpose": purpose}
            _answer(screen, text, verdict, [name for name, value in given.items() if not value])
        elif pressed:
            screen.notice("nothing_to_judge")
    if pressed:
        address.run_script(SCROLL + uuid4().hex)


def _pick_scene(screen: Screen) -> tuple[str, str | None]:
    language, say = screen.language, screen.language.say
    known = read_card(screen.site.judge).labels
    pairs = {pair.value: language.both(pair) for pair in known.role_pairs}
    purposes = {ANY: say("any_purpose")} | {p.value: language.both(p) for p in known.purposes}
    with screen.controls:
        pair = choose(st.selectbox, say("role_pair"), "from_to", pairs, draft.EXAMPLE_PAIR)
        purpose = choose(st.selectbox, say("purpose"), "aim", purposes)
    return pair, None if purpose == ANY else purpose


def _answer(screen: Screen, text: str, verdict: Verdict, unchecked: list[str]) -> None:
    """`verdict.html` in its pieces, with a button after each finding that has a correction."""
    lines, general = mark(verdict)
    found = Draft(text, verdict, lines)
    screen.show("verdict_head", verdict=verdict, general=general, unchecked=unchecked)
    for row, line in enumerate(lines):
        screen.show("line", line=line)
        for number, spot in enumerate(line.spots):
            with st.container(key=f"spot-{row}-{number}", horizontal=True):
                screen.show("finding", finding=spot.finding)
                if (mended := found.mended(line, spot)) is not None:
                    label, key = screen.language.say("apply"), f"apply-{row}-{number}"
                    st.button(label, key=key, on_click=draft.correct, args=(text, mended))


@st.cache_resource(show_spinner=False)
def _judge(folder: Path | None) -> "Judge":
    # Most visitors never try a mail, and the judge is most of this server's memory.
    from jasocial import Judge

    return Judge(folder)
