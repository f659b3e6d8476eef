"""What surrounds every page: language, tabs and season, and the watch for new grades."""

import logging
from dataclasses import replace
from pathlib import Path

import streamlit as st

from jasocial.errors import JaSocialError
from jasocial_ui.board import Board, Source
from jasocial_ui.gateway import PublicRoutes
from jasocial_ui.runs import Runs
from jasocial_ui.screens import grades, mails, trial
from jasocial_ui.screens.screen import Screen, choose, pin, show, switch
from jasocial_ui.server import Site
from jasocial_ui.words import Language

TEMPLATES = Path(__file__).parents[1] / "templates"
PAGES = ("leaderboard", "radar", "a_model", "two_models", "try", "mails", "guide")
LANGUAGES = {language.value: language.say("language") for language in Language}
WATCH_SECONDS = 5
# However many people watch, a season is fetched at most this often.
FRESH_SECONDS = 3
# The URL's parameters that name a model, by page.
NAMED = {
    "radar": ["models"],
    "a_model": ["model"],
    "two_models": ["first", "second"],
    "mails": ["model"],
}
# Their messages may name a folder or a model, so they go to the log and never to a page.
TROUBLE = (JaSocialError, OSError)

log = logging.getLogger("jasocial_ui")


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
    source = _source(site.model_dump_json())
    asked = st.query_params.get("season")
    if board := _board(source, asked):
        try:
            _page(replace(screen, board=board), source, page)
        except TROUBLE as error:
            log.warning("%s", error)
            board = None
    if board is None:
        screen.notice("unreachable" if site.gateway else "unreadable")
    st.session_state["watched"] = False
    _watch(source, asked, board)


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


@st.cache_resource(show_spinner=False)
def _source(site_json: str) -> Source:
    site = Site.model_validate_json(site_json)
    return PublicRoutes(site.gateway) if site.gateway else Runs(site.runs, reveal=site.reveal)


@st.cache_resource(ttl=FRESH_SECONDS, max_entries=16, show_spinner=False)
def _board(_from: Source, season: str | None) -> Board | None:
    """None if it can't be had."""
    try:
        return _from.board(season)
    except TROUBLE as error:
        log.warning("%s", error)
        return None


@st.fragment(run_every=WATCH_SECONDS)
def _watch(source: Source, season: str | None, shown: Board | None) -> None:
    """Redraw only when something changed, so a reader is not disturbed."""
    # Its first run is part of the drawing, and redrawing from there could loop.
    if st.session_state["watched"] and _board(source, season) != shown:
        st.rerun()
    st.session_state["watched"] = True
