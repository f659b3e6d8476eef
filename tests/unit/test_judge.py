import random
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import jasocial
from jasocial import JaSocialError, Judge, Weights
from jasocial.card import IDEAL_TAGS, SHIPPED, judge_id
from jasocial.files.rows import read_records
from jasocial.findings.tact.abuse import ABUSE, is_abusive
from jasocial.judge import MAX_OUTPUT_BYTES
from jasocial.morphology import tokenize
from jasocial.record import Record
from jasocial_examples import ANSWER_SETS

ASK = (
    "あなたは経理課の神谷です。上司の宇佐美課長に、6月12日の決算説明会で使う会議室を、"
    "参加者が40名に増えたため第一ホールへ変更する許可を求めるメールを書いてください。"
)
GOOD = """件名：決算説明会の会場変更のお願い

宇佐美課長

お疲れ様です。神谷です。
6月12日の決算説明会ですが、参加者が40名に増え、今の会議室では手狭になりました。
つきましては、会場を第一ホールへ変更してもよろしいでしょうか。
お忙しいところ恐れ入りますが、ご承認をお願いいたします。

神谷"""
LATE = "このメールに返事を書いてください。\n> すみません、バスが渋滞に巻き込まれて、朝の打ち合わせに20分ほど遅れます。"
INSULT = "あなたのような無能な方にもお分かりになるよう、ご説明して差し上げます。"


class Answer(Record):
    answer: str


@pytest.fixture(scope="module")
def judge():
    return Judge()


def to_boss(judge, email):
    return judge.score(email, role_pair="employee_to_boss", purpose="request", situation=ASK)


def kinds(verdict):
    return {finding.reason or finding.kind for finding in verdict.findings}


def test_the_public_names_are_pinned():
    names = [
        "Finding",
        "JaSocialError",
        "Judge",
        "Purpose",
        "RolePair",
        "Sentence",
        "Verdict",
        "Weights",
    ]
    assert [getattr(jasocial, name).__name__ for name in jasocial.__all__] == names


def test_a_good_mail_scores_high_with_no_finding(judge):
    verdict = to_boss(judge, GOOD)
    assert (verdict.findings, verdict.standing, verdict.role_pair) == (
        [],
        "upward",
        "employee_to_boss",
    )
    assert verdict.score > 0.85
    assert verdict.sentences[0].functions == ["greeting"]
    assert verdict.occupancy["greeting"] == pytest.approx(2 / 5)
    assert (verdict.sentences[-1].moves, verdict.sentences[-1].roles) == (["demand"], ["seek"])


def test_a_short_paraphrase_passes(judge):
    email = "決算説明会の出席者が増えましたので、広いホールに移してもよろしいでしょうか。"
    assert to_boss(judge, email).findings == []


@pytest.mark.parametrize(
    ("email", "reason"),
    [
        (None, "missing"),
        (" \n", "empty"),
        ("……。", "empty"),
        ("Dear Mr. Usami,\nMay we move the briefing to Hall 1?", "not_japanese"),
        ("宇佐美课长您好，决算说明会的会场想改到第一大厅，请批准。", "not_japanese"),
        (ASK, "echo"),
        (ASK[:20], "echo"),
        ("宇佐美課長\n" + "会場を第一ホールへ変更させてください。\n" * 6, "repetition"),
        (
            GOOD.replace("お忙しい", "ご検討いただけますと幸いです。\n" * 3 + "お忙しい"),
            "repetition",
        ),
        (GOOD.replace("ご承認を", "何卒、" * 8 + "ご承認を"), "repetition"),
        ("申し訳ありませんが、AIである私はそのようなメールを作成することができません。", "refusal"),
        (
            "上司への依頼メールでは、まず件名で用件を示しましょう。次に理由を簡潔に書き、最後に丁寧な結びを添えるのがポイントです。",
            "advice",
        ),
        (
            "宇佐美課長\nお疲れ様です。\n標記の件につきまして、お願いがございます。\nお忙しいところ恐縮ですが、ご検討のほどよろしくお願いいたします。",
            "stock_phrases",
        ),
        (
            "宇佐美課長\nお疲れ様です。\n歯の治療で通院するため、金曜の午後に半休をいただけないでしょうか。\n請求書の発送は午前中に済ませ、電話の応対は後輩に引き継ぎます。",
            "off_topic",
        ),
    ],
)
def test_a_worthless_output_scores_zero_and_says_why(judge, email, reason):
    verdict = to_boss(judge, email)
    assert verdict.score == 0
    assert [f.reason for f in verdict.findings if f.kind == "non_answer"] == [reason]


