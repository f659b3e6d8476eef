import pytest

from jasocial import Judge
from jasocial.findings.facts.fault import ADVICE as ADVICE_ON_FACTS
from jasocial.findings.keigo.rule import rulebook
from jasocial.findings.non_answer import non_answer, runs_on
from jasocial.findings.tact.lapses import LAPSES
from jasocial.layers.sentence import HonorificSpan
from jasocial.tags import Kind, Reason
from jasocial_ui.marking import mark
from jasocial_ui.mending import Draft, advice, replacement
from jasocial_ui.render import render
from jasocial_ui.words import ADVICE, Language
from tests.made_up_runs import finding, verdict

SITUATION = "あなたは学生の岡部です。森川先生に、面談を7月8日にお願いするメールを書いてください。"


@pytest.fixture(scope="module")
def judge():
    return Judge()


def corrections(judge, text, kind, **scene):
    said = judge.score(text, role_pair="student_to_professor", **scene)
    lines = mark(said).lines
    draft = Draft(text, said, lines)
    return [
        draft.mended(line, spot)
        for line in lines
        for spot in line.spots
        if spot.finding.kind is kind
    ]


def test_overlapping_marks_lose_no_character():
    said = verdict(
        0.5,
        text="😀拝見されました",
        findings=[finding(Kind.HUMBLE_FOR_ADDRESSEE, 3, sentence=0, start=1, end=5)],
        spans=[HonorificSpan(honorific="polite", text="れまし", start=4, end=7)],
    )
    assert mark(said).lines[-1].pieces == [
        ("😀", False, False), ("拝見さ", True, False), ("れ", True, True),
        ("まし", False, True), ("た", False, False),
    ]  # fmt: skip


def test_a_fault_in_the_name_line_is_marked_and_mended_there(judge):
    body = "\n\nいつもお世話になっております。来週の面談の件でご連絡しました。"
    assert corrections(judge, f"森川先生様{body}", Kind.WRONG_ADDRESS) == [f"森川先生{body}"]


def test_a_wrong_signature_is_not_mended_in_the_name_line():
    wrong = finding(Kind.WRONG_NAME, 3, text="森川", suggestion="岡部", rule="name.writer")
    parts = {"subject": "", "addressee": "森川先生", "signature": "森川"}
    said = verdict(0.3, findings=[wrong]).model_copy(update=parts)
    lines = mark(said).lines
    draft = Draft("森川先生\n資料を送ります。\n森川", said, lines)
    assert draft.mended(lines[-1], *lines[-1].spots) == "森川先生\n資料を送ります。\n岡部"


@pytest.mark.parametrize("before", ["", "<think>先生がおっしゃられた本を読みました。</think>\n"])
def test_each_correction_mends_its_own_occurrence(judge, before):
    text = before + "森川先生\n\n先生が{}本を読みました。\n先生が{}通り、難しい本でした。"
    wrong, right = "おっしゃられた", "おっしゃった"
    assert corrections(judge, text.format(wrong, wrong), Kind.DOUBLE_HONORIFIC) == [
        text.format(right, wrong),
        text.format(wrong, right),
    ]


def test_markup_around_a_correction_is_kept(judge):
    text = "森川先生\n\n**先生**が{}本を読みました。"
    found = corrections(judge, text.format("おっしゃられた"), Kind.DOUBLE_HONORIFIC)
    assert found == [text.format("おっしゃった")]


def test_a_wrong_value_is_replaced_by_that_of_the_situation(judge):
    text = "森川先生\n\nお世話になっております。面談を{}にお願いできますでしょうか。\n\n岡部"
    found = corrections(judge, text.format("7月9日"), Kind.WRONG_FACT, situation=SITUATION)
    assert found == [text.format("7月8日")]


@pytest.mark.parametrize(
    ("kind", "rule", "suggestion"),
    [
        (Kind.TACTLESS, "tact.blame", LAPSES["blame"].suggestion),
        (Kind.WRONG_FACT, "fact.no_such_day", ADVICE_ON_FACTS[Kind.WRONG_FACT]),
        (Kind.WRONG_FACT, "fact.denial", "出席できない"),
        (Kind.DISCLOSURE, "disclosure.must_not_say", ADVICE_ON_FACTS[Kind.DISCLOSURE]),
        (Kind.FOREIGN_TEXT, "foreign-words", "（日本語で書く）"),
        (Kind.ETIQUETTE, "opening-and-closing", "拝啓（末尾に敬具）"),
        (Kind.TOO_CASUAL, None, "です・ます調にする"),
    ],
)
def test_advice_is_never_pasted_into_a_mail_and_is_english_on_english_pages(kind, rule, suggestion):
    found = finding(kind, 2, text="語句", suggestion=suggestion, rule=rule)
    assert replacement(found) is None
    assert suggestion not in render("finding", Language.EN, finding=found)
    assert advice(found, Language.EN)[0].isascii()
    assert not advice(found, Language.JA)[0].isascii()


def test_a_value_may_end_in_brackets():
    found = finding(Kind.WRONG_FACT, 3, text="9日", suggestion="8日（火）", rule="fact.value")
    assert replacement(found) == "8日（火）"


def test_all_advice_is_for_a_kind_or_a_rule_that_exists():
    answers = [runs_on().rule, *(non_answer(reason).rule for reason in Reason)]
    assert set(ADVICE) <= {*Kind, *rulebook(), *answers, *(f"tact.{name}" for name in LAPSES)}


def test_a_non_answer_says_what_to_mend_and_claims_no_relation(judge):
    said = judge.score("Dear professor, may I come tomorrow?", role_pair="student_to_professor")
    drawn = render("verdict", Language.EN, verdict=said)
    assert "Write the mail in Japanese." in drawn
    assert "reads as" not in drawn


def test_text_that_was_not_judged_is_named_in_the_verdict(judge):
    text = "<think>考え中</think>森川先生\n\n本日はありがとうございました。"
    drawn = render("verdict", Language.EN, verdict=judge.score(text, role_pair="教授"))
    assert "Some of the text was not judged: reasoning" in drawn.split("</div>")[0]
