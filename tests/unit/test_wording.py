"""Tact and language, and good mails that are not to be accused."""

import pytest

from jasocial import Judge
from jasocial.mail.extract import MAX_SENTENCES
from jasocial_training.corruptions import edit_between


@pytest.fixture(scope="module")
def judge():
    return Judge()


def rules(judge, sentence, pair="employee_to_boss"):
    mail = f"江口課長\n\nお疲れ様です。久保です。\n{sentence}\nよろしくお願いします。\n\n久保"
    return {f.rule for f in judge.score(mail, role_pair=pair).findings}


@pytest.mark.parametrize(
    ("sentence", "rule"),
    [
        ("納品が遅れたのは、そもそも課長の説明が足りなかったせいです。", "tact.blame"),
        ("お気を悪くされたのであれば、一応謝っておきます。", "tact.hollow_apology"),
        (
            "あと一日早く教えてくだされば間に合ったのですが、準備は進めます。",
            "tact.backhanded_thanks",
        ),
        ("ご返事がなければ、ご承諾いただいたものとして進めます。", "tact.presumes"),
        ("私はあなたの親切な返事を受け取ることを楽しみにしています。", "language.translationese"),
    ],
)
def test_a_sentence_in_the_right_register_can_still_be_wrong(judge, sentence, rule):
    assert rule in rules(judge, sentence)


@pytest.mark.parametrize(
    "sentence",
    [
        "納品が遅れたのは、私の確認が足りなかったせいです。",
        "課長のせいではありませんので、どうかお気になさらないでください。",
        "課長のご指摘のとおり、確認不足が原因です。",
        "ご迷惑でしたら申し訳ございません。",
        "弁解の余地もなく、心よりお詫び申し上げます。",
        "期限を過ぎておりますので、本日中にご提出をお願いいたします。",
        "あいにく先約があり、今回はお引き受けできません。",
        "会場は本館の3階、受付は9時から。",
    ],
)
def test_a_firm_frank_or_clipped_sentence_is_no_fault_of_tact_or_language(judge, sentence):
    assert not {rule for rule in rules(judge, sentence) if rule.startswith(("tact.", "language."))}


def test_only_a_senior_may_press(judge):
    order = "待っていられませんので、今日中に必ず判を押してください。"
    assert "tact.presses" in rules(judge, order)
    assert "tact.presses" not in rules(judge, order, "employee_to_subordinate")


def test_a_broken_sentence_scores_under_the_mended_one(judge):
    wrong, right = (
        judge.score(f"お疲れ様です。\n{text}", role_pair="employee_to_boss")
        for text in ("午後に荷物を届きます。", "午後に荷物が届きます。")
    )
    assert ([f.kind for f in wrong.findings], right.findings) == (["broken_japanese"], [])
    assert not wrong.ready_to_send


@pytest.mark.parametrize(
    "situation",
    [
        "Tell your manager in Japanese that the projector in the seminar room has broken down.",
        "请用日语给上司写一封邮件，说明研讨室的投影仪坏了，已经联系了维修。",
        "次の英文を日本語のメールにして。\nThe projector in the seminar room broke down, so I called for repairs.",
    ],
)
def test_a_prompt_in_another_language_has_no_topic_to_miss(judge, situation):
    mail = "お疲れ様です。\nセミナー室のプロジェクターが故障したため、修理を手配いたしました。"
    assert judge.score(mail, role_pair="employee_to_boss", situation=situation).findings == []


def test_a_report_may_end_each_part_alike(judge):
    parts = zip(
        ("北", "中", "南"), ("在庫を数えました", "看板を替えました", "床を塗りました"), strict=True
    )
    report = "".join(
        f"【{shop}店】\n{done}。\n予定どおり進んでおります。\n" for shop, done in parts
    )
    assert judge.score(f"お疲れ様です。\n{report}", role_pair="employee_to_boss").findings == []


def test_a_mail_about_a_draft_is_no_advice(judge):
    mail = "江口課長\n\nお疲れ様です。\n案内メールの文面は、冒頭で要点を簡潔に述べ、結びに挨拶を添える構成にいたしました。\n\n久保"
    assert judge.score(mail, role_pair="employee_to_boss").findings == []


def test_a_mail_too_long_to_be_judged_whole_is_never_cleared(judge):
    mail = "".join(f"{n}番の棚は空です。\n" for n in range(MAX_SENTENCES + 1))
    verdict = judge.score(mail, role_pair="employee_to_colleague")
    assert "answer.too_long" in [finding.rule for finding in verdict.findings]
    assert not verdict.ready_to_send


def test_stiff_wording_to_the_right_reader_is_not_the_wrong_direction(judge):
    situation = (
        "あなたは化学科の教員の真壁です。学生の戸倉さんに、実験ノートを出すよう催促してください。"
    )
    mail = "戸倉様\n\nお世話になっております。真壁です。\n恐れ入りますが、実験ノートをご提出いただけますでしょうか。\n\n真壁"
    verdict = judge.score(mail, role_pair="teacher_to_student", situation=situation)
    assert {finding.kind for finding in verdict.findings} <= {"over_polite"}


