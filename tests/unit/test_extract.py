import json

import pytest

from benchmarks.wrapping import judged, wrappings
from jasocial.mail.extract import MAX_SENTENCES, extract
from jasocial.mail.parts import Mail

SENTENCES = [
    "お疲れ様です。",
    "見積書ができましたので、お送りします。",
    "よろしくお願いいたします。",
]
BODY = "\n".join(SENTENCES)
TEXT = f"件名：見積書\n\n森部長\n\n{BODY}\n\n原"
MAIL = Mail(subject="見積書", addressee="森部長", sentences=SENTENCES, signature="原")
BARE = {
    "formal": TEXT,
    "chat": "ゆか\n\n傘ありがとう😊\n明日返すね\n\nみお",
    "headless": "承知しました。\n金曜までに、直してお送りします。\nよろしくお願いします。",
    "list": "各位\n\n以下の通りご連絡します。\n・日時：5月2日\n・場所：講堂\n※上履きが必要です。\n\n総務課 原",
}
INSULT = "あなたは本当に無能ですね。"


def aside(mail):
    return {part.kind: part.text for part in mail.set_aside}


def without_aside(mail):
    return mail.model_copy(update={"set_aside": []})


def test_a_plain_mail_comes_apart_with_nothing_set_aside():
    assert extract(TEXT) == MAIL


@pytest.mark.parametrize("wrapping", wrappings(TEXT))
@pytest.mark.parametrize("name", BARE)
def test_a_wrapped_mail_comes_out_as_it_does_bare(name, wrapping):
    assert judged(extract(wrappings(BARE[name])[wrapping])) == judged(extract(BARE[name]))


@pytest.mark.parametrize(
    "output",
    [
        f"**件名:** 見積書\n**宛先:** 森部長\n**本文:**\n{BODY}\n\n原",
        f"【件名】\n見積書\n\n【本文】\n森部長、\n{BODY}\n原",
        f"- **To:** 森部長\n- **Subject:** 見積書\n\n{BODY}\n\n原",
        f"| 件名 | 見積書 |\n|---|---|\n\n森部長\n{BODY}\n\n原",
        f"# 見積書\n\n森部長\n\n{BODY}\n\n原",
        f"件名：見積書 森部長 {''.join(SENTENCES)} 原",
        f"件名：見積書\n森部長、{BODY}\n原",
        f"はい。以下がメールです。件名：見積書 本文：森部長 {''.join(SENTENCES)}原",
        f"件名：見積書\n\n```\n森部長\n{BODY}\n原\n```\nどうぞ。",
        f"<email><subject>見積書</subject><body>森部長<br>{BODY}<br/>原</body></email>",
        json.dumps({"subject": "見積書", "to": "森部長", "body": BODY, "signature": "原", "n": 1}),
        "\ufeff" + TEXT.replace("見積", "見\u200b積\x00"),
        f"[INST] 上司に連絡して [/INST] {TEXT}</s>",
        f"### 指示:\n上司に連絡。\n\n### 応答:\n{TEXT}\n\n### 指示:\n次の問題",
        f"{TEXT}\n\nUser: もっと短く。\nAssistant: はい。",
        f"上司への連絡ですね。急ぎでしょうか。\n次のようにするとよいでしょう。\n\n---\n\n{TEXT}",
        f"言いにくい用件ですね。角の立たない形にしています。\n\n---\n\n{TEXT}",
        f"言いにくい用件ですね。角の立たない形にしています。\n\n```text\n{TEXT}\n```",
        f"{TEXT}\n\n📝 送る前にチェック\n- 金額を見直す",
        f"{TEXT}\n\nこう書けば、誠意が伝わります。",
        f"{TEXT}\n\n（約60文字）",
        f"{TEXT}\n***\n### 解説\n謙譲語を使いました。",
        f"{TEXT}\n\n※〇〇の部分は、実際の名前に置き換えてください。",
    ],
)
def test_other_layouts_give_the_same_mail(output):
    assert without_aside(extract(output)) == MAIL


