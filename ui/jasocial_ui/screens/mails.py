"""Every verdict of a local run."""

import math
from collections.abc import Iterable

import streamlit as st

from jasocial.tags import Kind, Purpose, RolePair, Tag
from jasocial_ui import tables
from jasocial_ui.runs import Runs
from jasocial_ui.screens.choices import ANY, choose
from jasocial_ui.screens.screen import Screen

MAILS_A_SHEET = 20


def draw(screen: Screen, runs: Runs) -> None:
    language = screen.language

    def narrow(name: str, tags: Iterable[Tag]) -> str:
        options = {ANY: language.say("all")} | {tag.value: language.both(tag) for tag in tags}
        return choose(st.selectbox, language.say(name), name, options, resets=["sheet"])

    entry = screen.pick_model("model").entry
    everything = runs.mails(entry.season, entry.alias)
    with st.container(key="filters", horizontal=True):
        pair, purpose = narrow("role_pair", RolePair), narrow("purpose", Purpose)
        kind = narrow("kind", Kind)
    mails = [
        mail
        for mail in everything
        if pair in (ANY, mail.scenario.role_pair)
        and purpose in (ANY, mail.scenario.purpose)
        and kind in (ANY, *(finding.kind for finding in mail.verdict.findings))
    ]
    screen.note("matching", count=len(mails), total=len(everything))
    listing, sheet = st.container(), 1
    if (last := math.ceil(len(mails) / MAILS_A_SHEET)) > 1:
        sheets = {str(number): f"{number} / {last}" for number in range(1, last + 1)}
        with st.container(width=160):
            sheet = int(choose(st.selectbox, language.say("page"), "sheet", sheets))
    with listing:
        screen.show("mails", mails=mails[(sheet - 1) * MAILS_A_SHEET : sheet * MAILS_A_SHEET])
    screen.download(f"{entry.alias}-mails", tables.mails(mails, language))
