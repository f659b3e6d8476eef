"""Write out a mail that came as JSON."""

import json
import re
from collections.abc import Iterator

from jasocial.mail.aside import Aside
from jasocial.mail.characters import visible_text

START = re.compile(r'^(?:```\w{0,10}\n)?(?P<value>(?:\[\s{0,9})?\{\s{0,9}"|\A")', re.MULTILINE)
# The keys of each part, in the order of a mail.
PARTS = {
    "subject": "subject|title|件名|タイトル",
    "addressee": "to|recipient|addressee|salutation|宛先|宛名",
    "greeting": "greeting|opening|挨拶",
    "body": "body|content|text|message|e?-?mail|answer|response|output|本文|内容|メール|メール本文",
    "closing": "closing|結び",
    "signature": "signature|署名",
}
KEY = re.compile(
    "(?:e?mail_?)?(?:" + "|".join(f"(?P<{part}>{keys})" for part, keys in PARTS.items()) + ")",
    re.IGNORECASE,
)
LABELS = {"subject": "件名：", "addressee": "宛先："}
# Objects are kept as tuples of pairs, so that a repeated key loses nothing.
DECODER = json.JSONDecoder(strict=False, object_pairs_hook=tuple, parse_int=str, parse_float=str)


def from_json(text: str, aside: Aside) -> str:
    """The mail as plain text if the output holds it as JSON, or else the output unchanged."""
    start = START.search(text)
    if not start:
        return text
    try:
        value, end = DECODER.raw_decode(text, start.start("value"))
        fields = list(_fields("body", value))
    except (ValueError, RecursionError):
        return text
    after = text[end:].strip().removeprefix("```")
    parts: dict[str, str] = {}
    rest: list[str] = []
    for key, content in fields:
        known = KEY.fullmatch(key)
        if known and known.lastgroup and known.lastgroup not in parts:
            parts[known.lastgroup] = content
        else:
            rest.append(f"{key}: {content}")
    if "body" not in parts or (isinstance(value, str) and after):
        return text
    aside.add("preamble", text[: start.start()])
    aside.add("header", visible_text("\n".join(rest)))
    aside.add("notes", after)
    written = (LABELS.get(part, "") + parts[part] for part in PARTS if parts.get(part))
    return visible_text("\n\n".join(written))


def _fields(key: str, value: object) -> Iterator[tuple[str, str]]:
    if isinstance(value, tuple):
        if not KEY.fullmatch(key):
            yield key, ""
        for inner_key, inner in value:
            yield from _fields(inner_key, inner)
    elif isinstance(value, list) and all(isinstance(item, str) for item in value):
        yield key, "\n".join(value)
    elif isinstance(value, list):
        for at, item in enumerate(value):
            yield from _fields("body" if at else key, item)
    else:
        yield key, "" if value is None else str(value)