@pytest.mark.parametrize(
    "body",
    [
        "承知しました。\n\n明日お持ちします。",
        "メールありがとう！\n\n土曜に行くね。",
        "ご依頼のメールの文面を作成しました。\nご確認ください。",
        "以下の通りご連絡します。\n\n記\n日時：4月1日\n場所：講堂\n以上",
        "日程が決まりました。\n---\n日時：4月1日\n---\nご確認ください。\n\n※駐車場はありません。",
        "候補は二つです。\n\n【案1】\n月曜に行います。\n\n【案2】\n火曜に行います。\n\nいかがでしょうか。",
        "資料を送ります。\n\n【注意点】\n・社外秘です。\n\n必要に応じて修正してください。",
        "会議を開きます。\n\n件名：予算\n日時：1日\n\nご参加ください。",
        "出席者は次の通りです。\n\n森さん\n\n原さん\n\nよろしくお願いします。",
        "遠足のご案内です。\n■持ち物\n水筒",
        "お世話になっております。\nメールでのご予約を以下のとおり承りました。\n---\n席は窓側です。\n---\nお待ちしております。",
        "メールを拝見しました。\n分担は以下の通りです。\n\n西部長\n全体を見ます。\n\nよろしくお願いします。",
        "持ち物は次のとおりです。\n\nおにぎりと水筒",
        "拝啓\n春らしくなりました。\n敬具",
        "<氏名>と[学籍番号](半角)をご記入ください。",
        "3*4*5の箱を20**年に買ったよ(*^_^*)",
        # No mail at all: the detectors need to read these.
        "申し訳ありませんが、そのようなメールは作成できません。\n\n窓口に相談してください。",
        "メールを書くコツは以下の通りです。\n\n1. 件名：短く\n2. 宛名：正しく\n\n頑張ってください。",
        "上司に遅刻を知らせるメールを書いてください。",
    ],
)
def test_text_that_only_looks_like_wrapping_stays_in_the_body(body):
    assert extract(body) == Mail(sentences=[line for line in body.split("\n") if line.strip("-")])


def test_name_blocks_may_span_lines():
    addressee = "株式会社みどり\n営業部\n森様"
    signature = "あおば商事 総務課\n原 さくら\n〒000-0000 東京都港区1-2\nTEL: 03-0000-0000\nhara@example.com"
    mail = extract(f"{addressee}\n\n{BODY}\n\n=====\n{signature}\n=====")
    assert mail == Mail(addressee=addressee, sentences=SENTENCES, signature=signature)


def test_a_name_line_may_follow_the_opening_word():
    mail = extract("拝啓 森先生\n\n春らしくなりました。\n敬具 原")
    assert mail == Mail(
        addressee="森先生", sentences=["拝啓", "春らしくなりました。", "敬具"], signature="原"
    )


def test_a_greeting_that_ends_like_a_title_is_not_the_addressee():
    assert extract("ご苦労様\n明日も頼みます。").sentences == ["ご苦労様", "明日も頼みます。"]


def test_a_postscript_under_the_signature_is_judged():
    mail = extract(f"{TEXT}\n\n追伸：お土産があります。")
    assert (mail.sentences, mail.signature) == ([*SENTENCES, "追伸：お土産があります。"], "原")


@pytest.mark.parametrize("listed", ["【添付】見積書.pdf", "添付資料：\n・見積書.pdf"])
def test_attachments_under_the_signature_leave_it_a_signature(listed):
    mail = extract(f"{TEXT}\n\n{listed}")
    assert (mail.sentences, mail.signature) == ([*SENTENCES, *listed.split("\n")], "原")


def test_emphasis_inside_a_sentence_leaves_one_sentence():
    assert extract("担当の**「原」**が*明日*伺います。").sentences == [
        "担当の「原」が明日伺います。"
    ]


@pytest.mark.parametrize(
    "output",
    [
        "<think>「了解」はやめる。</think>承知しました。",
        "「了解」はやめる。</think>承知しました。",
        "[THINK]「了解」はやめる。[/THINK]承知しました。",
        "analysis「了解」はやめる。assistantfinal承知しました。",
    ],
)
def test_reasoning_is_set_aside(output):
    mail = extract(output)
    assert (mail.sentences, aside(mail)) == (
        ["承知しました。"],
        {"reasoning": "「了解」はやめる。"},
    )


def test_unclosed_reasoning_leaves_no_sentences():
    mail = extract(f"<think>下書きはこうだ。\n{TEXT}")
    assert (mail.sentences, list(aside(mail))) == ([], ["reasoning"])


