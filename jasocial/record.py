"""The base of every value that JaSocial stores or sends."""

from pydantic import BaseModel, ConfigDict


class Record(BaseModel):
    """Immutable, and documented: the string under a field becomes its schema description."""

    model_config = ConfigDict(frozen=True, use_attribute_docstrings=True)
