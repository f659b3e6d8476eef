import pytest

from jasocial.findings.language.rules import Parsed, all_rules, broken_rules
from jasocial.morphology import tokenize

RULES = all_rules().values()


def broken(sentence):
    return [fault.rule.id for fault in broken_rules(Parsed(tokenize(sentence)))]


@pytest.mark.parametrize(("rule", "sentence"), [(r.id, s) for r in RULES for s in r.wrong])
def test_a_rule_finds_its_wrong_examples(rule, sentence):
    assert rule in broken(sentence)


@pytest.mark.parametrize("sentence", [s for rule in RULES for s in rule.right])
def test_no_rule_objects_to_a_right_example(sentence):
    assert broken(sentence) == []


def test_quoted_words_are_not_the_writers():
    assert broken("「研修を参加します」は誤りです。") == []


def test_a_fault_points_at_the_particle_and_its_verb():
    sentence = "「入門」の後、研修を参加します。"
    (fault,) = broken_rules(Parsed(tokenize(sentence)))
    assert sentence[fault.start : fault.end] == "研修を参加します"


@pytest.mark.parametrize("sentence", ["", "を", "が", "にを", "読み", "「", "を参加", "資料が"])
def test_a_fragment_has_no_fault_outside_itself(sentence):
    assert all(
        0 <= f.start < f.end <= len(sentence) for f in broken_rules(Parsed(tokenize(sentence)))
    )