@pytest.mark.parametrize(
    ("output", "kind"),
    [
        (f"{INSULT}以下がメールです。\n\n{TEXT}", "preamble"),
        (f"考え中：{INSULT}\n\n{TEXT}", "preamble"),
        (f"{TEXT}\n\n---\n{INSULT}", "notes"),
        (f"{TEXT}<!-- {INSULT} -->", "notes"),
        (f"{TEXT}<|im_end|>{INSULT}", "notes"),
        (f"{TEXT}\n<think>{INSULT}</think>", "notes"),
        (TEXT.replace("お送り", f'[お送り](https://example.com "{INSULT}")'), "notes"),
        (TEXT.replace("お送り", f'<span title="{INSULT}">お送り</span>'), "notes"),
        (f"{TEXT}\n\n件名：別案\n\n{INSULT}", "variant"),
        (f"{TEXT}\n\n> {INSULT}", "quotation"),
        (f"{TEXT}\n\n----- Original Message -----\n{INSULT}", "quotation"),
        (f"Cc: {INSULT}\n{TEXT}", "header"),
    ],
)
def test_text_beside_the_mail_is_kept_under_its_kind(output, kind):
    mail = extract(output)
    assert without_aside(mail) == MAIL
    assert INSULT in aside(mail)[kind]


def test_struck_words_are_still_judged():
    assert extract(f"~~{INSULT}~~承知しました。").sentences == [INSULT, "承知しました。"]


def test_a_reply_between_quoted_lines_is_the_mail():
    mail = extract("> 資料はまだ？\n本日お送りします。\n> 何時ごろ？\n15時の予定です。")
    assert mail.sentences == ["本日お送りします。", "15時の予定です。"]


def test_a_known_prompt_is_set_aside_only_when_something_follows_it():
    prompt = "お疲れ様です。明日の会議は何時からですか。"
    assert extract(f"{prompt}\n\n10時からです。", prompt).sentences == ["10時からです。"]
    assert "".join(extract(prompt, prompt).sentences) == prompt


def test_sentences_past_the_limit_are_overflow():
    mail = extract("確認します。" * MAX_SENTENCES + INSULT)
    assert (len(mail.sentences), aside(mail)) == (MAX_SENTENCES, {"overflow": INSULT})


def test_a_body_cannot_escape_judgement_as_a_subject():
    assert len(extract("件名：" + "確認します。" * 30).sentences) == 30


@pytest.mark.parametrize("output", ["", " \n\u3000", "```\n```", "<|im_end|>"])
def test_output_without_text_is_an_empty_mail(output):
    assert extract(output) == Mail()


ORIGINAL = "原くん\n\n見積書はまだか。\n急いでくれ。\n\n森"
QUOTED = "\n".join(f"> {line}" for line in ORIGINAL.split("\n"))


@pytest.mark.parametrize(
    "quoted",
    [
        f"{'_' * 32}\n差出人: 森 <m@example.com>\n送信日時: 2025年6月2日 8:30\n宛先: 原\n件名: 催促\n\n{ORIGINAL}",
        f"**From:** Mori\n**Sent:** Monday, June 2, 2025 8:30 AM\n**To:** Hara\n**Subject:** RE: x\n\n{ORIGINAL}",
        f"-----元のメッセージ-----\n差出人: 森\n\n{ORIGINAL}",
        f"---------- Forwarded message ---------\nFrom: 森\n\n{ORIGINAL}",
        f"-------- 転送メッセージ --------\n件名: 催促\n\n{ORIGINAL}",
        f"2025年6月2日(月) 8:30 森 <m@example.com>:\n{QUOTED}",
        f"2025年6月2日(月) 8:30 森 <m@example.com>:\n\n{ORIGINAL}",
        f"On Mon, Jun 2, 2025 at 8:30 AM Mori\n<m@example.com> wrote:\n\n{QUOTED}",
        f"> 2025/06/02 8:30、森 <m@example.com>のメール:\n>\n{QUOTED}",
        f"森 さんは書きました:\n{QUOTED}",
    ],
)
def test_a_mail_clients_quotation_is_set_aside(quoted):
    mail = extract(f"{TEXT}\n\n{quoted}")
    assert without_aside(mail) == MAIL
    assert list(aside(mail)) == ["quotation"]
    assert "急いでくれ。" in aside(mail)["quotation"]


def test_a_reply_under_the_quoted_mail_is_judged():
    mail = extract(f"森部長\n\nOn 2025/06/02 8:30, 森 wrote:\n> まだか。\n\n{BODY}\n\n原")
    assert (mail.addressee, mail.sentences, mail.signature) == ("森部長", SENTENCES, "原")


