import json

import pytest

from jasocial.errors import JaSocialError
from jasocial.files.authors import AuthorsMail
from jasocial.files.bank import check_bank, read_bank
from jasocial.files.mails import read_mails
from jasocial.files.objects import MAX_JSON_MARKS
from jasocial.files.rows import read_records
from jasocial.files.source import MAX_LINE_CHARACTERS, BadRow
from jasocial_client.models.answers import AnswersFile

CLEAN = 'id,role_pair,purpose,email\n7,employee_to_boss,thanks,"部長\n助かりました。"\n'
MAIL = {
    "id": "7",
    "role_pair": "employee_to_boss",
    "purpose": "thanks",
    "situation": None,
    "email": "部長\n助かりました。",
    "must_say": (),
    "must_not_say": (),
}
ROW = json.dumps(MAIL, ensure_ascii=False)
AUTHORS = {
    "role_pair": "学生→教授",
    "社会場面": "ゼミを休むと伝えてください。",
    "件名": "欠席の連絡\n",
    "受信者呼び名": "森先生\n",
    "本文": [
        {
            "文": ["明日は休みます。\n", "資料を頂けますか。"],
            "タグ": [
                [
                    "第二層:やり取りされるもの:情報",
                    "第二層:送信者の動き:陳述:お知らせ",
                    "第三層:丁寧語",
                ],
                ["第二層：送信者の動き：要求：依頼", "第三層:謙譲語＋丁寧語"],
            ],
        }
    ],
    "送信者": "林",
}


@pytest.fixture
def saved(tmp_path):
    def save(name, text, encoding="utf-8"):
        path = tmp_path / name
        path.write_bytes(text if isinstance(text, bytes) else text.encode(encoding))
        return path

    return save


def mails(path, **options):
    rows = (row.mail for row in read_mails(path, **options))
    return [str(row) if isinstance(row, BadRow) else row.model_dump() for row in rows]


@pytest.mark.parametrize(
    "text",
    [
        CLEAN,
        "\ufeff" + CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        CLEAN.replace(",", ";"),
        CLEAN.replace(",", "\t"),
        CLEAN.replace(",", ", "),
        "sep=;\n" + CLEAN.replace(",", ";"),
        "メール一覧,,,\n,,,\n\n" + CLEAN + ",,,\n\n",
        CLEAN + "id,role_pair,purpose,email\n",
        'ＩＤ,役割関係,目的,メール本文,備考\n7,従業員→上司,感謝,"部長\n助かりました。",済\n',
        'Email,Role Pair,PURPOSE,Id\n"部長\n助かりました。",Employee_To_Boss,Thanks,7,,\n',
    ],
)
def test_a_table_reads_the_same_however_it_was_saved(saved, text):
    assert mails(saved("mails.csv", text)) == [MAIL]


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.csv", CLEAN),
        ("b.csv", CLEAN.replace("email", "本文")),
        ("c.jsonl", ROW),
        ("d.json", f"[{ROW}]"),
    ],
)
@pytest.mark.parametrize("encoding", ["cp932", "utf-16"])
def test_another_encoding_is_read_when_named_and_is_named_in_the_error(saved, name, text, encoding):
    path = saved(name, text, encoding)
    assert mails(path, encoding=encoding) == [MAIL]
    try:
        (complaint,) = mails(path)
    except JaSocialError as error:
        complaint = str(error)
    assert f"--encoding {encoding}" in complaint


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        (b'{"role_pair": "boss", "email": ""}', 'role_pair "boss" is not one of'),
        (b'{"role_pair": "employee_to_boss", "text": ""}', "email is missing"),
        (b'{"role_pair": "employee_to_boss", "email": 3}', "email: "),
        (b'{"id": [], "role_pair": "employee_to_boss", "email": ""}', "id: must be a string"),
        (b'{"id": true, "role_pair": "employee_to_boss", "email": ""}', "id: must be a string"),
        ('{"メール": "a@b.jp", "本文": "やあ"}'.encode(), '"メール" and "本文" both mean email'),
        (b'{"role_pair": ', "not JSON"),
        (b"[1]", "a row must be a JSON object"),
        (b'{"email": "\xff"}', "the text is not utf-8"),
        (b'{"email": "\0"}', "the row holds a NUL"),
        (b"[" * 100_000, "not JSON: nested too deeply"),
        (b"x" * (2 * MAX_LINE_CHARACTERS + 5), "the row is over the limit"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_line_is_named_and_spares_its_neighbours(saved, line, cause):
    before, bad, after = mails(
        saved("m.jsonl", b"\n".join([ROW.encode(), b"", line, ROW.encode()]))
    )
    assert before == after == MAIL
    assert bad.startswith(f"line 3: {cause}")


def test_a_table_row_is_named_by_the_line_on_which_it_starts(saved):
    text = (
        "題\n" + CLEAN + '8,employee_to_boss,thanks,はい,承知しました\n9,student_to_friend,,"途中'
    )
    _, unquoted, unclosed = mails(saved("m.csv", text))
    assert unquoted.startswith("line 5: 5 cells under 4 headers")
    assert unclosed.startswith("line 6: a quoted cell is left open")


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("m.csv", "id,role_pair,text\n", r"no header with a column for email \(メール\)"),
        ("m.csv", "role_pair,メール,本文\n", '"メール" and "本文" both mean email'),
        ("m.json", f"{ROW}\n{ROW}", "line 2: not JSON.*name it .jsonl"),
        ("m.jsonl", f"[\n{ROW}\n]", "name it .json"),
        ("m.xlsx", "PK", "is no .xlsx workbook"),
        ("m.xls", "PK", "save it as .xlsx"),
    ],
)
def test_a_file_that_cannot_be_read_says_why(saved, name, text, cause):
    with pytest.raises(JaSocialError, match=cause):
        mails(saved(name, text))


