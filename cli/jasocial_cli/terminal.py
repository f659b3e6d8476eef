"""Writing to the terminal, where users' text must stay text."""

import json
import re
from collections.abc import Mapping

from rich.console import Console
from rich.text import Text

# What a terminal would obey: control characters but for tab and newline, line separators, and
# the marks that reorder text.
CONTROLS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")

out = Console(markup=False, emoji=False, highlight=False)
err = Console(markup=False, emoji=False, highlight=False, stderr=True)


def escaped(text: str) -> str:
    """Spell out control characters as JSON does, so a line of JSON keeps its meaning."""
    return CONTROLS.sub(lambda control: f"\\u{ord(control[0]):04x}", text)


def json_line(fields: Mapping[str, object]) -> str:
    return escaped(json.dumps(fields, ensure_ascii=False)) + "\n"


def literal(text: str, style: str = "") -> Text:
    """Users' text, ready for any rich table or panel: neither markup nor escape codes act."""
    return Text(escaped(text), style)


def say(message: str) -> None:
    """A remark on standard error. It is not wrapped, so a command in it can be copied."""
    err.print(literal(message), soft_wrap=True)


def complain(message: str) -> None:
    err.print(Text.assemble(("error: ", "bold red"), literal(message)), soft_wrap=True)
