"""The names that an operator gives to keys and seasons."""

from jasocial.errors import JaSocialError

# The most that a route takes for a season.
MAX_NAME_CHARACTERS = 64


def checked_name(name: str) -> str:
    name = " ".join(name.split())
    if not 0 < len(name) <= MAX_NAME_CHARACTERS or not name.isprintable():
        raise JaSocialError(
            f"a name takes 1 to {MAX_NAME_CHARACTERS} printable characters, not {name[:80]!r}"
        )
    return name