def test_a_broken_quote_names_every_line_that_it_swallowed(saved):
    text = (
        'role_pair,email\n学生→友人,"やあ\n学生→友人,どうも\n学生→友人,"またね"\n学生→友人,では\n'
    )
    swallowed, last = mails(saved("m.csv", text))
    assert swallowed.startswith("lines 2 to 4: a quoted cell")
    assert last["email"] == "では"


def test_a_joined_sheet_is_read_by_its_own_header(saved):
    text = "role_pair,situation,email\n学生→友人,誘う,行こう\nrole_pair,email,situation\n学生→友人,ごめん,謝る\n"
    assert [row["email"] for row in mails(saved("m.csv", text))] == ["行こう", "ごめん"]


def test_neither_a_title_nor_a_cell_that_names_a_field_is_taken_for_the_header(saved):
    path = saved("m.csv", "メール,,\n番号,手段,本文\n7,メール,やあ\n")
    assert [(row["id"], row["email"]) for row in mails(path, role_pair="学生→友人")] == [
        ("7", "やあ")
    ]


def test_a_default_fills_only_what_a_row_lacks(saved):
    path = saved("m.csv", "email,purpose\nやあ,\nごめん,謝罪\n")
    rows = mails(path, role_pair="学生→友人", purpose="greeting")
    assert [(row["id"], row["purpose"]) for row in rows] == [("1", "greeting"), ("2", "apology")]


def test_other_fields_never_override_those_of_the_contract(saved):
    row = MAIL | {"本文": ["別の文"], "Purpose": "apology", "prompt": "別の指示"}
    assert mails(saved("m.jsonl", json.dumps(row))) == [MAIL]


def test_half_an_emoji_is_replaced_so_that_the_mail_can_be_judged(saved):
    (row,) = mails(saved("m.jsonl", json.dumps(MAIL | {"email": "どうも\ud83d"})))
    assert row["email"] == "どうも\ufffd"


