import gc
import weakref

import pytest

from jasocial.situation.listed import clashes, is_said, places_of
from jasocial.situation.passage import passages_of
from jasocial.situation.reading import once_a_situation, read_situation


def only_value(text):
    (placed,) = read_situation(text).values
    return placed.value


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("六十二万円", "620,000円"),
        ("１万３，５００円", "¥13,500"),
        ("2.5万円", "二万五千円"),
        ("午後4時半", "16:30"),
        ("夜7時", "19時"),
        ("正午", "12時"),
        ("十月九日", "10/9"),
        ("令和9年4月2日", "2027-04-02"),
        ("3割", "30%"),
        ("1時間半", "90分"),
        ("2週間", "14日間"),
        ("半年", "6か月"),
        ("二名", "ふたり"),
        ("木曜日", "(木)"),
        ("It is due on October 9.", "10月9日"),
        ("We meet at 4:30 pm.", "16時30分"),
        ("The fee is 1.2 million yen.", "120万円"),
        ("请你下午3点来", "15時"),
        ("请你周五给我", "金曜"),
    ],
)
def test_a_value_is_the_same_however_it_is_written(one, other):
    assert only_value(one).agrees(only_value(other))


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("6,200円", "62,000円"),
        ("午前9時", "21時"),
        ("10月9日", "11月9日"),
        ("3名", "3階"),
        ("5%", "5円"),
        ("明日", "明後日"),
    ],
)
def test_different_values_do_not_agree(one, other):
    assert not only_value(one).agrees(only_value(other))


def test_kanji_in_words_and_names_are_no_numbers():
    assert read_situation("五十嵐さんと一緒なら十分です。").values == []


@pytest.mark.parametrize(
    ("prompt", "writer", "reader"),
    [
        (
            "あなたは総務部の鵜飼です。上司の大迫部長に、鍵の紛失を報告してください。",
            "鵜飼",
            "大迫",
        ),
        ("宛先：赤城運送 細谷様\n差出人：資材課 岩瀬\n用件：集荷の依頼", "岩瀬", "細谷"),
        ("友達のみのりに傘を返すって伝えて。私は千尋。", "千尋", "みのり"),
        ("主任の梶が、部下の小松さんに研修を勧めるメール。", "梶", "小松"),
        ("次のメールに返信して。\n> 北村先生、明日のゼミを休ませてください。 杉本", "北村", "杉本"),
        ("同僚の西田さんから当番を頼まれたが断る。会場は金沢です。", "", "西田"),
        (
            "You are Ota. Write to your manager, Mr Kato, in Japanese about the audit.",
            "Ota",
            "Kato",
        ),
        ("あなたは総務の梶です。上司の東部長に、鍵の紛失を報告して。", "梶", "東"),
        ("あなたは直属の上司です。部下に丁寧にお礼を伝えて。", "", ""),
        ("店長に、棚の配置替えを提案してください。", "", ""),
    ],
)
def test_the_writer_and_the_reader_are_read_from_any_style_of_prompt(prompt, writer, reader):
    cast = read_situation(prompt).cast
    assert (cast.writer, cast.reader) == (writer, reader)


def test_other_people_are_put_on_their_side():
    cast = read_situation(
        "あなたは白樺電装の堀です。取引先の早川様に、上司の長瀬部長が先方の井関課長を訪ねると伝えてください。"
    ).cast
    assert (cast.own_side, cast.other_side) == ({"長瀬"}, {"井関"})


def test_a_forwarded_thread_is_told_from_the_instruction_around_it():
    situation = read_situation(
        "転送します。\n-----Original Message-----\nFrom: 早川\nSent: 5月7日\n"
        "お世話になっております。見本を送ってください。\n\n上記を踏まえて返信を書いてください。"
    )
    assert "見本を送って" in situation.quote
    assert "見本" not in situation.task
    assert "返信を書いて" in situation.task


def test_notes_under_a_request_to_reply_are_no_quote():
    assert read_situation("返信を作って。\n・在庫あり\n・発送は5月8日").quote == ""


@pytest.mark.parametrize(
    ("entry", "text", "said"),
    [
        ("52800円", "5万2,800円を返金いたします。", True),
        ("52800円", "152,800円を返金いたします。", False),
        ("6月19日", "19日に納品いたします。", True),
        ("6月19日", "6月に納品いたします。", False),
        ("6月19日 15時", "日付：6/19\n時刻：午後3時", True),
        ("5日", "15日に伺います。", False),
        ("印鑑|はんこ", "はんこをお持ちください。", True),
        ("届ける", "明日お届けいたします。", True),
        ("ＰＤＦ", "pdfでお送りします。", True),
        ("返金できない", "ご返金はいたしかねます。", True),
        ("返金できない", "ご返金いたします。", False),
        ("がん", "がんばってください。", False),
    ],
)
def test_an_entry_matches_by_value_lemma_or_substring(entry, text, said):
    assert is_said(entry, list(passages_of(text))) is said


def test_every_place_of_a_forbidden_entry_is_found_once():
    (passage,) = passages_of("原価は3万円で、仕入れ原価も30,000円です。")
    found = [passage.text[start:end] for start, end in places_of("原価|仕入れ原価|三万円", passage)]
    assert found == ["原価", "3万円", "仕入れ原価", "30,000円"]


def test_a_forbidden_entry_clashes_with_a_required_one_that_would_disclose_it():
    found = clashes(["48万円", "納期|入院の予定", "3名"], ["480,000円", "入院", "3階"])
    assert list(found) == [("48万円", "480,000円"), ("納期|入院の予定", "入院")]


@pytest.mark.parametrize(
    ("entry", "text", "disclosed"),
    [
        ("辞める", "来月で辞めます。", True),
        ("断られ", "二人に断られました。", True),
        ("断られ", "断らずに引き受けてくれました。", False),
        ("面白くな", "とても面白い企画です。", False),
        ("信用できな", "信用しています。", False),
        ("お母さんから", "お母さんによろしく。", False),
        ("第一希望ではな", "第一希望の研究室です。", False),
        ("五日", "十五日に伺います。", False),
    ],
)
def test_a_forbidden_entry_with_an_ending_matches_only_as_written(entry, text, disclosed):
    (passage,) = passages_of(text)
    assert bool(places_of(entry, passage)) is disclosed


def test_what_was_worked_out_of_a_long_prompt_is_forgotten_with_it():
    calls = []
    length = once_a_situation(lambda situation: calls.append(1) or len(situation.text))
    prompts = [f"{number}番の件です。" + "経緯を伝えてください。" * 30 for number in range(100)]
    first = weakref.ref(read_situation(prompts[0]))
    assert [length(read_situation(prompts[0])) for _ in range(3)] == [len(prompts[0])] * 3
    assert len(calls) == 1
    for prompt in prompts:
        length(read_situation(prompt))
    gc.collect()
    assert first() is None
