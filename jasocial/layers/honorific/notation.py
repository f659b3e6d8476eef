"""Reads tables of patterns from TOML, and refuses a pattern that could never match."""

import re
import tomllib
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Annotated, Any, TypeVar

from pydantic import AfterValidator, BaseModel, ConfigDict, TypeAdapter, ValidationError

from jasocial.errors import JaSocialError, describe
from jasocial.layers.honorific import forms
from jasocial.morphology import lemmas_of, parts_of_speech, tokenize
from jasocial.titles import TITLES

Loaded = TypeVar("Loaded")
LISTS = Path(__file__).with_name("lists.toml")
REFERENCE = re.compile(r"\$([A-Z_]+)")


class Row(BaseModel):
    """Part of a table. A misspelt key is an error."""

    model_config = ConfigDict(frozen=True, extra="forbid", use_attribute_docstrings=True)


@cache
def _check_trait(trait: str) -> None:
    if trait.startswith("#"):
        if trait[1:] not in parts_of_speech():
            raise ValueError(f'"{trait}" is none of Sudachi\'s parts of speech')
    elif not trait.removeprefix("'"):
        raise ValueError("a slot has an empty choice")
    elif trait[0] != "'" and trait not in lemmas_of(trait):
        split = " ".join(token.lemma for token in tokenize(trait))
        meant = "|".join(sorted(lemmas_of(trait))) or split
        raise ValueError(f'"{trait}" is not a lemma, so it never matches: Sudachi has "{meant}"')


def checked(notation: str) -> str:
    """The pattern, once each of its words is known to be one that Sudachi can give."""
    slots = notation.split()
    if all(slot[0] == "!" or slot[-1] == "?" for slot in slots):
        raise ValueError(f'"{notation}" needs a word that must be there')
    for slot in slots:
        for trait in re.split("[|&]", slot.strip("!?()")):
            _check_trait(trait)
    return notation


Notation = Annotated[str, AfterValidator(checked)]


def _read(path: Path) -> dict[str, Any]:
    try:
        return tomllib.loads(path.read_text(encoding="utf-8"))
    except tomllib.TOMLDecodeError as error:
        raise JaSocialError(f"{path}: {error}") from error


def _expanded(value: Any, lists: Mapping[str, str], path: Path) -> Any:
    if isinstance(value, dict):
        return {key: _expanded(item, lists, path) for key, item in value.items()}
    if isinstance(value, list):
        return [_expanded(item, lists, path) for item in value]
    if not isinstance(value, str):
        return value
    try:
        return REFERENCE.sub(lambda name: lists[name[1]], value)
    except KeyError as error:
        raise JaSocialError(f"{path}: there is no list named ${error.args[0]}") from None


def _with_lists(known: Mapping[str, str], own: Mapping[str, str], path: Path) -> dict[str, str]:
    lists = dict(known)
    for name, text in own.items():
        lists[name] = _expanded(text, lists, path)
    return lists


@cache
def shared_lists() -> dict[str, str]:
    """The lists that every table may name, as $NAME."""
    known = {"STEM": forms.STEM, "BECOMES": forms.BECOMES, "ADORNS": forms.ADORNS}
    # The last word of each title: Sudachi parts 支配|人, and 部|長 after 営業.
    ends = {"長", *TITLES, *(tokenize(title)[-1].surface for title in TITLES)}
    known["TITLES"] = "|".join(f"'{end}" for end in sorted(ends))
    return _with_lists(known, _read(LISTS), LISTS)


def read_table(path: Path, shape: type[Loaded]) -> Loaded:
    """A TOML file with its `[lists]` put in place. An error names the file and the row."""
    table = _read(path)
    lists = _with_lists(shared_lists(), table.pop("lists", {}), path)
    try:
        return TypeAdapter(shape).validate_python(_expanded(table, lists, path))
    except ValidationError as error:
        raise JaSocialError(f"{path}: {describe(error)}") from error
