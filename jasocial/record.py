"""The base of every value that JaSocial stores or sends."""

from typing import TypeVar

from pydantic import BaseModel, ConfigDict, ValidationError

from jasocial.errors import JaSocialError, describe


class Record(BaseModel):
    """Immutable, and documented: the string under a field becomes its schema description."""

    model_config = ConfigDict(frozen=True, use_attribute_docstrings=True)


Stored = TypeVar("Stored", bound=Record)


def parse(record: type[Stored], data: bytes, where: str) -> Stored:
    """Read one stored record, naming the place if it is damaged or of a later version."""
    try:
        return record.model_validate_json(data)
    except ValidationError as error:
        raise JaSocialError(f"{where}: {describe(error)}") from error
