"""What every page draws with."""

from collections.abc import Iterable
from dataclasses import dataclass
from urllib.parse import urlencode

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from jasocial_ui.board import Board, Model
from jasocial_ui.render import render
from jasocial_ui.screens.choices import choose, pin
from jasocial_ui.tables import Row, to_csv
from jasocial_ui.words import Language


def show(template: str, language: Language, /, **values: object) -> None:
    st.html(f'<div class="jasocial" lang="{language}">{render(template, language, **values)}</div>')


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
