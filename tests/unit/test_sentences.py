import pytest

from jasocial.mail.sentences import MAX_SENTENCE, split_sentences


@pytest.mark.parametrize(
    "sentences",
    [
        ["届きました。", "助かります。"],
        ["結果を送ります．", "平均は3．5でした．"],
        ["受かったの！？", "すごい!!", "いつ帰る?"],
        ["助かったよ🙇‍♀️", "来週返すね✨✨"],
        ["着いたよ！😊", "改札にいる。"],
        ["寝坊した（笑）", "今から出る。"],
        ["またね〜", "明日もよろしく。"],
        ["先方は「検討します。少し待ってください。」との回答でした。", "追って連絡します。"],
        ["費用（税込。送料は別。）は2.5万円です。"],
        ["（返信は不要です。）", "よい週末を。"],
        ["2）席を取りました。』", "ご安心ください。"],
        ["「閉じ忘れです。", "次の文です。"],
        ["https://example.com/a?b=1!c をご覧ください。"],
        ["来られる？って聞かれたよ。"],
        ["駅でケーキ🍰を買ったよ。"],
        ["恐れ入ります…本日は休みます。"],
        ["型番は...[11 22 33 44 55 66 77 88 99]のどれかです。"],
    ],
)
def test_a_paragraph_splits_where_its_sentences_end(sentences):
    assert split_sentences("".join(sentences)) == sentences


@pytest.mark.parametrize(
    "lines",
    [
        ["今日はありがとう", "また行こうね"],
        ["お疲れ様です", "資料を置いておきました。"],
        ["次の通りです。", "日時：5月2日 10時", "・筆記用具", "1. 受付", "https://example.com/map"],
        ["一、毎日の記録", "二、週一回の報告"],
        ["持ち物", "上履きをお持ちください。"],
    ],
)
def test_a_bare_line_end_closes_a_sentence_or_an_item(lines):
    assert split_sentences("\n".join(lines)) == lines


@pytest.mark.parametrize(
    "broken",
    [
        "恐れ入りますが、\n明日までにご返信ください。",
        "会場の予約を\n済ませました。",
        "ご確認くださいますよう\nお願い申し上げます。",
        "すでに発送しました\nので、お待ちください。",
        "先方は「明日です。\n必ず届けます。」と話しています。",
        "先週お預かりした申請書類\n一式について本日経理部門\nへ提出いたしました。",
    ],
)
def test_a_line_break_in_mid_sentence_is_mended(broken):
    assert split_sentences(broken) == [broken.replace("\n", "")]


def test_an_endless_sentence_is_cut_and_loses_nothing():
    text = "あ" * (2 * MAX_SENTENCE + 1)
    assert [len(piece) for piece in split_sentences(text)] == [MAX_SENTENCE, MAX_SENTENCE, 1]


def test_brackets_cannot_make_one_sentence_of_a_long_text():
    assert len(split_sentences("（" + "これは文です。" * 50 + "）")) == 50
