"""The HTML that the live pages and the report share. Every value is escaped on its way in."""

from jinja2 import Environment, PackageLoader, StrictUndefined

from jasocial.grading.grade import PROVISIONAL_BELOW
from jasocial.risk_matrix import RiskLevel
from jasocial.tags import Family, Kind, Layer, RolePair
from jasocial_ui import duel, figures, marking, mending, summary
from jasocial_ui.words import KINDS, Language, kind_key

_templates = Environment(
    loader=PackageLoader("jasocial_ui"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
_templates.globals |= {
    "RiskLevel": RiskLevel,
    "Family": Family,
    "Kind": Kind,
    "Layer": Layer,
    "KINDS": KINDS,
    "PROVISIONAL_BELOW": PROVISIONAL_BELOW,
    "RolePair": RolePair,
    "kind_key": kind_key,
    "mark": marking.mark,
    "duel": duel,
    "figures": figures,
    "mending": mending,
    "summary": summary,
}
_templates.filters["percent"] = "{:.1%}".format


def render(template: str, language: Language, /, **values: object) -> str:
    return _templates.get_template(f"{template}.html").render(
        language=language, say=language.say, **values
    )
