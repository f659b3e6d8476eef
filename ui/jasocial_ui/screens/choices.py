"""Choices that live in the URL. Streamlit reads Markdown in labels, so only our words go there."""

from collections import Counter
from collections.abc import Callable, Collection, Mapping
from functools import partial
from typing import Any

import streamlit as st

from jasocial_ui.screens import address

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
    resets: Collection[str] = (),
    swaps: str = "",
) -> str:
    """A choice that lives in the URL under `name`, so a link in either language restores it.

    Choosing what the choice `swaps` holds gives that one this one's value.
    """
    known = [value for value in address.asked(name) if value in options]
    value = known[-1] if known else default or next(iter(options))

    def chosen(new: str) -> None:
        swapped = {swaps: [value]} if address.asked(swaps) == [new] else {}
        address.go({name: [new], **swapped}, resets=resets)

    widget(label, list(options), format_func=options.get, **bind(f"{name}-{label}", value, chosen))
    return value


def choose_many(
    label: str, name: str, options: Mapping[str, str], *, default: list[str], most: int
) -> list[str]:
    asked = address.asked(name)
    known = [value for value in dict.fromkeys(asked) if value in options][:most]
    # An empty list would drop the parameter, and bring the default back.
    values = known or ([] if asked == [""] else default)
    address.pin(name, values or [""])
    st.multiselect(
        label,
        list(options),
        format_func=options.__getitem__,
        max_selections=most,
        select_all=False,
        placeholder="",
        wrap=True,
        **bind(f"{name}-{label}", values, lambda new: address.go({name: new or [""]})),
    )
    return values


def is_unknown(name: str, options: Collection[str]) -> bool:
    """Whether the URL asks for what is not there. Showing another silently would mislead."""
    return not set(address.asked(name)) <= {"", *options}


def bind(name: str, value: str | list[str], chosen: Callable[[Any], None]) -> dict[str, Any]:
    """The arguments with which a widget shows `value`, and calls `chosen` with a visitor's choice.

    A browser sends back what its widgets hold, and just after Back that is the view it has left.
    So a value that the visitor did not choose goes into a new widget, and an old widget that still
    holds what it was drawn with has chosen nothing.
    """
    renewals: Counter[str] = st.session_state.setdefault("renewals", Counter())
    if st.session_state.get(f"{name}-{renewals[name]}") != value:
        renewals[name] += 1
    key = f"{name}-{renewals[name]}"
    st.session_state[key] = value

    def changed() -> None:
        if (held := st.session_state.get(key, value)) != value:
            chosen(held)

    return {"key": key, "on_change": changed}
