"""Misused keigo, names, formulas and languages."""

from jasocial.findings.finding import Finding
from jasocial.findings.keigo.address import in_name_lines
from jasocial.findings.keigo.checker import checker_for
from jasocial.findings.keigo.foreign import stray_words
from jasocial.findings.keigo.frame import in_frame
from jasocial.findings.keigo.occasion import unspoken_wishes
from jasocial.findings.keigo.pile import piled_up
from jasocial.findings.keigo.rule import finding_of
from jasocial.findings.keigo.season import out_of_season
from jasocial.layers.acts.scene import Scene
from jasocial.tags import Kind

# The rules of register depend on the whole mail, and `register.py` applies them.
KINDS = frozenset(Kind) - {Kind.TOO_CASUAL, Kind.OVER_POLITE}


def find_misuse(scene: Scene) -> list[Finding]:
    """Every misuse in the mail, with its rule, its span and a corrected wording."""
    checker = checker_for(KINDS, scene.role_pair)
    objections = (
        *in_name_lines(scene),
        *(objection for line in scene.lines for objection in checker.objections(line)),
        *in_frame(scene),
        *out_of_season(scene),
        *unspoken_wishes(scene),
        *stray_words(scene),
        *piled_up(scene),
    )
    return [finding_of(objection, scene.role_pair) for objection in objections]
