"""A caller's arguments to the judge, checked so that a wrong one is named in one sentence."""

from collections.abc import Sequence
from types import UnionType

from pydantic import TypeAdapter, ValidationError

from jasocial.bank.listed import Listed
from jasocial.bank.scenario import MAX_SITUATION_CHARACTERS
from jasocial.errors import SHOWN_CHARACTERS, JaSocialError, describe
from jasocial.layers.function import AnyTag
from jasocial.mail.characters import visible_text
from jasocial.situation.reading import Situation, read_situation

LISTED: TypeAdapter[Listed] = TypeAdapter(Listed)


def require(field: str, value: object, kind: type | UnionType, described: str) -> None:
    if not isinstance(value, kind):
        raise JaSocialError(f"{field} must be {described}, not {type(value).__name__}")


def as_text(field: str, value: str | None) -> str:
    require(field, value, str | None, "text or None")
    return value or ""


def as_listed(field: str, entries: Sequence[str] | None) -> Sequence[str]:
    try:
        return () if entries is None else LISTED.validate_python(entries)
    except ValidationError as error:
        raise JaSocialError(f"{field}: {describe(error)}") from None


def as_tag(tags: type[AnyTag], field: str, value: str) -> AnyTag:
    try:
        return tags(value)
    except ValueError:
        shown = str(value)[:SHOWN_CHARACTERS]
        raise JaSocialError(f'{field} "{shown}" is not one of {", ".join(tags)}') from None


def as_situation(text: str) -> Situation | None:
    if not text or text.isspace():
        return None
    if len(text) > MAX_SITUATION_CHARACTERS:
        raise JaSocialError(
            f"the situation has {len(text):,} characters; the limit is {MAX_SITUATION_CHARACTERS:,}"
        )
    return read_situation(visible_text(text))
