"""What people call our fields, in either language."""

import re
import unicodedata
from collections.abc import Iterable

JAPANESE = {
    "id": ("番号",),
    "role_pair": ("役割関係", "役割ペア", "役割", "関係"),
    "purpose": ("目的", "用件"),
    "situation": ("社会場面", "場面", "状況"),
    "email": ("メール", "本文", "メール本文"),
    "must_say": ("必須事項",),
    "must_not_say": ("禁止事項",),
    "trap": ("落とし穴",),
    "in_group": ("内外関係",),
    "senders": ("送信者数",),
    "recipients": ("受信者数",),
    "prompt": ("プロンプト",),
    "answer": ("回答",),
    "truncated": ("打ち切り",),
}


def folded(name: str) -> str:
    return re.sub(r"[\s_-]", "", unicodedata.normalize("NFKC", name).casefold())


FIELDS = {folded(name): field for field, names in JAPANESE.items() for name in (field, *names)}


def field_named(header: str) -> str:
    """The field that a header means, whatever its case, width and spacing; else the header."""
    return FIELDS.get(folded(header), header)


def both_names(field: str) -> str:
    return f"{field} ({JAPANESE[field][0]})" if field in JAPANESE else field


def clash(headers: Iterable[str]) -> str | None:
    """Why these can't head one row, if two of them mean the same field."""
    first: dict[str, str] = {}
    for header in headers:
        if (field := field_named(header)) in first:
            return f'"{first[field]}" and "{header}" both mean {field}'
        if field in JAPANESE:
            first[field] = header
    return None
