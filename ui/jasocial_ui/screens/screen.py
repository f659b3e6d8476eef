"""What every page draws with."""

from collections.abc import Iterable
from dataclasses import dataclass

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from jasocial.grading.rmap import Risk
from jasocial_ui.board import Board, Model
from jasocial_ui.labels import short_names
from jasocial_ui.render import render
from jasocial_ui.screens import address
from jasocial_ui.screens.choices import choose
from jasocial_ui.server import Site
from jasocial_ui.tables import Row, file_name, to_csv
from jasocial_ui.words import Language


def show(template: str, language: Language, /, **values: object) -> None:
    st.html(f'<div class="jasocial" lang="{language}">{render(template, language, **values)}</div>')


@dataclass(frozen=True)
class Screen:
    """One drawing of a page."""

    site: Site
    language: Language
    board: Board
    controls: DeltaGenerator
    """The row of pickers above the page."""

    @property
    def season(self) -> str:
        return self.board.season.id if self.board.season else ""

    @property
    def names(self) -> dict[str, str]:
        """For a picker."""
        return short_names({alias: model.name for alias, model in self.board.models.items()})

    def show(self, template: str, /, **values: object) -> None:
        to_mails = None if self.site.gateway else self._to_mails
        show(template, self.language, link=self._to_model, mails_link=to_mails, **values)

    def notice(self, phrase: str, **values: object) -> None:
        self.show("notice", text=self.language.say(phrase, **values))

    def note(self, phrase: str, **values: object) -> None:
        self.show("note", text=self.language.say(phrase, **values))

    def pick_model(self, name: str, default: str = "", *, swaps: str = "") -> Model:
        label = self.language.say(name)
        with self.controls:
            alias = choose(
                st.selectbox, label, name, self.names, default, resets=["sheet"], swaps=swaps
            )
        address.pin(name, [alias])
        return self.board.models[alias]

    def download(self, name: str, rows: Iterable[Row]) -> None:
        st.download_button(
            self.language.say("download"),
            to_csv(rows),
            file_name=file_name(name, self.season),
            mime="text/csv",
            key=f"download-{name}",
            on_click="ignore",
        )

    def link(self, page: str, **view: object) -> str:
        return address.link(**{"page": page, "lang": self.language, "season": self.season, **view})

    def _to_model(self, model: Model) -> str:
        return self.link("a_model", model=model.entry.alias)

    def _to_mails(self, model: Model, risk: Risk) -> str:
        return self.link("mails", model=model.entry.alias, kind=risk.kind, severity=risk.severity)
