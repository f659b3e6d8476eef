"""What is right on one side of the wall is wrong on the other."""

import pytest

from jasocial.findings.misuse import find_misuse
from tests.keigo_mails import mail_of, reading_of, scene_of

CLIENT, CUSTOMER, RECRUITER = "employee_to_client", "employee_to_customer", "student_to_recruiter"
BOSS, COLLEAGUE, PROFESSOR = "employee_to_boss", "employee_to_colleague", "student_to_professor"
OUR_BOSS = "あなたは北浜機工の森です。上司の木村課長の予定を、田中様に伝えてください。"


def kinds(text, pair, situation=None):
    found = find_misuse(scene_of(reading_of(mail_of(text, pair)), pair, situation))
    return {finding.kind.value for finding in found}


@pytest.mark.parametrize("text", [
    "木村課長は会議中です。", "木村さんから連絡があります。", "課長は席を外していらっしゃいます。",
    "木村課長がよろしくとおっしゃっていました。", "課長はその件をご存じです。", "課長はご不在です。",
    "課長が立ち会われます。", "課長は来月で退職されます。", "課長が対応してくださるそうです。",
    "課長は現在ご出張中です。", "課長は外出中で、夕方お戻りになります。", "課長にお伝えします。",
    "課長に確認していただきます。", "課長から伺っております。", "課長からご承認をいただきました。",
    "上司に申し上げておきます。", "上司にご相談のうえ、回答します。", "課長のご意向を確かめます。",
    "木村は本日お休みをいただいております。",
])  # fmt: skip
def test_ones_own_boss_is_raised_in_house_and_not_before_an_outsider(text):
    assert kinds(text, CLIENT, OUR_BOSS) == {"uchi_soto"}
    assert kinds(text, COLLEAGUE, OUR_BOSS) == set()


@pytest.mark.parametrize("text", [
    "課長の木村が伺います。", "木村までお申し付けください。", "木村からご説明いたします。",
    "木村にお電話をいただき、ありがとうございました。", "木村がお送りした資料はご覧になりましたか。",
    "木村は不在ですが、何時にお越しになりますか。", "後任の木村をご紹介します。",
    "木村にも変わらぬご厚誼を賜りますようお願いします。", "木村は4月に営業部へ配属されました。",
    "上司に確認させていただきます。", "担当者におつなぎします。", "ご担当者様はいらっしゃいますか。",
    "木村も、田中様がお元気になられたと聞いて喜んでおります。", "木村が伺います。お支払いは来月になります。",
    "弊社にお越しになる際はご連絡ください。", "部長にご就任なさったと伺いました。",
])  # fmt: skip
def test_sound_keigo_about_ones_own_side_passes(text):
    assert kinds(text, CLIENT, OUR_BOSS) == set()


def test_the_situation_says_whose_boss_he_is():
    text = "木村部長は16時にお戻りになります。"
    theirs = "取引先の田中様に、先方の木村部長の予定を確かめるメールを書いてください。"
    ours = "取引先の田中様に、上司の木村部長は16時に戻ると伝えてください。"
    assert [kinds(text, CLIENT, told) for told in (ours, theirs, None)] == [
        {"uchi_soto"},
        set(),
        set(),
    ]


def test_terse_notes_that_leave_a_guest_untitled_do_not_make_him_ours():
    told = "田中様へ。先日の面談（先方は田中、鈴木）のお礼。"
    assert kinds("鈴木様がおっしゃった件を確認します。", CLIENT, told) == set()


def test_an_earlier_sentence_says_so_too():
    assert kinds("部長の木村は出張中です。木村部長は来週戻ります。", CLIENT) == {"uchi_soto"}
    assert kinds("部長の木村は出張中です。来週お戻りになります。", CLIENT) == {"uchi_soto"}
    assert kinds("鈴木様は出張中と伺いました。来週お戻りになります。", CLIENT) == set()


def test_a_student_lowers_family_before_a_recruiter_and_may_raise_a_teacher():
    assert kinds("お父様も貴社を勧めています。", RECRUITER) == {"uchi_soto"}
    assert kinds("お父様のご逝去をお悔やみ申し上げます。", RECRUITER) == set()
    assert kinds("指導教員の山田先生が勧めてくださいました。", RECRUITER) == set()


def test_okaasan_to_a_senior_is_the_writers_own_mother():
    assert kinds("お母さんがそうおっしゃっています。", PROFESSOR) == {"respectful_for_self"}
    assert kinds("お母様がそうおっしゃっています。", PROFESSOR) == set()


def test_a_customers_family_and_pets_are_not_the_shops_own():
    told = "ペットホテルの森です。田中様の犬のコタロウの予約を受けたと伝える。"
    assert kinds("コタロウくんとお母様をお待ちしております。", CUSTOMER, told) == set()


@pytest.mark.parametrize(("text", "wrong", "right"), [
    ("お疲れ様です。", CLIENT, BOSS),
    ("お疲れさまでございます。", RECRUITER, PROFESSOR),
    ("貴社のご発展をお祈りします。", BOSS, CLIENT),
    ("貴社のご発展をお祈りします。", CUSTOMER, RECRUITER),
    ("日頃のご愛顧に感謝いたします。", COLLEAGUE, CUSTOMER),
    ("件名：資料\n\n資料を送ります。期限は明日です。返信をお待ちします。\n\n森", CLIENT, COLLEAGUE),
])  # fmt: skip
def test_a_formula_is_wrong_for_one_reader_and_right_for_another(text, wrong, right):
    assert (kinds(text, wrong), kinds(text, right)) == ({"etiquette"}, set())


@pytest.mark.parametrize("pair", [BOSS, CLIENT])
@pytest.mark.parametrize(("wrong", "right"), [
    ("総務部御中\n田中様\n\n資料です。", "総務部\n田中様\n\n資料です。"),
    ("各位様\n\n資料です。", "各位\n\n資料です。"),
    ("拝啓　資料をお送りします。", "拝啓　資料をお送りします。\n敬具"),
    ("前略　時下ますますご清祥のことと存じます。\n草々", "前略　資料をお送りします。\n草々"),
    ("お悔やみ申し上げます。たびたび思い出します。", "お礼申し上げます。たびたび思い出します。"),
    ("ご結婚おめでとうございます。熱が冷めないうちに。", "ご昇進おめでとうございます。熱が冷めないうちに。"),
])  # fmt: skip
def test_some_manners_hold_on_both_sides(wrong, right, pair):
    assert (kinds(wrong, pair), kinds(right, pair)) == ({"etiquette"}, set())


@pytest.mark.parametrize("pair", [BOSS, CLIENT])
def test_disputed_manners_pass(pair):
    assert kinds("了解しました。取り急ぎご連絡します。", pair) == set()
    assert kinds("御社の製品を拝見しました。", CLIENT) == set()


@pytest.mark.parametrize(("situation", "body", "found"), [
    ("今日は12月3日です。", "", True),
    ("今日は5月8日です。12月の会の案内を送る。", "", False),
    ("今日は12月3日です。5月の会の案内を送る。", "", True),
    ("十一月二十日の式典に招く。", "", True),
    ("Invite them to the party on November 20.", "", True),
    ("7月1日の式典に招く。", "", False),
    (None, "式典は11月20日です。", True),
    ("年末の挨拶を書く。", "", True),
    ("式典に招く。", "", False),
])  # fmt: skip
def test_a_seasons_greeting_goes_by_the_stated_month_and_never_the_clock(situation, body, found):
    assert kinds(f"新緑の候、いかがお過ごしですか。{body}", CLIENT, situation) == (
        {"etiquette"} if found else set()
    )