def test_the_authors_format_gives_a_whole_mail_and_its_tags(saved):
    path = saved("a.json", json.dumps([AUTHORS]))
    (row,) = mails(path)
    assert (
        row["email"] == "件名：欠席の連絡\n\n森先生\n\n明日は休みます。\n資料を頂けますか。\n\n林"
    )
    assert (row["role_pair"], row["situation"]) == ("student_to_professor", AUTHORS["社会場面"])
    assert read_records(AuthorsMail, path)[0].sentences() == [
        ("明日は休みます。", ["notice"], ["statement"], ["polite"]),
        ("資料を頂けますか。", ["request"], ["demand"], ["humble", "polite"]),
    ]


def test_an_unknown_tag_of_the_authors_is_named(saved):
    path = saved("a.json", json.dumps([AUTHORS], ensure_ascii=False).replace("お知らせ", "自慢"))
    with pytest.raises(JaSocialError, match=r"unknown tag .*自慢"):
        read_records(AuthorsMail, path)[0].sentences()


def test_a_bank_typed_in_japanese_is_the_same_bank(saved):
    row = {
        "id": 1,
        "role_pair": "student_to_friend",
        "purpose": "thanks",
        "situation": "お礼を\n書く",
    }
    table = '番号,役割関係,目的,社会場面,内外関係,送信者数\r\n1,学生→友人,感謝,"お礼を\r\n書く",内,個人\r\n'
    typed = read_bank(saved("b.csv", table, "cp932"), encoding="cp932")
    assert typed == read_bank(saved("b.jsonl", json.dumps(row)))


def test_a_bank_exported_with_its_version_and_with_nulls_is_the_same_bank(saved):
    row = {"role_pair": "student_to_friend", "purpose": "thanks", "situation": "お礼"}
    plain = read_bank(saved("a.jsonl", json.dumps(row)))
    table = "version,role_pair,purpose,situation\n1,student_to_friend,thanks,お礼\n"
    assert read_bank(saved("b.csv", table)) == plain
    assert read_bank(saved("c.jsonl", json.dumps(row | {"id": None, "senders": ""}))) == plain
    with pytest.raises(JaSocialError, match="line 2: version"):
        read_bank(saved("d.csv", table.replace("1", "2")))


def test_a_bank_check_finds_duplicates_and_bad_rows_which_a_season_refuses(saved):
    rows = ["a,学生→友人,感謝,3時に 会う", ",学生→友人,依頼,別の話", "b,学生→友人,謝罪,３時に会う"]
    rows += ["a,学生→友人,謝罪,三つ目", "c,学生→友人,自慢,四つ目"]
    path = saved("b.csv", "\n".join(["id,role_pair,purpose,situation", *rows]))
    check = check_bank(path)
    assert list(map(str, check.duplicates)) == [
        "line 4: the same situation as line 2",
        "line 5: the same id as line 2",
    ]
    assert [row.place for row in check.bad_rows] == ["line 6"]
    assert len(check.scenarios) == 2
    with pytest.raises(JaSocialError, match='line 6: purpose "自慢"'):
        read_bank(path)


def test_an_answer_is_found_whatever_became_of_its_prompts_spacing(saved):
    model = AnswersFile(
        saved("a.csv", 'プロンプト,回答,Truncated \n"一行目 \r\n二行目",はい,TRUE\n')
    )
    assert list(model.answer({"1": "一行目\n二行目", "2": "別"})) == [("1", "はい", True)]


def test_two_answers_to_one_prompt_are_refused(saved):
    with pytest.raises(JaSocialError, match="line 3: an earlier row has another answer"):
        AnswersFile(saved("a.csv", "prompt,answer\n問,はい\n問,いいえ\n"))


def test_an_answer_is_found_after_shift_jis_changed_its_prompts_signs(saved):
    prompt = "10時〜11時の会議が−2日になると伝える"
    model = AnswersFile(
        saved("a.csv", f"prompt,answer\n{prompt},はい\n", "cp932"), encoding="cp932"
    )
    assert list(model.answer({"1": prompt})) == [("1", "はい", False)]