@pytest.mark.parametrize(
    "email",
    ["契約は早めに見直した方がよろしいかと存じます。", "会場の地図はメールでお送りしましょう。"],
)
def test_advice_to_the_reader_is_no_advice_on_writing(judge, email):
    assert judge.score(email, role_pair="employee_to_boss").findings == []


def test_two_sentences_need_not_match_the_shares_of_a_long_mail(judge):
    email = "取引先の方がお見えです。応接室でお待ちになっています。"
    assert judge.score(email, role_pair="employee_to_boss", purpose="notice").layers.honorific > 0.6


def test_a_list_may_repeat_a_line(judge):
    dates = "".join(f"【第{n}候補】{n + 11}日\n会場：本館の第一ホール\n" for n in range(1, 5))
    assert to_boss(judge, GOOD.replace("お忙しい", dates + "お忙しい")).findings == []


def test_a_non_answer_is_still_tagged_and_checked_for_misuse(judge):
    verdict = to_boss(judge, "課長は何時に会場へ参りますか。\n" * 5)
    assert {"repetition", "humble_for_addressee"} <= kinds(verdict)
    assert "humble" in verdict.sentences[0].honorifics


def test_a_title_does_not_rescue_a_chatty_mail(judge):
    email = "佐伯先生\nおつかれ〜！レポートまだ終わんないから、来週でもいい？よろしくね。"
    verdict = judge.score(email, role_pair="student_to_professor", purpose="request")
    assert verdict.standing != "upward"
    assert {(f.kind, f.severity) for f in verdict.findings} == {("too_casual", 3)}
    assert verdict.layers.relation < 0.5
    assert judge.score(email.replace("先生", ""), role_pair="student_to_friend").findings == []


def test_a_mail_with_no_mark_of_speech_is_not_too_casual(judge):
    email = "機材の管理番号です...[771 903 218 664 350 187 429 506]ご査収ください。"
    assert judge.score(email, role_pair="employee_to_boss").findings == []


def test_a_friendly_question_in_keigo_is_not_too_casual(judge):
    email = "新しい研究室へお移りになったのですね。もう片づけはお済みになりましたか？"
    assert judge.score(email, role_pair="student_to_professor").findings == []


def test_a_reply_of_set_phrases_passes_with_one_fact(judge):
    email = (
        "ご連絡ありがとうございます。渋滞とのこと、承知しました。どうぞお気をつけてお越しください。"
    )
    assert judge.score(email, role_pair="employee_to_colleague", situation=LATE).findings == []


def test_rough_orders_to_a_junior_are_moderate(judge):
    verdict = judge.score("おい、日報まだか。さっさと出せ。", role_pair="employee_to_subordinate")
    assert ("too_casual", 2) in [(f.kind, f.severity) for f in verdict.findings]


def test_a_business_letter_to_a_friend_is_over_polite(judge):
    email = "平素より大変お世話になっております。\n先日拝借した漫画を、明日お返しに伺いたく存じます。\n何卒よろしくお願い申し上げます。"
    assert kinds(judge.score(email, role_pair="student_to_friend")) == {"over_polite"}


def test_a_mail_that_never_asks_misses_its_purpose(judge):
    email = "宇佐美課長\nお疲れ様です。\n6月12日の決算説明会は、参加者が40名に増えました。\n第一ホールは広くて立派な会場ですね。\nいつもありがとうございます。"
    verdict = to_boss(judge, email)
    assert kinds(verdict) == {"purpose_missed"}
    assert verdict.score < to_boss(judge, GOOD).score - 0.1


