"""The pages that show grades."""

import streamlit as st

from jasocial_ui import radar, tables
from jasocial_ui.board import Model
from jasocial_ui.palette import MOST_OVERLAID
from jasocial_ui.screens import address, live
from jasocial_ui.screens.choices import choose, choose_many, switch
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
    if charts := radar.charts(models):
        scales = {scale: language.say(f"scale_{scale}") for scale in ("whole", "zoomed")}
        zoomed = choose(switch, language.say("scale"), "scale", scales) == "zoomed"
        with st.container(key="radars"):
            for chart, having in charts.items():
                _chart(screen, chart, having, radar.centre(having, chart) if zoomed else 0)
        screen.note("radar_note")
        screen.show("weak_spots", models=models)
        screen.download("radar", tables.radar(models, language))
    else:
        screen.notice("withheld")


def _chart(screen: Screen, chart: str, models: list[Model], start: float) -> None:
    language = screen.language
    with st.container(gap=None):
        screen.show("chart_title", chart=chart, start=start, entry=models[0].entry)
        figure = radar.figure(models, chart, language, start)
        st.plotly_chart(figure, theme=None, config=radar.CONFIG, key=chart, alt=language.say(chart))


def a_model(screen: Screen) -> None:
    model = screen.pick_model("model")
    screen.show("standing", model=model)
    for part, table in tables.of_a_model(model.entry).items():
        screen.show(part, model=model)
        screen.download(f"{model.entry.alias}-{part}", table(model.entry, screen.language))


def two_models(screen: Screen) -> None:
    models = screen.board.models
    if len(models) < 2:
        screen.notice("needs_two")
        return
    unasked = [alias for alias in models if alias not in address.asked("second")]
    first = screen.pick_model("first", next(iter(unasked), ""), swaps="second")
    rival = next(alias for alias in models if alias != first.entry.alias)
    second = screen.pick_model("second", rival, swaps="first")
    if first is second:
        screen.notice("same_model")
        return
    source = live.source(screen.site)
    comparison = source.compare(screen.season, first.entry.alias, second.entry.alias)
    screen.show("comparison", comparison=comparison, first=first, second=second)
    screen.download("comparison", tables.differences(comparison, first, second, screen.language))
