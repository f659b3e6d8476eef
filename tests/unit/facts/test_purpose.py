import pytest

from jasocial import Judge


@pytest.mark.parametrize(
    ("last", "missed"),
    [
        ("保管は今月末までですので、お引き取りをお願いいたします。", False),
        ("今後ともよろしくお願いいたします。", True),
    ],
)
def test_a_request_makes_a_reminder_and_a_closing_formula_does_not(last, missed):
    email = f"沢田様\nいつもご利用ありがとうございます。\n当店は先月、看板を新しくいたしました。\n{last}"
    verdict = Judge().score(email, role_pair="employee_to_customer", purpose="reminder")
    assert any(finding.kind == "purpose_missed" for finding in verdict.findings) is missed
