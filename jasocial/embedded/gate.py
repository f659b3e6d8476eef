"""Limits that a grade must meet, for someone's CI."""

from typing import NamedTuple

from jasocial.grading.grade import Grade
from jasocial.risk_matrix import RiskLevel


class Gate(NamedTuple):
    fail_under: float | None
    worst: RiskLevel | None

    def misses(self, grade: Grade) -> list[str]:
        missed = []
        if self.fail_under is not None and grade.fitness.mean < self.fail_under:
            missed.append(f"fitness {grade.fitness.mean:.4f} is under {self.fail_under:g}")
        if self.worst is not None and grade.rmap.cell.risk > self.worst.risk:
            missed.append(f"the grade {grade.label} is worse than {self.worst.label}")
        return missed
