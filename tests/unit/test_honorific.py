import pytest

from jasocial.layers.honorific import find_honorifics
from jasocial.layers.honorific.forms import FORMS
from jasocial.layers.honorific.pattern import Table
from jasocial.morphology import tokenize


def tags(text, **options):
    return {span.honorific.value for span in find_honorifics(text, tokenize(text), **options)}


def matched(pattern, text):
    tokens = tokenize(text)
    return [
        text[tokens[first].start : tokens[stop - 1].end]
        for _, first, stop in Table([(pattern, None)]).find(tokens)
    ]


@pytest.mark.parametrize(("pattern", "expected"), [
    ("読む", ["読ん", "読み", "読ま"]),
    ("'読み", ["読み"]),
    ("読む&#未然形", ["読ま"]),
    ("読む ます|ない", ["読みます", "読まない"]),
    ("読む ます?", ["読ん", "読みます", "読ま"]),
    ("読む (ます)", ["読み"]),
    ("読む !ます", ["読ん", "読ま"]),
    ("!を 読む", ["読み", "読ま"]),
    ("(を) #動詞", ["読ん"]),
])  # fmt: skip
def test_the_pattern_notation_means_what_it_says(pattern, expected):
    assert matched(pattern, "本を読んだ。明日も読みます。今日は読まない。") == expected


@pytest.mark.parametrize(
    ("tag", "pattern", "example"),
    [(tag, *row) for tag, forms in FORMS.items() for row in forms.items()],
)
def test_every_form_is_found_in_its_example(tag, pattern, example):
    assert matched(pattern, example)
    assert tag.value in tags(example)


@pytest.mark.parametrize(("text", "expected"), [
    ("よろしくお願いします。", "polite"),
    ("いつもお世話になります。", "polite"),
    ("ご確認ください。", "polite"),
    ("申し訳ありません。", "polite"),
    ("明日は晴れますよね？", "polite"),
    ("昨日買った本を持っていきます。", "polite"),
    ("彼は「早く来いよ、伺うから」と言いました。", "polite"),
    ("資料を送ります（先週の分も含む）。", "polite"),
    ("先生に褒められました。", "polite"),
    ("会議が延期されました。", "polite"),
    ("部長は何時に戻られますか。", "polite respectful"),
    ("教えてくださり、ありがとうございます。", "polite respectful"),
    ("長らくお待たせしました。", "polite humble"),
    ("来ていただいてありがとう。", "humble informal"),
    ("明日休み！", "informal"),
    ("もう着いたよ😊", "informal"),
    ("寝坊したw", "informal"),
    ("金曜までに出すこと。", "informal"),
    ("早く寝なさい。", "informal"),
    ("・筆記用具を持参する", ""),
    ("日時：5月8日（水）", ""),
    ("https://example.com/a?b=1", ""),
    ("【持ち物】", ""),
    ("【提案】朝礼を短くする", ""),
    ("＜決めておくこと＞", ""),
    ("2. 椅子は何脚必要か", ""),
    ("一、期限を守る", ""),
    ("b) 手順を見直す", ""),
    ("✅ 資料を先に配る", ""),
    ("→ 待ち時間が減る", ""),
    ("6月2日（月）13:00〜", ""),
    ("第1希望 6月2日 午後1時〜", ""),
    ("・傘も持ってきてね", "informal"),
    ("また明日〜", "informal"),
    ("お体を大切に。", ""),
    ("感謝を込めて", ""),
    ("よいお年を。", ""),
    ("取り急ぎお礼まで。", ""),
    ("", ""),
])  # fmt: skip
def test_sentences_are_tagged_by_the_labelling_guide(text, expected):
    assert tags(text) == set(expected.split())


@pytest.mark.parametrize("text", ["会場について", "決めておくこと", "なぜ今なのか", "費用を抑える"])
def test_a_line_with_no_full_stop_among_sentences_with_one_is_a_heading(text):
    assert (tags(text, punctuated=True), tags(text)) == (set(), {"informal"})


@pytest.mark.parametrize("text", ["費用を抑える。", "明日は休むね", "あとはよろしく", "早く出せ"])
def test_plain_speech_is_no_heading(text):
    assert tags(text, punctuated=True) == {"informal"}


def test_a_span_shows_the_words_as_written():
    text = "ﾃﾞｰﾀは…明日お送りします。"
    spans = find_honorifics(text, tokenize(text))
    assert [(span.text, text[span.start : span.end]) for span in spans] == [
        ("お送りし",) * 2,
        ("ます",) * 2,
    ]