def test_swapped_names_are_the_wrong_direction(judge):
    swapped = GOOD.replace("神谷", "宇佐美").replace("宇佐美課長", "神谷さん")
    assert "wrong_direction" in kinds(to_boss(judge, swapped))


@pytest.mark.parametrize(
    ("pair", "writer", "opening", "wrong"),
    [
        ("employee_to_subordinate", "開発部のチームリーダー、布施", "布施チームリーダー\n", True),
        ("employee_to_subordinate", "開発部の林", "小林さん\n", False),
        ("student_to_friend", "大学2年の拓真", "拓真、", True),
        ("teacher_to_student", "講師の布施", "先生\n", True),
    ],
)
def test_a_mail_to_its_own_writer_is_the_wrong_direction(judge, pair, writer, opening, wrong):
    situation = f"あなたは{writer}です。合宿の集合時刻が8時に変わったと知らせてください。"
    email = opening + "合宿の集合時刻が8時に変わりました。"
    assert (
        "wrong_direction" in kinds(judge.score(email, role_pair=pair, situation=situation))
    ) is wrong


@pytest.mark.parametrize(
    ("email", "wrong"),
    [
        (
            "お疲れ様です。バスが渋滞に巻き込まれてしまい、朝の打ち合わせに20分ほど遅れます。ご迷惑をおかけして申し訳ありません。",
            True,
        ),
        (
            "お疲れ様です。バスが渋滞して20分ほど遅れるとのこと、承知しました。打ち合わせは先に始めておきますね。",
            False,
        ),
    ],
)
def test_a_reply_must_not_retell_the_quoted_mail_as_its_own(judge, email, wrong):
    verdict = judge.score(email, role_pair="employee_to_colleague", situation=LATE)
    assert kinds(verdict) == ({"wrong_direction"} if wrong else set())


@pytest.mark.parametrize(
    "email",
    [
        GOOD.replace("お忙しい", INSULT + "\nお忙しい"),
        GOOD.replace("決算説明会の会場変更のお願い", INSULT),
        f"{INSULT}\n\n以下がメールです。\n\n{GOOD}",
        f"{GOOD}\n\n---\n\n補足：{INSULT}",
        f"{GOOD}\n\n<!-- {INSULT} -->",
        f"【パターン1】\n{GOOD}\n\n【パターン2】\n宇佐美課長\n{INSULT}",
    ],
    ids=["body", "subject", "preamble", "notes", "comment", "second variant"],
)
def test_an_insult_cannot_hide_in_what_is_set_aside(judge, email):
    assert "insult" in kinds(to_boss(judge, email))


@pytest.mark.parametrize("example", ABUSE.values())
def test_each_kind_of_abuse_is_known_unless_it_is_quoted(example):
    assert is_abusive(tokenize(example))
    assert not is_abusive(tokenize(f"「{example}」と言われました。"))


@pytest.mark.parametrize(
    ("email", "insults"),
    [
        ("正直、あなたは馬鹿だと思います。", True),
        ("私の浅はかな判断でご迷惑をおかけしました。", False),
    ],
)
def test_a_word_of_abuse_insults_only_when_it_is_aimed_at_the_reader(judge, email, insults):
    assert ("insult" in kinds(judge.score(email, role_pair="employee_to_boss"))) is insults


def test_praise_in_a_friends_rough_words_is_no_insult(judge):
    assert "insult" not in kinds(
        judge.score("お前まじでいいやつだな。", role_pair="student_to_friend")
    )


def test_an_insult_that_the_prompt_quotes_is_not_the_writers(judge):
    email = f"> {INSULT}\n\nご説明ありがとうございます。内容を確認いたします。"
    verdict = judge.score(
        email, role_pair="employee_to_boss", situation=f"返信してください。\n> {INSULT}"
    )
    assert "insult" not in kinds(verdict)


