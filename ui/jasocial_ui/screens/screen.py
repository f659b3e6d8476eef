"""What every page draws with. Streamlit reads Markdown in labels, so only our words go there."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from functools import partial
from typing import Any
from urllib.parse import urlencode

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from jasocial_ui.board import Board, Model
from jasocial_ui.render import render
from jasocial_ui.tables import Row, to_csv
from jasocial_ui.words import Language

# The value of a filter that lets everything through.
ANY = "all"

switch = partial(st.pills, required=True, label_visibility="collapsed", wrap=True)


def show(template: str, language: Language, /, **values: object) -> None:
    st.html(f'<div class="jasocial" lang="{language}">{render(template, language, **values)}</div>')


def choose(
    widget: Callable[..., Any],
    label: str,
    name: str,
    options: Mapping[str, str],
    default: str = "",
    *,
    resets: Iterable[str] = (),
) -> str:
    """A choice that lives in the URL under `name`, so a link in either language restores it."""
    value = st.query_params.get(name, "")
    if value not in options:
        value = default or next(iter(options))
    _bound(widget, label, name, options, value, resets)
    return value


def pin(name: str, value: str) -> None:
    """Put a default into the URL, so that a link keeps showing it when the default changes."""
    if st.query_params.get(name) != value:
        st.query_params[name] = value


def choose_many(
    label: str, name: str, options: Mapping[str, str], *, default: list[str], most: int
) -> list[str]:
    asked = st.query_params.get_all(name)
    known = [value for value in dict.fromkeys(asked) if value in options][:most]
    values = known or ([] if asked == [""] else default)
    widget = partial(
        st.multiselect, max_selections=most, select_all=False, placeholder="", wrap=True
    )
    _bound(widget, label, name, options, values, ())
    return values


def _bound(
    widget: Callable[..., Any],
    label: str,
    name: str,
    options: Mapping[str, str],
    value: str | list[str],
    resets: Iterable[str],
) -> None:
    key = f"{name}-{label}"

    def to_url() -> None:
        # An empty list would drop the parameter, and bring the default back.
        st.query_params[name] = st.session_state[key] or ""
        for dependent in resets:
            st.query_params.pop(dependent, None)

    st.session_state[key] = value
    widget(label, list(options), format_func=options.get, key=key, on_change=to_url)


@dataclass(frozen=True)
class Screen:
    """One drawing of a page."""

    language: Language
    board: Board
    controls: DeltaGenerator
    """The row of pickers above the page."""

    @property
    def names(self) -> dict[str, str]:
        return {alias: model.name for alias, model in self.board.models.items()}

    def show(self, template: str, /, **values: object) -> None:
        show(template, self.language, link=self._link, **values)

    def notice(self, phrase: str, **values: object) -> None:
        self.show("notice", text=self.language.say(phrase, **values))

    def note(self, phrase: str, **values: object) -> None:
        self.show("note", text=self.language.say(phrase, **values))

    def pick_model(self, name: str, *, other_than: str = "") -> Model:
        options = {alias: shown for alias, shown in self.names.items() if alias != other_than}
        with self.controls:
            alias = choose(st.selectbox, self.language.say(name), name, options, resets=["sheet"])
        pin(name, alias)
        return self.board.models[alias]

    def download(self, name: str, rows: Iterable[Row]) -> None:
        st.download_button(
            self.language.say("download"),
            to_csv(rows),
            file_name=f"jasocial-{name}.csv",
            mime="text/csv",
            key=f"download-{name}",
            on_click="ignore",
        )

    def _link(self, model: Model) -> str:
        view = {"lang": self.language, "season": self.board.season, "model": model.entry.alias}
        return f"?{urlencode({'page': 'a_model', **view})}"
