"""Models' names as they fit into a picker."""

from collections.abc import Mapping
from itertools import groupby
from os.path import commonprefix

# What a picker shows whole on a phone.
LONGEST = 32
# How much is kept of a longer name: of its start, and around each place where another departs.
START, BEFORE, AFTER = 10, 4, 6


def short_names(names: Mapping[str, str]) -> dict[str, str]:
    """A picker cuts a long name's end, where names often differ. So cut what they share."""
    return {alias: _short(name, set(names.values()) - {name}) for alias, name in names.items()}


def _short(name: str, others: set[str]) -> str:
    if len(name) <= LONGEST:
        return name
    forks = {0, *(len(commonprefix([name, other])) for other in others)}  # noqa: RUF071
    near = {place for fork in forks for place in range(fork - BEFORE, fork + AFTER)}
    kept = {*range(START), *near, *range(max(forks), len(name))}
    return "".join(
        "".join(name[place] for place in stretch) if keep else "…"
        for keep, stretch in groupby(range(len(name)), key=kept.__contains__)
    )
