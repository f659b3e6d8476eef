import pytest

from jasocial import Judge

RULES = ("fact.", "name.", "placeholder.", "missing.", "invented.", "disclosure.")


@pytest.fixture(scope="session")
def faults():
    """The findings of the checks of facts, from the whole judge."""
    judge = Judge()

    def find(email, situation=None, role_pair="employee_to_client", **lists):
        verdict = judge.score(email, role_pair=role_pair, situation=situation, **lists)
        return [finding for finding in verdict.findings if (finding.rule or "").startswith(RULES)]

    return find
