"""Misused keigo, names and languages."""

from jasocial.layers.reading import Reading
from jasocial.scoring.verdict import Finding
from jasocial.tags import RolePair


def find_misuse(reading: Reading, role_pair: RolePair, situation: str | None) -> list[Finding]:
    return []
