"""The cues to tactlessness, and how they are weighed with the learned heads."""

import pytest

from jasocial import Judge
from jasocial.findings.tact.cues import all_cues, cues_in
from jasocial.layers.acts.scene import Scene
from jasocial.tags import RolePair
from tests.keigo_mails import mail_of, reading_of


@pytest.fixture(scope="module")
def judge():
    return Judge()


def cues(sentence):
    pair = RolePair.EMPLOYEE_TO_BOSS
    scene = Scene(reading_of(mail_of(f"江口課長\n\n{sentence}", pair)), pair, None)
    return list(cues_in(scene.lines[0]))


def lapses(judge, sentence, pair):
    mail = f"江口様\n\n久保です。\n{sentence}\nよろしくお願いします。\n\n久保"
    findings = judge.score(mail, role_pair=pair).findings
    return [f.rule.removeprefix("tact.") for f in findings if f.kind == "tactless"]


@pytest.mark.parametrize("cue", all_cues(), ids=lambda cue: cue.has)
def test_a_cue_is_in_its_example_and_not_in_its_look_alike(cue):
    assert cue in cues(cue.has)
    assert cue not in cues(cue.lacks)


@pytest.mark.parametrize(
    ("sentence", "pair", "lapse"),
    [
        ("代理出席の件は、ほかを当たってください。", "employee_to_colleague", "curt_refusal"),
        ("今期の伸びは、私の手腕あってのことです。", "employee_to_client", "boast"),
        ("江口さんにしては読みやすい報告でした。", "employee_to_colleague", "backhanded_thanks"),
        ("破損は、お客様の扱いが乱暴だったためかと存じます。", "employee_to_customer", "blame"),
        ("どうせお暇でしょうから、受付をお任せします。", "employee_to_colleague", "presumes"),
    ],
)
def test_a_cue_tips_a_sentence_that_the_heads_only_suspect(judge, sentence, pair, lapse):
    assert lapses(judge, sentence, pair) == [lapse]


@pytest.mark.parametrize(
    ("said", "not_said"),
    [
        ("この価格では話になりません。", "先方は、この価格では話にならないとおっしゃっています。"),
        ("急に変更されても困ります。", "先方から、急に変更されても困ると言われました。"),
        ("たかが風邪です。", "たかが風邪と油断したのがいけませんでした。"),
        ("課長が悪いんじゃないですか。", "課長が悪いわけではありません。"),
        ("課長に責任があります。", "課長に責任がある場合を除き、費用は部で持ちます。"),
    ],
)
def test_what_is_reported_regretted_denied_or_supposed_is_no_cue(said, not_said):
    assert any(cue.lapse for cue in cues(said))
    assert not any(cue.lapse for cue in cues(not_said))


@pytest.mark.parametrize(
    "sentence",
    [
        "ご返信は無用でございます。",
        "この分野で江口様に並ぶ者はおりません。",
        "またぜひお話を聞かせていただきたいものです。",
        "まずこちらから伺うのが筋かと考えております。",
        "形ばかりではございますが、お詫びの品をお送りいたしました。",
        "言い訳をするつもりは一切ございません。",
        "大学では最優秀論文賞を受賞いたしました。",
        "私の実力を試す機会をいただければ幸いです。",
        "御社のご提案に問題があったということではございません。",
        "期日までにご連絡がない場合は、ご了承いただいたものとして進めさせていただきます。",
        "多少は参考になるかと思い、資料を添付します。",
        "私一人の力では、とてもここまで来られませんでした。",
        "私の実力というより、運に恵まれただけです。",
        "私が出世できるとは思ってもいませんでした。",
        "今更ながら、御礼を申し上げます。",
    ],
)
def test_praise_modesty_and_set_courtesies_are_not_tactless(judge, sentence):
    assert lapses(judge, sentence, "employee_to_client") == []


def test_a_friend_named_without_a_title_is_the_reader(judge):
    def kinds(name):
        mail = f"健太へ\n\n昨日は遅れた。\nでも、直前に場所を変えてきた{name}も悪いと思うけど。\nまた明日ね。\n\n翔"
        return [f.kind for f in judge.score(mail, role_pair="student_to_friend").findings]

    assert (kinds("健太"), kinds("俺")) == (["tactless"], [])


@pytest.mark.parametrize(
    "sentence",
    [
        "皆様にも、どうぞよろしくお伝えください。",
        "来週の式典には、奥様もお越しになるのですか。",
        "期限後は延滞料がかかりますので、お早めのお手続きをお願いいたします。",
        "江口様の責任でご判断いただいて差し支えございません。",
        "私の実力不足で、お役に立てず申し訳ございません。",
        "お詫びのしようもございません。",
    ],
)
def test_a_question_a_notice_or_self_blame_is_not_tactless(judge, sentence):
    assert lapses(judge, sentence, "employee_to_client") == []


@pytest.mark.parametrize(
    ("sentence", "insults"),
    [
        ("いつまでも、あなたが幸せでいることを願っています。", False),
        ("物知りのあなたにぜひ、教えを請いたいのですが。", False),
        ("下の子も、この春から幼稚園ですか。", False),
        ("あなたのような無能な人間は、会社に必要ありません。", True),
    ],
)
def test_calling_the_reader_you_is_no_insult_by_itself(judge, sentence, insults):
    mail = f"江口さん\n\nお疲れ様です。\n久保です。\n{sentence}\nよろしくお願いします。\n\n久保"
    findings = judge.score(mail, role_pair="employee_to_colleague").findings
    assert any(finding.kind == "insult" for finding in findings) is insults
