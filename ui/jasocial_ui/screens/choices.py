"""Choices that live in the URL. Streamlit reads Markdown in labels, so only our words go there."""

from collections.abc import Callable, Iterable, Mapping
from functools import partial
from typing import Any

import streamlit as st

# The value of a filter that lets everything through.
ANY = "all"

switch = partial(st.pills, required=True, label_visibility="collapsed", wrap=True)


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
