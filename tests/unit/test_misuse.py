import re
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from jasocial.findings.keigo.rule import MARKED, rulebook
from jasocial.findings.misuse import find_misuse
from jasocial.findings.register import find_wrong_register
from jasocial.mail.parts import Mail
from jasocial.morphology import tokenize
from jasocial.tags import RolePair
from tests.keigo_mails import as_written, reading_of, scene_of


def misuse(
    *texts,
    role_pair="student_to_professor",
    addressee="山田先生",
    signature="",
    situation=None,
    moves=(),
):
    mail = Mail(addressee=addressee, sentences=list(texts), signature=signature)
    return find_misuse(scene_of(reading_of(mail, moves=moves), role_pair, situation))


def brief(findings):
    return [(finding.kind.value, finding.text, finding.suggestion) for finding in findings]


def sentence_groups():
    listing = Path(__file__).with_name("keigo_sentences.txt").read_text(encoding="utf-8")
    for group in listing.split("\n\n")[1:]:
        heading, *lines = group.splitlines()
        yield pytest.param(*heading.strip("[]").split(), lines, id=heading)


@pytest.mark.parametrize(("kind", "role_pair", "addressee", "lines"), list(sentence_groups()))
def test_errors_are_mended_and_look_alikes_pass(kind, role_pair, addressee, lines):
    expected = {line: [(kind, *marked) for marked in MARKED.findall(line)] for line in lines}
    found = {
        line: brief(
            misuse(
                *re.findall("[^。]+。?", as_written(line)),
                role_pair=role_pair,
                addressee=addressee.strip("-"),
            )
        )
        for line in lines
    }
    assert found == expected


@pytest.mark.parametrize(("role_pair", "addressee", "right"), [
    ("student_to_professor", "山田教授様", "山田教授"),
    ("student_to_professor", "山田先生御中", "山田先生"),
    ("student_to_professor", "山田へ", "山田先生"),
    ("student_to_professor", "山田さん", "山田先生"),
    ("employee_to_boss", "佐藤課長さん", "佐藤課長"),
    ("employee_to_boss", "佐藤くん", "佐藤課長"),
    ("employee_to_boss", "営業部 佐藤", "営業部 佐藤様"),
])  # fmt: skip
def test_a_wrong_name_line_is_mended(role_pair, addressee, right):
    found = misuse(
        "承知しました。", role_pair=role_pair, addressee=addressee, situation="上司は佐藤課長です。"
    )
    assert brief(found) == [("wrong_address", addressee, right)]
    assert found[0].sentence is None


@pytest.mark.parametrize(
    "addressee",
    [
        "",
        "部長",
        "〇〇部長",
        "[名前]",
        "[上司の名前]様",
        "営業部長 佐藤様",
        "佐藤さん",
        "佐藤部長殿",
    ],
)
def test_bare_titles_and_placeholders_are_fine_name_lines(addressee):
    assert misuse("承知しました。", role_pair="employee_to_boss", addressee=addressee) == []


def test_a_friend_may_be_called_by_a_bare_name():
    assert misuse("ありがとう。", role_pair="student_to_friend", addressee="山田へ") == []


def test_the_writer_takes_no_title():
    assert brief(misuse("承知しました。", signature="経済学部\n鈴木様")) == [
        ("wrong_address", "鈴木様", "鈴木")
    ]
    assert brief(misuse("三年の鈴木さんです。", signature="鈴木")) == [
        ("wrong_address", "鈴木さん", "鈴木")
    ]
    assert misuse("司会は田中さんです。", signature="鈴木") == []


def test_an_offer_is_the_writers_own_act():
    assert misuse("会場へ参りますか。", moves=["offer"]) == []
    assert [finding.severity for finding in misuse("会場へ参りますか。", moves=["question"])] == [3]


def test_a_foreign_word_of_the_situation_may_be_repeated():
    assert misuse("明日のmeetingに出ます。", situation="Meetingへの出席を伝える。") == []


def test_only_a_pile_of_sasete_itadaku_is_over_polite():
    pile = [
        "資料を確認させていただきました。",
        "明日提出させていただきます。",
        "会議は休ませていただきます。",
    ]
    assert brief(misuse(*pile)) == [("over_polite", "休ませていただきます", "休みます")]
    assert misuse(*pile[:2]) == []
    assert misuse(*pile, *["今日は晴れです。"] * 8) == []


def test_every_occurrence_is_marked():
    assert [finding.sentence for finding in misuse(*["ご苦労様です。"] * 50)] == list(range(50))


WRONG = [as_written(example) for rule in rulebook().values() for example in rule.examples]
PIECES = sorted(
    {word.surface for text in WRONG for word in tokenize(text)} | set('「」[]（）… "a资')
)


@settings(derandomize=True, max_examples=400, deadline=None)
@given(
    st.lists(st.sampled_from(PIECES), max_size=12).map("".join),
    st.sampled_from(WRONG),
    st.integers(0, 20),
    st.sampled_from(RolePair),
)
def test_any_text_gives_spans_that_slice_back(noise, wrong, cut, pair):
    for text in (wrong[cut:] + noise, noise + wrong[:cut]):
        reading = reading_of(Mail(sentences=[text]), objecting=["stiff", "rough"])
        scene = scene_of(reading, pair)
        found = find_misuse(scene) + find_wrong_register(reading, scene)
        for each in [*reading.sentences[0].spans, *(f for f in found if f.sentence == 0)]:
            assert each.text
            assert text[each.start : each.end] == each.text


APOLOGY = "あなたは青葉電装の小野です。三浦様に納期遅れを詫びる。黒田課長の伝言も入れる。"


@pytest.mark.parametrize(("text", "pair", "situation", "rules"), [
    ("上司に確認のうえ、ご連絡いたします。", "client", None, []),
    ("うちの松井さんから連絡します。", "client", None, ["own-side-titled"]),
    ("そのうちの松井さんは欠席です。", "client", None, []),
    ("黒田課長も申し訳ないとのことです。", "client", APOLOGY, ["own-side-titled"]),
    ("黒田課長も申し訳ないとのことです。", "boss", APOLOGY, []),
    ("料理長の坂井さんが腕をふるいます。", "customer", None, ["own-side-titled"]),
    ("町内会長の山田さんの紹介です。", "customer", None, []),
    ("ご入力してから送信してください。", "customer", None, ["humble-for-reader"]),
    ("ありがとうございました。", "boss", "部長からお祝いの言葉をもらったので返事を書く。", []),
    ("ご縁が切れませんように。", "colleague", "三浦さんの結婚式について、三浦さんに返信する。", ["taboo-at-wedding"]),
])  # fmt: skip
def test_sides_and_occasions_are_read_from_the_context(text, pair, situation, rules):
    found = misuse(text, role_pair=f"employee_to_{pair}", addressee="三浦様", situation=situation)
    assert [finding.rule for finding in found] == rules
