"""What surrounds every page: language, tabs and season."""

from dataclasses import replace
from pathlib import Path

import streamlit as st

from jasocial_ui.board import Board, Source
from jasocial_ui.runs import Runs
from jasocial_ui.screens import grades, live, mails, trial
from jasocial_ui.screens.choices import choose, pin, switch
from jasocial_ui.screens.live import TROUBLE, log
from jasocial_ui.screens.screen import Screen, show
from jasocial_ui.server import Site
from jasocial_ui.words import Language

TEMPLATES = Path(__file__).parents[1] / "templates"
PAGES = ("leaderboard", "radar", "a_model", "two_models", "try", "mails", "guide")
LANGUAGES = {language.value: language.say("language") for language in Language}
# The URL's parameters that name a model, by page.
NAMED = {
    "radar": ["models"],
    "a_model": ["model"],
    "two_models": ["first", "second"],
    "mails": ["model"],
}


def draw(site: Site) -> None:
    st.set_page_config(page_title="JaSocial", layout="wide")
    for sheet in ("style.css", "streamlit.css"):
        st.html(TEMPLATES / sheet)
    top = st.container(horizontal=True, wrap=False)
    brand = top.container()
    with top:
        spoken = "ja" if (st.context.locale or "").startswith("ja") else "en"
        language = Language(choose(switch, "Language / 言語", "lang", LANGUAGES, spoken))
    with brand:
        show("brand", language)
    with st.container(key="tabs"):
        pages = {page: language.say(page) for page in PAGES if page != "mails" or not site.gateway}
        page = choose(switch, language.say("page"), "page", pages)
    controls = st.container(key="controls", horizontal=True)
    screen = Screen(language, Board(), controls)
    if page == "guide":
        screen.show("guide")
    elif page == "try":
        try:
            trial.draw(screen, site.judge)
        except TROUBLE as error:
            log.warning("%s", error)
            screen.notice("no_judge")
    else:
        _results(screen, site, page)


def _results(screen: Screen, site: Site, page: str) -> None:
    source = live.source(site)
    asked = st.query_params.get("season")
    if board := live.board(source, asked):
        try:
            _page(replace(screen, board=board), source, page)
        except TROUBLE as error:
            log.warning("%s", error)
            board = None
    if board is None:
        screen.notice("unreachable" if site.gateway else "unreadable")
    live.watch(source, asked, board)


def _page(screen: Screen, source: Source, page: str) -> None:
    board = screen.board
    # One slot whether or not it is filled, so that a notice does not rebuild what is below it.
    with st.container():
        if _is_stale(board, page):
            screen.notice("gone")
        if board.ungraded:
            screen.note("ungraded", count=board.ungraded)
    if board.season:
        with screen.controls:
            _pick_season(screen, board.season)
    if not board.models:
        screen.notice("empty")
        return
    if page == "leaderboard":
        grades.leaderboard(screen)
    elif page == "radar":
        grades.radars(screen)
    elif page == "a_model":
        grades.a_model(screen)
    elif page == "two_models":
        grades.two_models(screen, source)
    elif isinstance(source, Runs):
        mails.draw(screen, source)
    judge = next(iter(board.models.values())).entry.judge
    screen.note("provenance", season=board.season, judge=judge)


def _pick_season(screen: Screen, shown: str) -> None:
    picks = [name for names in NAMED.values() for name in names]
    label = screen.language.say("season")
    choose(st.selectbox, label, "season", screen.board.seasons, shown, resets=picks)
    # An empty default gives way to whichever season gets the first grade.
    if screen.board.models:
        pin("season", shown)


def _is_stale(board: Board, page: str) -> bool:
    """Whether the URL names what is not there. Showing another silently would mislead."""
    aliases = {alias for name in NAMED.get(page, []) for alias in st.query_params.get_all(name)}
    season = st.query_params.get("season", board.season)
    return season != board.season or not aliases <= {"", *board.models}
