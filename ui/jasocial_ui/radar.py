"""Radar charts that overlay models, on one fixed scale."""

from collections.abc import Sequence
from html import escape
from typing import Any, NamedTuple

from jasocial.grading.grade import Grade
from jasocial.grading.intervals import Estimate
from jasocial.scoring.verdict import Layers
from jasocial_ui.board import Model
from jasocial_ui.words import Language

CHARTS = ("by_layer", "by_role_pair", "by_purpose")
# Few enough to read at a glance.
FIRST_OVERLAID = 3
# No tool bar: it links to plotly's site, and zooming would undo the fixed scale.
CONFIG = {"displayModeBar": False, "responsive": True}
GRID, CLEAR = "#d5dae1", "rgba(0,0,0,0)"


class Axis(NamedTuple):
    """One spoke: its name in the reader's language and in the other, and a model's value."""

    name: str
    other_name: str
    value: Estimate


def axes(grade: Grade, chart: str, language: Language) -> list[Axis]:
    other = language.other
    return {
        "by_layer": [
            Axis(language.say(layer), other.say(layer), grade.by_layer[layer])
            for layer in Layers.model_fields
        ],
        "by_role_pair": [
            Axis(language.tag(p), other.tag(p), v) for p, v in grade.by_role_pair.items()
        ],
        "by_purpose": [Axis(language.tag(p), other.tag(p), v) for p, v in grade.by_purpose.items()],
    }[chart]


def figure(models: Sequence[Model], chart: str, language: Language) -> dict[str, Any]:
    """A plotly figure. Its legend is the table beside it, where a long name can wrap."""
    # Where the scale's numbers meet no label.
    between_spokes = 90 - 180 / len(axes(models[0].entry, chart, language))
    return {
        "data": [_trace(model, axes(model.entry, chart, language)) for model in models],
        "layout": {
            "template": {"layout": {}},
            "height": 350,
            "margin": {"l": 82, "r": 82, "t": 64, "b": 64},
            "font": {
                "family": "Source Sans, system-ui, sans-serif",
                "size": 13,
                "color": "#1c2430",
            },
            "paper_bgcolor": CLEAR,
            "showlegend": False,
            "dragmode": False,
            "polar": {
                "bgcolor": "#fff",
                "radialaxis": {
                    "range": [0, 1],
                    "tickvals": [0.25, 0.5, 0.75, 1],
                    "ticktext": ["", "0.5", "", "1"],
                    "tickfont": {"size": 10, "color": "#5b6675"},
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
        },
    }


def _trace(model: Model, spokes: list[Axis]) -> dict[str, Any]:
    closed = [*spokes, spokes[0]]
    look = model.look
    return {
        "type": "scatterpolar",
        "name": model.entry.alias,
        "mode": "lines+markers",
        "r": [axis.value.mean for axis in closed],
        "theta": [_label(axis) for axis in closed],
        "line": {"color": look.colour, "dash": look.dash, "width": 2},
        "marker": {"color": look.colour, "symbol": look.marker, "size": 8},
        "cliponaxis": False,
        "hoverinfo": "text",
        # Plotly reads tags in hover text.
        "hovertext": [
            f"{escape(model.name, quote=False)}<br>{name}: {v.mean:.3f} ({v.low:.3f}–{v.high:.3f})"
            for name, _, v in closed
        ],
    }


def _label(axis: Axis) -> str:
    name, other = (text.replace(" → ", " →<br>") for text in (axis.name, axis.other_name))
    return f'{name}<br><span style="font-size:11px;color:#5b6675">{other}</span>'