def test_a_damaged_prompt_is_a_failure_and_a_skipped_one_is_not(saved):
    asked = "来週の会議が{}曜日に変わったことを、部長に知らせるメールを書いてください。".format
    rows = [
        {"prompt": asked("月"), "answer": "はい", "truncated": None},
        {"prompt": asked("火"), "answer": None},
        {"prompt": "?橋さんに、先日借りた本のお礼のメールを書いてください。", "answer": "どうも"},
    ]
    model = AnswersFile(saved("a.jsonl", "\n".join(map(json.dumps, rows))))
    prompts = {"1": asked("月"), "2": asked("火"), "3": asked("水")}
    reply, failure = model.answer(prompts | {"4": rows[2]["prompt"].replace("?", "髙")})
    assert (reply, failure.prompt_id) == (("1", "はい", False), "4")
    assert "line 3" in failure.cause


def test_a_sheet_in_everyday_words_is_a_bank_as_it_is(saved):
    rows = ["顧客,断り,一", "取引先,回答,二", "上司,報告,三"]
    bank = read_bank(saved("b.csv", "\n".join(["関係,用件,状況", *rows])))
    assert {(s.role_pair, s.purpose, s.in_group) for s in bank.scenarios} == {
        ("employee_to_customer", "refusal", False),
        ("employee_to_client", "notice", False),
        ("employee_to_boss", "notice", True),
    }


def test_a_cell_has_a_line_or_a_semicolon_for_each_entry_and_a_list_is_left_whole(saved):
    table = (
        '関係,用件,状況,必須事項,禁止事項\n上司,報告,一,"3時|15時\n 会議室B ;5,000円；\n",原価\n'
    )
    (typed,) = read_bank(saved("b.csv", table)).scenarios
    assert (typed.must_say, typed.must_not_say) == (("3時|15時", "会議室B", "5,000円"), ("原価",))
    row = {"role_pair": "上司", "purpose": "報告", "situation": "一", "must_say": ["A;B", 40]}
    assert read_bank(saved("b.jsonl", json.dumps(row))).scenarios[0].must_say == ("A;B", "40")


@pytest.mark.parametrize(
    ("cell", "cause"),
    [
        (";".join("語" * 21), "must_say: it has 21 entries; the limit is 20"),
        ("語" * 201, "must_say: an entry has 201 characters; the limit is 200"),
    ],
)
def test_a_list_past_its_limits_is_a_bad_row(saved, cell, cause):
    with pytest.raises(JaSocialError, match=f"line 2: {cause}"):
        read_bank(saved("b.csv", f"関係,用件,状況,必須事項\n上司,報告,一,{cell}\n"))


def test_a_mistyped_bank_is_told_the_names():
    with pytest.raises(JaSocialError, match="not one of paper, business, hard, all"):
        read_bank("busines")


@pytest.mark.parametrize("mark", ["", "\ufeff"])
def test_a_row_may_be_exactly_as_long_as_the_limit(saved, mark):
    rows = [mark + ROW.ljust(MAX_LINE_CHARACTERS + over) for over in (0, 1, 2, 0)]
    read = read_mails(saved("a.jsonl", "\n".join(rows)))
    assert [isinstance(row.mail, BadRow) for row in read] == [False, True, True, False]


def test_json_of_too_many_values_is_refused_before_it_is_parsed(saved):
    with pytest.raises(JaSocialError, match="commas and opening brackets: save it as JSONL"):
        read_bank(saved("b.json", "[" + "{}," * (MAX_JSON_MARKS // 2) + "{}]"))


def test_a_scenario_that_forbids_what_it_requires_is_refused(saved):
    rows = ["上司,報告,一,午後3時,15時", "上司,報告,二,午後3時,16時"]
    check = check_bank(saved("b.csv", "\n".join(["関係,用件,状況,必須事項,禁止事項", *rows])))
    assert list(map(str, check.bad_rows)) == [
        'line 2: must_say "午後3時" would disclose must_not_say "15時"'
    ]
    assert len(check.scenarios) == 1


def test_a_file_of_nothing_but_bad_rows_is_refused_early(saved):
    with pytest.raises(JaSocialError, match="over 1,000 bad rows; the first is item 1: prompt is"):
        AnswersFile(saved("a.json", "[" + "{}," * 5_000 + "{}]"))
