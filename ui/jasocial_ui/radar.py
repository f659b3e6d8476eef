"""Radar charts that overlay models; bars where there are too few spokes for a shape."""

import math
from collections.abc import Iterable, Sequence
from html import escape
from typing import Any

from jasocial.grading.grade import Grade
from jasocial.grading.intervals import Estimate, Tally
from jasocial.tags import Layer, Tag
from jasocial_ui.board import Model
from jasocial_ui.words import Language

CHARTS = ("by_family", "by_role_pair", "by_purpose", "by_layer")
# Few enough to read at a glance.
FIRST_OVERLAID = 3
FEWEST_SPOKES = 3
# A zoomed chart's centre is a round number, a little under its lowest value.
ZOOM_STEP, ZOOM_MARGIN = 0.05, 0.02
# No tool bar: it links to plotly's site, and its zoom would not be marked as one.
CONFIG = {"displayModeBar": False, "responsive": True}
GRID, CLEAR, QUIET = "#d5dae1", "rgba(0,0,0,0)", "#5b6675"
LAYOUT = {
    "template": {"layout": {}},
    "font": {"family": "Source Sans, system-ui, sans-serif", "size": 12, "color": "#1c2430"},
    "paper_bgcolor": CLEAR,
    "showlegend": False,
    "dragmode": False,
}

Figure = dict[str, Any]


def axes(grade: Grade, chart: str) -> dict[Tag, Estimate]:
    """A model's value on each spoke. On every chart, more is better."""
    if chart == "by_family":
        return {family: _free_of(found) for family, found in grade.by_family.items()}
    if chart == "by_layer":
        return {Layer(layer): value for layer, value in grade.by_layer.items()}
    return dict(getattr(grade, chart))


def _free_of(found: Tally) -> Estimate:
    return Estimate(mean=1 - found.share, low=1 - found.high, high=1 - found.low, mails=found.mails)


def charts(models: Sequence[Model]) -> dict[str, list[Model]]:
    """Each chart that any of the models has figures for, with those models."""
    held = {chart: [model for model in models if axes(model.entry, chart)] for chart in CHARTS}
    return {chart: having for chart, having in held.items() if having}


def centre(models: Iterable[Model], chart: str) -> float:
    """Where a zoomed chart starts. Bars always start at 0, since their length is what is read."""
    values = [axes(model.entry, chart).values() for model in models]
    if len(values[0]) < FEWEST_SPOKES:
        return 0.0
    lowest = min(value.mean for spokes in values for value in spokes)
    return max(0.0, round(math.floor((lowest - ZOOM_MARGIN) / ZOOM_STEP) * ZOOM_STEP, 2))


def figure(models: Sequence[Model], chart: str, language: Language, start: float = 0) -> Figure:
    """A plotly figure. Its legend is beside it, where a long name can wrap."""
    spokes = len(axes(models[0].entry, chart))
    if spokes < FEWEST_SPOKES:
        return {"data": [_bars(m, chart, language) for m in models], "layout": _bar_layout()}
    return {"data": [_ring(m, chart, language) for m in models], "layout": _web(spokes, start)}


def _web(spokes: int, start: float) -> Figure:
    # Where the scale's numbers meet no label.
    between_spokes = 90 - 180 / spokes
    return LAYOUT | {
        "height": 310,
        "margin": {"l": 76, "r": 76, "t": 44, "b": 44},
        "polar": {
            "bgcolor": "#fff",
            "radialaxis": {
                "range": [start, 1],
                "nticks": 5,
                "tickfont": {"size": 10, "color": QUIET},
                "angle": between_spokes,
                "tickangle": between_spokes,
                "ticks": "",
                "showline": False,
                "gridcolor": GRID,
            },
            "angularaxis": {
                "direction": "clockwise",
                # Unseen ticks keep the labels clear of markers on the rim.
                "ticks": "outside",
                "ticklen": 5,
                "tickcolor": CLEAR,
                "gridcolor": GRID,
                "linecolor": GRID,
                "layer": "below traces",
            },
        },
    }


def _bar_layout() -> Figure:
    return LAYOUT | {
        "height": 260,
        "margin": {"l": 48, "r": 24, "t": 24, "b": 48},
        "xaxis": {"fixedrange": True},
        "yaxis": {"range": [0, 1], "gridcolor": GRID, "fixedrange": True},
        "bargroupgap": 0.1,
    }


def _ring(model: Model, chart: str, language: Language) -> Figure:
    spokes = list(axes(model.entry, chart).items())
    closed, look = [*spokes, spokes[0]], model.look
    return _trace(model, closed, language) | {
        # For a report, whose script zooms to the models that are chosen.
        "meta": centre([model], chart),
        "type": "scatterpolar",
        "mode": "lines+markers",
        "r": [value.mean for _, value in closed],
        "theta": [_label(tag, language) for tag, _ in closed],
        "line": {"color": look.colour, "dash": look.dash, "width": 2},
        "marker": {"color": look.colour, "symbol": look.marker, "size": 8},
    }


def _bars(model: Model, chart: str, language: Language) -> Figure:
    spokes = list(axes(model.entry, chart).items())
    return _trace(model, spokes, language) | {
        "type": "bar",
        "x": [_label(tag, language) for tag, _ in spokes],
        "y": [value.mean for _, value in spokes],
        "text": [f"{model.look.glyph}<br>{value.mean:.2f}" for _, value in spokes],
        "marker": {"color": model.look.colour},
    }


def _trace(model: Model, spokes: list[tuple[Tag, Estimate]], language: Language) -> Figure:
    # Plotly reads tags in hover text.
    name = escape(model.name, quote=False)
    return {
        "name": model.entry.alias,
        "cliponaxis": False,
        "hoverinfo": "text",
        "hovertext": [
            f"{name}<br>{language.tag(tag)}: {v.mean:.3f} ({v.low:.3f}–{v.high:.3f})"
            for tag, v in spokes
        ],
    }


def _label(tag: Tag, language: Language) -> str:
    """Of a role pair only the reader, who tells it from the others: nine whole ones collide."""
    name, other = (
        each.tag(tag).split("→")[-1].strip().capitalize() for each in (language, language.other)
    )
    return f'{name}<br><span style="font-size:10px;color:{QUIET}">{other}</span>'
