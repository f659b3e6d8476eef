"""The board that all visitors share, and the watch for new grades."""

import logging

import streamlit as st

from jasocial.errors import JaSocialError
from jasocial_ui.board import Board, Source
from jasocial_ui.gateway import PublicRoutes
from jasocial_ui.runs import Runs
from jasocial_ui.server import Site

# Soon enough to feel live; a grade takes minutes to earn.
WATCH_SECONDS = 5
# However many people watch, a season is fetched at most this often.
FRESH_SECONDS = 3
# Their messages may name a folder or a model, so they go to the log and never to a page.
TROUBLE = (JaSocialError, OSError)

log = logging.getLogger("jasocial_ui")


def source(site: Site) -> Source:
    return _public_routes(site.gateway) if site.gateway else runs(site)


@st.cache_resource(show_spinner=False)
def _public_routes(url: str) -> PublicRoutes:
    return PublicRoutes(url)


@st.cache_resource(show_spinner=False, hash_funcs={Site: Site.model_dump_json})
def runs(site: Site) -> Runs:
    return Runs(site.runs, reveal=site.reveal)


@st.cache_resource(ttl=FRESH_SECONDS, max_entries=16, show_spinner=False)
def board(_from: Source, season: str | None) -> Board | None:
    """None if it can't be had."""
    try:
        return _from.board(season)
    except TROUBLE as error:
        log.warning("%s", error)
        return None


def watch(source: Source, season: str | None, shown: Board | None) -> None:
    """Redraw only when something changed, so a reader is not disturbed."""
    st.session_state["watched"] = False
    _look(source, season, shown)


@st.fragment(run_every=WATCH_SECONDS)
def _look(source: Source, season: str | None, shown: Board | None) -> None:
    # Its first run is part of the drawing, and redrawing from there could loop.
    if st.session_state["watched"] and board(source, season) != shown:
        st.rerun()
    st.session_state["watched"] = True
