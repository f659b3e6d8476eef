"""The address bar, which holds the view. One choice makes one entry in the browser's history.

Streamlit adds an entry for every write to `st.query_params`. So only a visitor's choice is written
there, all at once, and a default goes into the current entry by a script.
"""

import json
from collections.abc import Iterable, Mapping
from urllib.parse import urlencode

import streamlit as st

View = dict[str, list[str]]


def asked(name: str) -> list[str]:
    """What the address says, with the defaults that were pinned into it."""
    return _view().get(name, [])


def pin(name: str, values: list[str]) -> None:
    """Keep what is shown, so that a link goes on showing it when the default changes."""
    _pins()[name] = values


def go(changes: Mapping[str, list[str]], *, resets: Iterable[str] = ()) -> None:
    """For a widget's callback. What was shown replaces whatever a stale link had asked for."""
    view = _written() | _pins() | dict(changes)
    st.query_params.from_dict({name: view[name] for name in view if name not in resets})


def link(**view: object) -> str:
    return f"?{urlencode(view)}"


def publish() -> None:
    """Put the pinned defaults into the address. URL-encoded text can't end a script."""
    if _pins().keys() - _written().keys():
        address = json.dumps(f"?{urlencode(_view(), doseq=True)}")
        run_script(f"history.replaceState(null, '', {address})")


def run_script(script: str) -> None:
    st.html(f"<script>{script}</script>", unsafe_allow_javascript=True)


def _written() -> View:
    return {name: st.query_params.get_all(name) for name in st.query_params}


def _view() -> View:
    return _pins() | _written()


def _pins() -> View:
    """They belong to one address, and are forgotten with it."""
    if st.session_state.get("pinned_for") != _written():
        st.session_state.update(pinned_for=_written(), pins={})
    pins: View = st.session_state["pins"]
    return pins
