"""What surrounds every page: language, tabs and season."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import streamlit as st

from jasocial_ui.board import Board
from jasocial_ui.listing import called
from jasocial_ui.screens import address, grades, live, mails, review, trial
from jasocial_ui.screens.choices import choose, is_unknown, switch
from jasocial_ui.screens.live import TROUBLE, log
from jasocial_ui.screens.screen import Screen, show
from jasocial_ui.server import Site
from jasocial_ui.words import Language

TEMPLATES = Path(__file__).parents[1] / "templates"
LANGUAGES = {language.value: language.say("language") for language in Language}


class Page(NamedTuple):
    """A tab. Its name in `PAGES` is its address, and the phrase of its title."""

    draw: Callable[[Screen], None]
    names: tuple[str, ...] = ()
    """The URL's parameters that name a model."""
    of_grades: bool = True
    """Whether it is drawn for a season, and only once that has a grade."""
    local: bool = False
    """Whether it needs run folders."""


PAGES = {
    "leaderboard": Page(grades.leaderboard),
    "radar": Page(grades.radars, ("models",)),
    "a_model": Page(grades.a_model, ("model",)),
    "two_models": Page(grades.two_models, ("first", "second")),
    "try": Page(trial.draw, of_grades=False),
    "mails": Page(mails.draw, ("model",), local=True),
    "review": Page(review.draw, local=True),
    "guide": Page(lambda screen: screen.show("guide"), of_grades=False),
}


def draw(site: Site) -> None:
    st.set_page_config(page_title="JaSocial", layout="wide")
    for sheet in ("style.css", "streamlit.css"):
        st.html(TEMPLATES / sheet)
    address.run_script((TEMPLATES / "streamlit.js").read_text("utf-8"))
    top = st.container(horizontal=True, wrap=False)
    brand = top.container()
    with top:
        spoken = "ja" if (st.context.locale or "").startswith("ja") else "en"
        language = Language(choose(switch, "Language / 言語", "lang", LANGUAGES, spoken))
    with brand:
        show("brand", language)
    with st.container(key="tabs"):
        tabs = {
            name: language.say(name) for name, p in PAGES.items() if not (p.local and site.gateway)
        }
        page = PAGES[choose(switch, language.say("page"), "page", tabs)]
    screen = Screen(site, language, Board(), st.container(key="controls", horizontal=True))
    if page.of_grades:
        _results(screen, page)
    else:
        page.draw(screen)
    address.publish()


def _results(screen: Screen, page: Page) -> None:
    source = live.source(screen.site)
    if board := live.board(source, _asked_season()):
        try:
            _season(replace(screen, board=board), page)
        except TROUBLE as error:
            log.warning("%s", error)
            board = None
    if board is None:
        screen.notice("unreachable" if screen.site.gateway else "unreadable")
    live.watch(source, _asked_season(), board)


def _asked_season() -> str | None:
    return next(reversed(address.asked("season")), None)


def _season(screen: Screen, page: Page) -> None:
    board, asked = screen.board, _asked_season()
    gone = bool(asked and not called(board.seasons, asked))
    # One slot whether or not it is filled, so that a notice does not rebuild what is below it.
    with st.container():
        if gone or any(is_unknown(name, board.models) for name in page.names):
            screen.notice("gone")
        if board.newer:
            screen.show(
                "newer", season=board.newer, to=screen.link("leaderboard", season=board.newer.id)
            )
        if board.damaged:
            screen.notice("damaged", count=board.damaged)
        if board.ungraded:
            screen.note("ungraded", count=board.ungraded)
    if board.season:
        with screen.controls:
            _pick_season(screen)
    if board.models:
        page.draw(screen)
    else:
        screen.show("empty", season=board.season, local=not screen.site.gateway)
    if board.season:
        screen.show("provenance", season=board.season)
    if board.models and not (screen.site.gateway or screen.site.reveal):
        screen.note("reveal_hint")


def _pick_season(screen: Screen) -> None:
    language = screen.language
    picks = ["sheet", *(name for page in PAGES.values() for name in page.names)]
    titles = {season.id: season.title(language) for season in screen.board.seasons}
    choose(st.selectbox, language.say("season"), "season", titles, screen.season, resets=picks)
    # An empty default gives way to whichever season gets the first grade.
    if screen.board.models:
        address.pin("season", [screen.season])
