import pytest

from jasocial.findings.register import find_wrong_register
from jasocial.scoring.ideal import Spread
from jasocial.tags import Honorific
from tests.keigo_mails import mail_of, reading_of, scene_of

POLITE = "お疲れ様です。資料を保存いたしました。明日お持ちします。よろしくお願いいたします。"
STIFF = "平素よりお世話になっております。本を拝借しました。何卒よろしくお願い申し上げます。"


def register(text, pair="employee_to_boss", *, objecting=(), usual=None):
    reading = reading_of(mail_of(text, pair), objecting=objecting)
    found = find_wrong_register(reading, scene_of(reading, pair), usual)
    return [(finding.severity, finding.text, finding.suggestion) for finding in found]


def test_every_casual_sentence_is_marked_and_reworded():
    assert register(f"{POLITE}図面は直しとくね。部品はまだ来てません。鍵を開けといて。") == [
        (3, "直しとくね", "直しておきます"),
        (3, "来てません", "来ていません"),
        (3, "開けといて", "開けておいていただけますか"),
    ]


@pytest.mark.parametrize(("sentence", "text", "reworded"), [
    ("部品はまだ来てません。", "来てません", "来ていません"),
    ("いま図面を読んでます。", "読んでます", "読んでいます"),
    ("五時には帰る。", "帰る", "帰ります"),
    ("会議には出なかった。", "出なかった", "出ませんでした"),
    ("在庫はもうない。", "ない", "ありません"),
    ("明日は雨だろう。", "雨だろう", "雨でしょう"),
    ("早めに相談したい。", "たい", "たいです"),
])  # fmt: skip
def test_a_lone_slip_in_a_polite_mail_is_slight(sentence, text, reworded):
    assert register(POLITE + sentence) == [(1, text, reworded)]
    assert register(POLITE + sentence, "employee_to_colleague") == []


@pytest.mark.parametrize(
    "sentence", ["図面を送って。", "見てもらえる？", "確認してほしい。", "消さないでね。"]
)
def test_even_one_plain_request_to_a_senior_is_serious(sentence):
    assert [severity for severity, *_ in register(POLITE + sentence)] == [3]
    assert register(POLITE + sentence, "employee_to_subordinate") == []


@pytest.mark.parametrize(
    "line",
    [
        "・図面を送る",
        "来週の予定について。",
        "ちょっと遅れますね。",
        "どうぞお体をおいといください。",
    ],
)
def test_items_headings_and_everyday_words_are_no_slips(line):
    assert register(f"{POLITE}\n{line}") == []


def test_keigo_to_a_friend_is_slight_and_points_at_whole_phrases():
    assert register(STIFF, "student_to_friend") == [
        (1, "平素よりお世話になっております", "お疲れ様です"),
        (1, "拝借しました", "借りました"),
        (1, "何卒よろしくお願い申し上げます", "よろしくお願いします"),
    ]


def test_nothing_is_too_stiff_for_an_outsider():
    assert register(STIFF, "employee_to_colleague", objecting=["stiff"])
    assert register(STIFF, "employee_to_client", objecting=["stiff"]) == []


def test_a_register_is_far_only_by_the_spread_of_good_mails():
    def usual(sd):
        return {
            tag: Spread(mean=0.9 if tag is Honorific.INFORMAL else 0.1, sd=sd) for tag in Honorific
        }

    text = "ノートを借りました。明日返します。ありがとうございました。"
    assert [found[0] for found in register(text, "student_to_friend", usual=usual(0.2))] == [1]
    assert register(text, "student_to_friend", usual=usual(0.35)) == []
    assert register(text, "employee_to_client", usual=usual(0.2)) == []


@pytest.mark.parametrize(("opening", "stiff"), [("拝啓\n", False), ("", True)])
def test_a_formal_letter_to_a_professor_is_not_too_stiff(opening, stiff):
    mail = f"山田先生\n\n{opening}長らくご指導を賜りました。"
    assert bool(register(mail, "student_to_professor", objecting=["stiff"])) is stiff
