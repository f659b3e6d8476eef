import re
from pathlib import Path

import pytest
from typer.testing import CliRunner

from jasocial.errors import JaSocialError
from jasocial.findings.facts.fault import Check
from jasocial.findings.keigo.checker import checker_for
from jasocial.findings.keigo.rule import MARKED, read_rules, rulebook
from jasocial.findings.keigo.season import seasonal_greetings, seasons
from jasocial.findings.misuse import find_misuse
from jasocial.findings.register import find_wrong_register
from jasocial.layers.acts.scene import Scene
from jasocial.scoring.ideal import Spread
from jasocial.situation.reading import read_situation
from jasocial.tags import Honorific, RolePair
from jasocial_cli.app import app
from tests.keigo_mails import as_mended, as_written, mail_of, reading_of, scene_of

RULES = rulebook()
HEADS = {
    "casual-tone": "casual",
    "rough-tone": "rough",
    "stiff-tone": "stiff",
    "stiff-phrase": "stiff",
}
USUAL = {
    RolePair.EMPLOYEE_TO_COLLEAGUE: {"polite": 0.95, "informal": 0.05, "humble": 0.1},
    RolePair.STUDENT_TO_FRIEND: {"polite": 0.05, "informal": 0.95},
}


def findings_by(name, text, *, objecting=()):
    rule, pair = RULES[name], RULES[name].example_to
    reading = reading_of(mail_of(text, pair), objecting=objecting)
    usual = pair in USUAL and {
        tag: Spread(mean=USUAL[pair].get(tag, 0), sd=0.2) for tag in Honorific
    }
    scene = scene_of(reading, pair, rule.situation)
    found = find_misuse(scene)
    found += find_wrong_register(reading, scene, usual or None)
    return [(finding.text, finding.suggestion) for finding in found if finding.rule == name]


@pytest.mark.parametrize("name", RULES)
def test_a_rule_itself_finds_and_mends_each_of_its_examples(name):
    examples = RULES[name].examples
    found = {e: findings_by(name, as_written(e), objecting=[HEADS.get(name)]) for e in examples}
    assert found == {example: MARKED.findall(example) for example in examples}


@pytest.mark.parametrize("name", RULES)
def test_a_rule_passes_its_look_alikes_and_its_own_corrections(name):
    rule = RULES[name]
    texts = rule.right + [as_mended(case.wrong) for case in rule.cases]
    assert [text for text in texts if findings_by(name, text)] == []


@pytest.mark.parametrize("name", [name for name, rule in RULES.items() if rule.cases])
def test_no_case_leans_on_another_for_its_example(name):
    rule, pair = RULES[name], RULES[name].example_to
    checker = checker_for(frozenset([rule.kind]), pair)
    situation = read_situation(rule.situation) if rule.situation else None

    def fires(case):
        scene = Scene(reading_of(mail_of(as_written(case.wrong), pair)), pair, situation)
        return any(check.case is case for line in scene.lines for check, _ in checker.fixes(line))

    assert [case.wrong for case in rule.cases if not fires(case)] == []


def test_every_seasonal_greeting_is_read_with_its_own_months():
    for row in seasons():
        for text in [f"{word}の候" for word in row.words.split()] + row.phrases.split():
            assert [months for _, months in seasonal_greetings(text)] == [row.months], text


SOUND = """[mine]
kind = "double_honorific"
ja = "理由"
en = "Why."
right = ["おっしゃった。"]
cases = [{ wrong = "{おっしゃられた→おっしゃった}。", words = "仰る れる", say = "{verb}", how = "verb", when = "mood statement" }]
"""


@pytest.mark.parametrize(("old", "new", "complaint"), [
    ("仰る れる", "おっしゃる れる", '"おっしゃる" is not a lemma, so it never matches: Sudachi has "仰る"'),
    ("仰る れる", "申し上げる", 'Sudachi has "申す 上げる"'),
    ("仰る れる", "#動司 れる", '"#動司" is none of'),
    ("仰る れる", "仰る|| れる", "an empty choice"),
    ("仰る れる", "れる?", "needs a word that must be there"),
    ("仰る れる", "$VERBS れる", "no list named $VERBS"),
    ("mood statement", "mood happy", 'mood "happy" is not one of request'),
    ("mood statement", "tense past", 'test "tense" is not one of'),
    ("mood statement", "next くださる", '"くださる" is not a lemma'),
    ("{verb}", "{root}", "{root} is not a word's number"),
    ("{verb}", "{2}", "{2} is past the last word"),
    ('"verb"', '"noun"', '"noun" is not one of words'),
    ("{おっしゃられた→おっしゃった}", "おっしゃられた", "must mark its error"),
    ("double_honorific", "rude", 'kind "rude" is not one of'),
    ("when =", "wen =", "mine.cases.0.wen"),
    ('["おっしゃった。"]', "[]", "needs a wrong and a right example"),
    ("[mine]", "[mine", "line 1"),
])  # fmt: skip
def test_a_bad_rule_fails_on_load_and_says_why(tmp_path, old, new, complaint):
    path = tmp_path / "mine.toml"
    path.write_text(SOUND, encoding="utf-8")
    assert list(read_rules([path])) == ["mine"]
    path.write_text(SOUND.replace(old, new), encoding="utf-8")
    with pytest.raises(JaSocialError, match=f"mine.toml: .*{re.escape(complaint)}"):
        read_rules([path])


def test_two_rules_cannot_share_an_id(tmp_path):
    path = tmp_path / "mine.toml"
    path.write_text(SOUND, encoding="utf-8")
    with pytest.raises(JaSocialError, match="another file has a rule named mine"):
        read_rules([path, path])


def test_the_command_lists_the_rules_and_explains_one():
    listed = CliRunner().invoke(app, ["rules"]).output
    assert all(name in listed for name in RULES)
    explained = CliRunner().invoke(app, ["rules", "go-dekiru"]).output
    assert "3章 問8" in explained
    assert "ご乗車いただけません" in explained
    assert "jasocial rules" in str(CliRunner().invoke(app, ["rules", "nonesuch"]).exception)


@pytest.mark.parametrize(
    "name",
    [check.rule for check in Check]
    + ["tact.blame", "language.broken", "answer.echo", "direction.names", "purpose.missed"],
)
def test_the_command_points_to_the_page_on_any_other_finding(name):
    result = CliRunner().invoke(app, ["rules", name])
    assert result.exit_code == 0
    assert (Path(__file__).parents[2] / re.search(r"docs/\w+\.md", result.output)[0]).is_file()


def test_the_list_in_the_docs_is_the_generated_one():
    page = Path(__file__).parents[2] / "docs" / "rules.md"
    generated = CliRunner().invoke(app, ["rules", "--markdown"]).output
    assert page.read_text(encoding="utf-8") == generated, (
        "run: jasocial rules --markdown > docs/rules.md"
    )