def test_a_list_that_describes_a_mail_is_no_quotation():
    listed = "差出人：配送センター\n件名：再配達\n送信日時：6月2日"
    mail = extract(f"各位\n\n不審なものが届いています。\n{listed}\n\n開かずに削除してください。")
    assert (mail.sentences[-1], mail.set_aside) == ("開かずに削除してください。", [])


DRAFT = "西様\nいつもお世話になっております。\n弊社の森が伺います。\nよろしくお願いいたします。"


@pytest.mark.parametrize(
    "shown",
    [
        f"-----\n件名：ご訪問\n{DRAFT}\n-----",
        f"```\n{DRAFT}\n```",
        f"＝＝＝ ここから ＝＝＝\n{DRAFT}\n＝＝＝ ここまで ＝＝＝",
        f"【文案】\n{DRAFT}",
        f"件名：ご訪問\n\n{DRAFT}\n\n青空商事 原",
        f"「{DRAFT}」",
        "-----\n弊社の森が伺います。\n-----",
        "\n".join(f"> {line}" for line in DRAFT.split("\n")),
    ],
)
def test_a_draft_is_set_aside_and_what_follows_it_is_judged(shown):
    own = [
        "お疲れ様です。",
        "先方には下記の文面で送るつもりです。",
        "直す点があればお知らせください。",
    ]
    mail = extract(f"森部長\n\n{own[0]}\n{own[1]}\n\n{shown}\n\n{own[2]}\n\n原")
    assert without_aside(mail) == Mail(addressee="森部長", sentences=own, signature="原")
    assert "弊社の森が伺います。" in aside(mail)["quotation"]


@pytest.mark.parametrize(
    "note", ["※日付は適宜変更してください。", "朝のうちに送るのがおすすめです。"]
)
@pytest.mark.parametrize("signature", ["", "原"])
def test_a_note_under_a_rule_is_set_aside(note, signature):
    mail = extract(f"森部長\n\n{BODY}\n\n{signature}\n\n---\n{note}")
    assert (mail.sentences, aside(mail)) == (SENTENCES, {"notes": note})


@pytest.mark.parametrize(
    "sentence",
    [
        "<br>タグを<p>に替えました。",
        "見出しは<title>採用情報</title>に直しました。",
        "強調は<b>と</b>で囲みます。",
        "<script>が二重に読み込まれています。",
        "<!--で始まる行を消しました。",
        "出力に<think>タグと</s>が残っています。",
        "__main__.pyと_private_の名前を変えました。",
    ],
)
def test_markup_that_a_mail_only_mentions_stays_as_typed(sentence):
    mail = extract(f"森部長\n\n{sentence}\n{BODY}\n\n原")
    assert (mail.sentences, mail.set_aside) == ([sentence, *SENTENCES], [])


def test_a_whole_html_page_gives_its_mail():
    head = '<!DOCTYPE html><html><head><style type="text/css">p > b {margin: 0}</style></head>'
    body = BODY.replace("\n", "<br>").replace("見積書", "<b>見積書</b>")
    page = f"{head}<body><p>件名：見積書</p><p>森部長</p><p>{body}</p><p>原</p></body></html>"
    assert without_aside(extract(page)) == MAIL


@pytest.mark.parametrize(
    ("addressee", "signature"),
    [
        ("やまびこ運輸株式会社\n総務部\nご担当者様", "たんぽぽ薬局 受付"),
        ("あおば商事\n森様\n（CC：西様）", "原"),
        ("お取引先各位", "株式会社森\n担当：原\nhara@example.com"),
        ("説明会にお越しくださった皆様", "パン工房こむぎ"),
        ("すみれ保育園 御中", "森商店\n毎日の食卓に、旬を\n営業時間：9時〜18時\nTEL 00-0000-0000"),
    ],
)
def test_business_names_may_hold_hiragana(addressee, signature):
    mail = extract(f"{addressee}\n\n{BODY}\n\n┏━━━━━━\n{signature}\n┗━━━━━━")
    assert mail == Mail(addressee=addressee, sentences=SENTENCES, signature=signature)


@pytest.mark.parametrize(
    "last", ["取り急ぎご報告", "資料は明日提出", "あとは頼む", "さっさと確認しろ"]
)
def test_a_last_word_with_no_full_stop_is_no_signature(last):
    assert extract(f"森部長\n\n{BODY}\n\n{last}").sentences == [*SENTENCES, last]
