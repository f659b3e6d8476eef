"""An operator's own bands and cells for the R-Map."""

from pathlib import Path

from jasocial.files.source import open_source
from jasocial.record import parse
from jasocial.risk_matrix import RMapRules


class _Typed(RMapRules, extra="forbid"):
    """A mistyped key would otherwise give the default matrix to a season, which never changes."""


def read_rules(path: Path) -> RMapRules:
    with open_source(path, "utf-8") as source:
        return RMapRules(**dict(parse(_Typed, source.whole().encode(), str(path))))