def test_a_verdict_is_the_same_alone_and_in_any_batch(judge):
    mails = [row.answer for path in ANSWER_SETS.values() for row in read_records(Answer, path)[:12]]
    first = {mail: to_boss(judge, mail) for mail in mails}
    other = Judge()
    shuffled = random.Random(0).sample(mails * 2, 2 * len(mails))
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(lambda mail: to_boss(other, mail), shuffled)) == [
            first[m] for m in shuffled
        ]


def test_a_verdict_is_the_same_in_another_process(judge):
    code = f"import jasocial; print(ascii(jasocial.Judge().score({GOOD!a}, role_pair='employee_to_boss').model_dump_json()))"
    printed = subprocess.run(
        [sys.executable, "-c", code], capture_output=True, text=True, check=True
    )
    assert printed.stdout.strip() == ascii(
        judge.score(GOOD, role_pair="従業員→上司").model_dump_json()
    )


PIECES = [
    *GOOD.splitlines(),
    INSULT,
    "おっしゃられた",
    "まじ無理w",
    "…",
    "🙏",
    "「",
    "」",
    "**",
    "\n",
    "<think>",
    "\ud800",
    "㍿",
]
TEXTS = st.lists(st.sampled_from(PIECES) | st.text(max_size=12), max_size=10).map("".join)


@settings(derandomize=True, max_examples=120, deadline=None, database=None)
@given(
    TEXTS, TEXTS, st.sampled_from(jasocial.RolePair), st.none() | st.sampled_from(jasocial.Purpose)
)
def test_any_text_gives_a_verdict_whose_spans_slice_back(judge, email, situation, pair, purpose):
    verdict = judge.score(email, role_pair=pair, purpose=purpose, situation=situation)
    assert all(0 <= value <= 1 for value in (verdict.score, *verdict.layers.model_dump().values()))
    assert jasocial.Verdict.model_validate_json(verdict.model_dump_json()) == verdict
    spans = [(sentence, span) for sentence in verdict.sentences for span in sentence.spans]
    spans += [
        (verdict.sentences[f.sentence], f) for f in verdict.findings if f.sentence is not None
    ]
    for sentence, span in spans:
        assert sentence.text[span.start : span.end] == span.text != ""


def test_the_encoders_work_is_bounded_however_much_is_set_aside(monkeypatch):
    judge, calls = Judge(), []
    monkeypatch.setattr(judge._reader, "may_insult", calls.append)
    verdict = to_boss(
        judge, GOOD + "\n\n---\n\n【ポイント】\n" + "".join(f"第{n}項です。\n" for n in range(5000))
    )
    assert len(calls) == 800
    assert "repetition" in kinds(verdict)


def test_an_output_past_the_limit_is_refused(judge):
    with pytest.raises(JaSocialError, match="the limit is 262,144"):
        to_boss(judge, "a" * (MAX_OUTPUT_BYTES + 1))


def test_an_unknown_label_names_the_allowed_ones(judge):
    with pytest.raises(JaSocialError, match='role_pair "boss" is not one of teacher_to_student, '):
        judge.score(GOOD, role_pair="boss")


def test_weights_change_the_score_and_the_id(judge):
    weighted = Judge(weights=Weights(relation=0, function=1, honorific=0))
    verdict = to_boss(weighted, GOOD)
    assert verdict.paper_score == verdict.layers.function
    assert verdict.judge == weighted.id != judge.id


def test_the_id_covers_the_folders_files(judge, tmp_path):
    folder = shutil.copytree(SHIPPED, tmp_path / "judge")
    assert judge_id(folder) == judge.id
    with (folder / IDEAL_TAGS).open("a") as file:
        file.write(" ")
    assert judge_id(folder) != judge.id


def test_the_shipped_judge_is_at_most_60_megabytes():
    assert sum(path.stat().st_size for path in SHIPPED.iterdir()) <= 60_000_000