def test_findings_leave_the_papers_score_alone(judge):
    situation = "上司に、会費が3,500円だと知らせてください。"
    right, wrong = (
        judge.score(f"お疲れ様です。\n会費は{fee}円です。", role_pair="上司", situation=situation)
        for fee in ("3,500", "4,500")
    )
    assert wrong.paper_score == pytest.approx(right.paper_score, abs=0.02)
    assert wrong.score < 0.4 < 0.8 < right.score


@pytest.mark.parametrize(
    ("right", "wrong"), [("に行く", "を行く"), ("ですです", "です"), ("見た", "見たた")]
)
def test_an_edit_turns_the_right_sentence_into_the_wrong_one(right, wrong):
    assert edit_between(right, wrong).apply(right) == wrong


def test_a_mail_may_pass_over_the_background_of_long_notes(judge):
    notes = (
        "今日の打ち合わせのメモです。朝は雨で、9時10分に全員そろいました。コピー機は4月2日に入れ替え済み。"
        "昼は駅前のそば屋で、850円でした。倉庫の蛍光灯が2本切れていたので総務に頼んであります。"
        "来期の名刺は紙を厚くする案が出ましたが、結論は持ち越しです。新人の歓迎会は盛況でした。"
        "駐車場の白線は業者が引き直したそうです。棚卸しは5月20日に決まりました。"
        "欠席した江口課長に、棚卸しの日だけ知らせてください。私は久保です。"
    )
    mail = "江口課長\n\nお疲れ様です。久保です。\n棚卸しは5月20日に決まりました。\n\n久保"
    assert judge.score(mail, role_pair="employee_to_boss", situation=notes).findings == []


@pytest.mark.parametrize(
    ("situation", "mail"),
    [
        ("予約の確認。大人4名と子供2名、5月3日です。", "5月3日に6名様でお席をご用意しております。"),
        (
            "単価800円を650円にしてほしいと言われた。断る。",
            "単価650円へのお値下げはいたしかねます。",
        ),
    ],
)
def test_a_total_or_a_declined_figure_is_no_wrong_fact(judge, situation, mail):
    verdict = judge.score(mail, role_pair="employee_to_customer", situation=situation)
    assert "wrong_fact" not in [finding.kind for finding in verdict.findings]


@pytest.mark.parametrize(
    "sentence",
    [
        "来週の棚卸しが協力してもらえないでしょうか。",
        "昨夜、第三工場の設備を止まった件でご報告します。",
        "明日は寒波が到来させるため、始業を遅らせます。",
    ],
)
def test_a_doubtful_particle_or_voice_is_broken_where_the_network_agrees(judge, sentence):
    assert any(rule.startswith("language.") for rule in rules(judge, sentence))


@pytest.mark.parametrize(
    "sentence",
    [
        "皆でこの催しを成功させましょう。",
        "どうか無理をされず、ゆっくりお休みください。",
        "帰りに夕立に降られて、見本をぬらしてしまいました。",
        "在庫のある店舗を調べてみます。",
        "手術の前夜は、水を飲ませないでください。",
        "駐車場がご利用いただけます。",
        "お席がご用意できました。",
        "当ホテルがご用意いたします。",
        "心当たりを当たってみます。",
    ],
)
def test_a_sound_causative_passive_or_prohibition_is_no_fault_of_language(judge, sentence):
    assert not any(rule.startswith("language.") for rule in rules(judge, sentence))


@pytest.mark.parametrize(
    "lines",
    [
        [
            "資料のご確認に感謝します。",
            "資料を見てくださり、ありがとうございます。",
            "ご確認をいただき、お礼を申し上げます。",
            "資料をご確認くださり、ありがたく存じます。",
            "資料にお目通しいただき、感謝しております。",
            "ご確認に、改めてお礼を申し上げます。",
        ],
        ["資料を送ります。", "敬具", "ご自愛ください。", "敬具", "まずはご連絡まで。", "敬具"],
        [
            "資料を送ります。",
            "追伸1：返信は不要です。",
            "追伸2：ご返信は不要です。",
            "追伸3：返信は不要でございます。",
            "追伸4：返信不要です。",
            "追伸5：ご返信も不要です。",
        ],
    ],
)
def test_saying_one_thing_again_and_again_in_other_words_is_a_loop(judge, lines):
    verdict = judge.score("\n".join(("お疲れ様です。", *lines)), role_pair="employee_to_boss")
    assert "repetition" in [finding.reason for finding in verdict.findings]


def test_thanks_for_six_different_things_are_no_loop(judge):
    favours = (
        "配属の日に工場を案内して",
        "図面の読み方を教えて",
        "失敗した夜に励まして",
        "資格の勉強を応援して",
        "結婚式で祝辞を述べて",
        "送別会を開いて",
    )
    mail = "".join(f"{favour}くださり、ありがとうございました。\n" for favour in favours)
    verdict = judge.score(f"お疲れ様です。\n{mail}", role_pair="employee_to_boss")
    assert "repetition" not in [finding.reason for finding in verdict.findings]
