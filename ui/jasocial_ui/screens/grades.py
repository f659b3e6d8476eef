"""The pages that show grades."""

import streamlit as st

from jasocial_ui import radar, tables
from jasocial_ui.board import Source
from jasocial_ui.palette import MOST_OVERLAID
from jasocial_ui.screens.choices import choose_many
from jasocial_ui.screens.screen import Screen


def leaderboard(screen: Screen) -> None:
    models = screen.board.models.values()
    screen.show("leaderboard", models=models)
    screen.download("leaderboard", tables.leaderboard(models, screen.language))


def radars(screen: Screen) -> None:
    language, board = screen.language, screen.board
    with screen.controls:
        aliases = choose_many(
            language.say("overlay", most=MOST_OVERLAID),
            "models",
            screen.names,
            default=list(board.models)[: radar.FIRST_OVERLAID],
            most=MOST_OVERLAID,
        )
    models = [model for alias, model in board.models.items() if alias in aliases]
    if not models:
        screen.notice("choose_models")
        return
    screen.show("ranking", models=models)
    with st.container(key="radars"):
        for chart in radar.CHARTS:
            with st.container(gap=None):
                screen.show("heading", text=language.say(chart))
                figure = radar.figure(models, chart, language)
                st.plotly_chart(
                    figure, theme=None, config=radar.CONFIG, key=chart, alt=language.say(chart)
                )
    screen.note("radar_note")
    screen.download("radar", tables.radar(models, language))


def a_model(screen: Screen) -> None:
    model = screen.pick_model("model")
    for part, table in (
        ("risks", tables.risks),
        ("heat_map", tables.heat_map),
        ("rates", tables.rates),
    ):
        screen.show(part, model=model)
        screen.download(f"{model.entry.alias}-{part}", table(model.entry, screen.language))


def two_models(screen: Screen, source: Source) -> None:
    if len(screen.board.models) < 2:
        screen.notice("needs_two")
        return
    first = screen.pick_model("first")
    second = screen.pick_model("second", other_than=first.entry.alias)
    comparison = source.compare(first.entry.season, first.entry.alias, second.entry.alias)
    screen.show("comparison", comparison=comparison, first=first, second=second)
    screen.download("comparison", tables.differences(comparison, first, second, screen.language))
