"""The columns that a rater fills in, as people type them."""

import re
import unicodedata
from collections.abc import Mapping
from typing import Annotated

from pydantic import AfterValidator, BeforeValidator, Field, FiniteFloat

from jasocial.files.headers import folded
from jasocial.files.rows import validated
from jasocial.files.source import BadRow, Fields, mended
from jasocial.opinions.opinion import RaterKind, plain_name
from jasocial.record import Record

# Not among the headers of every file: there, two columns called コメント are no fault.
JAPANESE = {
    "rating": "評価",
    "sendable": "送信可否",
    "comment": "コメント",
    "rater": "評価者",
    "rater_kind": "評価者種別",
}
FIELDS = {folded(name): field for field, ja in JAPANESE.items() for name in (field, ja)}
YES, NO = "はい", "いいえ"
ANSWERS = dict.fromkeys((YES, "可", "○", "〇", "◯", "yes", "y", "true", "1", "1.0"), True) | (
    dict.fromkeys((NO, "不可", "否", "×", "✕", "no", "n", "false", "0", "0.0"), False)
)


def _narrow(value: object) -> str:
    return unicodedata.normalize("NFKC", str(value)).strip().casefold()


def _number(value: object) -> float:
    if not re.fullmatch(r"[+-]?\d+(\.\d+)?", _narrow(value)):
        raise ValueError(f'"{value!s:.20}" is not a number such as 4 or 3.5')
    return float(_narrow(value))


def _yes_or_no(value: object) -> bool:
    if _narrow(value) not in ANSWERS:
        raise ValueError(f'"{value!s:.20}" is neither yes ({YES}) nor no ({NO})')
    return ANSWERS[_narrow(value)]


class Rating(Record):
    """A row's rating, on any scale where more is better."""

    rating: Annotated[FiniteFloat, BeforeValidator(_number)]
    sendable: Annotated[bool | None, BeforeValidator(_yes_or_no)] = None
    comment: str = Field(default="", coerce_numbers_to_str=True)
    rater: Annotated[str, Field(coerce_numbers_to_str=True), AfterValidator(plain_name)] = ""
    rater_kind: Annotated[RaterKind, BeforeValidator(_narrow)] = "person"


def field_of(header: str) -> str | None:
    """A number after the name, which a repeated header also gets, does not hide the column."""
    return FIELDS.get(folded(header).rstrip("0123456789"))


def rating_in(place: str, columns: Mapping[str, object]) -> Rating | BadRow | None:
    """None for a row that nobody has rated yet."""
    values: dict[str, object] = {}
    for header, cell in columns.items():
        if (field := field_of(header)) and cell is not None and str(cell).strip():
            if field in values:
                return BadRow(place, f"two columns hold a {field}: give each rater their own rows")
            values[field] = mended(cell)
    if values.keys() <= {"rater", "rater_kind"}:
        return None
    return validated(Rating, Fields(place, values))
