import base64
import quopri
import zipfile
from datetime import datetime

import pytest
from openpyxl import Workbook, load_workbook

from jasocial.errors import JaSocialError
from jasocial.files import workbook
from jasocial.files.bank import read_bank
from jasocial.files.formats import Format
from jasocial.files.mails import read_mails
from jasocial.files.workbook import CUT, Sheet, read_sheets, write_workbook

BODY = "森課長\n\n資料①をお送りします。\n"


def mails(path, form=None, **options):
    return [row.mail for row in read_mails(path, form, **options)]


def test_every_visible_sheet_with_the_header_is_read(tmp_path):
    book = Workbook()
    book.active.append(["記入のしかた"])
    for name, state in (("四月", "visible"), ("下書き", "hidden"), ("五月", "visible")):
        page = book.create_sheet(name)
        page.sheet_state = state
        for row in (["一覧"], [], ["番号", "役割関係", "本文", "日付"]):
            page.append(row)
        page.append([7.0, "上司", f"{name}_x000D_\nです。", datetime(2025, 4, 1)])
        page.append([8, "上司"])
    book.save(tmp_path / "m.xlsx")
    rows = list(read_mails(tmp_path / "m.xlsx"))
    assert [(row.mail.id, row.mail.email) for row in rows] == [
        ("7", "四月\r\nです。"),
        ("8", ""),
        ("7", "五月\r\nです。"),
        ("8", ""),
    ]
    assert (rows[2].place, rows[2].typed["日付"]) == ('sheet "五月", row 4', "2025-04-01")


def test_written_text_stays_text_and_reads_back(tmp_path):
    texts = ["=1+1", "#N/A", "007", "3/4", "a\x00\x1b\r\nb", "_x0041_", " 😊 "]
    write_workbook(tmp_path / "w.xlsx", Sheet("s", ["=A1"], [[text] for text in texts]))
    assert {cell.data_type for (cell,) in load_workbook(tmp_path / "w.xlsx").active} == {"s"}
    read = [cell for _, rows in read_sheets(tmp_path / "w.xlsx") for (cell,) in rows]
    assert read == ["=A1", *texts]


def test_a_cell_past_excels_limit_says_that_it_was_cut(tmp_path):
    write_workbook(tmp_path / "w.xlsx", Sheet("s", ["a"], [["😊" * 20_000]]))
    cell = load_workbook(tmp_path / "w.xlsx").active["A2"].value
    assert cell.endswith(f"😊{CUT}")
    assert len(cell.encode("utf-16-le")) // 2 <= workbook.MAX_CELL_CHARACTERS


def test_a_workbook_that_unpacks_too_large_is_refused_unread(tmp_path, monkeypatch):
    monkeypatch.setattr(workbook, "MAX_UNPACKED_BYTES", 2**20)
    with zipfile.ZipFile(tmp_path / "m.xlsx", "w", zipfile.ZIP_DEFLATED) as file:
        file.writestr("xl/sharedStrings.xml", " " * (2**20 + 1))
    with pytest.raises(JaSocialError, match="limit of 1 MiB unpacked"):
        mails(tmp_path / "m.xlsx")


def test_a_bank_is_the_same_as_a_workbook_and_as_unicode_text(tmp_path):
    header, row = ["役割関係", "目的", "状況", "送信者数"], ["上司", "報告", "遅れると伝える。", 2]
    write_workbook(tmp_path / "b.xlsx", Sheet("s", header, [row]))
    text = "".join("\t".join(map(str, cells)) + "\r\n" for cells in (header, row))
    (tmp_path / "b.txt").write_bytes(text.encode("utf-16"))
    bank = read_bank(tmp_path / "b.xlsx")
    assert [(each.situation, each.senders) for each in bank.scenarios] == [(row[2], 2)]
    assert read_bank(tmp_path / "b.txt", encoding="utf-16") == bank


def message(charset, transfer, payload, kind="plain"):
    subject = base64.b64encode("資料".encode("iso-2022-jp")).decode()
    return (
        f"From: hara@example.com\r\nSubject: =?ISO-2022-JP?B?{subject}?=\r\n"
        f"Content-Type: text/{kind}; charset={charset}\r\n"
        f"Content-Transfer-Encoding: {transfer}\r\n\r\n"
    ).encode() + payload


OUTLOOK_JIS = BODY.encode("iso2022_jp_2004").replace(b"\x1b$(Q", b"\x1b$B")
MESSAGES = [
    message("UTF-8", "base64", base64.encodebytes(BODY.encode())),
    message("utf-8", "quoted-printable", quopri.encodestring(BODY.encode())),
    message("Shift_JIS", "8bit", BODY.encode("cp932")),
    message("ISO-2022-JP", "7bit", OUTLOOK_JIS.replace(b"\x1b$(O", b"\x1b$B")),
]


def test_a_folder_of_messages_is_decoded_and_a_bad_one_spoils_only_itself(tmp_path):
    for number, raw in enumerate([*MESSAGES, message("utf-8", "8bit", BODY.encode("cp932"))]):
        (tmp_path / f"{number}.eml").write_bytes(raw)
    *good, bad = mails(tmp_path, role_pair="上司")
    assert [(mail.id, mail.email) for mail in good] == [
        (f"{number}.eml", f"件名：資料\n\n{BODY}") for number in range(len(MESSAGES))
    ]
    assert str(bad).startswith("4.eml: its text is not utf-8")


def saved(tmp_path, raw, **options):
    (tmp_path / "m.eml").write_bytes(raw)
    [mail] = mails(tmp_path / "m.eml", role_pair="上司", **options)
    return mail


SOFT_BREAK = quopri.encodestring(BODY.encode()).replace(b"=E8", b"=\r\n=E8", 1)


@pytest.mark.parametrize(
    "raw",
    [
        message("utf-8", "base64 ", base64.encodebytes(BODY.encode())),
        message("utf-8", "\r\n base64 (text)", base64.encodebytes(BODY.encode())),
        message("utf-8", "quoted-printable", SOFT_BREAK.replace(b"=\r\n", b"= \r\n")),
        message("utf-8", "quoted-printable", SOFT_BREAK).replace(b"\r\n", b"\r"),
        message("utf-8; format=Flowed; delsp=Yes", "8bit", BODY.replace("送", " \n送 \n").encode()),
    ],
)
def test_how_a_message_was_wrapped_for_transport_does_not_show(tmp_path, raw):
    assert saved(tmp_path, raw).email == f"件名：資料\n\n{BODY}"


def test_flowed_text_joins_neither_a_quotation_nor_a_signature_to_what_follows(tmp_path):
    body = "> \nWeb \n会議です。 \n> 形式は？\n-- \n原\n"
    mail = saved(tmp_path, message("utf-8; format=flowed", "8bit", body.encode()))
    assert mail.email.endswith(body.replace("Web \n", "Web "))


def word(charset, payload):
    return b"=?%s?B?%s?=" % (charset, base64.b64encode(payload))


@pytest.mark.parametrize(
    ("subject", "encoding"),
    [
        (word(b"Shift_JIS", "資料①".encode("cp932")), "utf-8"),
        (word(b"ISO-2022-JP", b"\x1b$B;qNA-!\x1b(B"), "utf-8"),
        (b"\r\n ".join(word(b"UTF-8", half) for half in (b"\xe8", "資料①".encode()[1:])), "utf-8"),
        ("資料①".encode(), "utf-8"),
        ("資料①".encode("cp932"), "cp932"),
    ],
)
def test_a_subject_is_decoded_as_a_body_is(tmp_path, subject, encoding):
    raw = b"Subject: Re: %s 1/2\r\n\r\n" % subject
    assert saved(tmp_path, raw, encoding=encoding).email == "件名：Re: 資料① 1/2\n\n"


def test_a_subject_that_does_not_decode_is_refused(tmp_path):
    assert "--encoding" in str(saved(tmp_path, "Subject: 資料\r\n\r\n".encode("cp932")))


def test_the_text_on_both_sides_of_an_attachment_is_read(tmp_path):
    parts = ["\n写真です。", "Content-Disposition: inline; filename=a.txt\n\n添付", "\n以上です。"]
    body = "".join(f"--b\n{part}\n" for part in parts)
    raw = f"Content-Type: multipart/mixed; boundary=b\n\n{body}--b--\n".encode()
    assert saved(tmp_path, raw).email == "写真です。\n以上です。"


@pytest.mark.parametrize(
    ("raw", "encoding", "option"),
    [
        ("番号\t本文\r\n1\t伺います。\r\n".encode("utf-16"), "utf-16", "--input-format csv"),
        (b'{"email": "a"}\n{"email": "b"}\n', "utf-8", "--input-format jsonl"),
        (MESSAGES[0], "utf-8", "--input-format eml"),
        ("伺います。".encode("iso-2022-jp"), "utf-8", "--encoding iso-2022-jp"),
    ],
)
def test_what_is_no_plain_mail_is_refused_with_the_option_that_reads_it(
    tmp_path, raw, encoding, option
):
    path = tmp_path / "m.txt"
    path.write_bytes(raw)
    with pytest.raises(JaSocialError, match=option):
        mails(path, role_pair="上司", encoding=encoding)
    name, value = option.split()
    given = (
        {"encoding": value}
        if name == "--encoding"
        else {"encoding": encoding, "form": Format(value)}
    )
    assert all(mail.email for mail in mails(path, role_pair="上司", **given))


def test_a_mail_with_a_table_of_its_own_is_still_one_mail(tmp_path):
    text = "名簿をお送りします。\n氏名\tメール\n森\tm@example.com"
    (tmp_path / "m.txt").write_text(text, encoding="utf-8")
    assert [mail.email for mail in mails(tmp_path / "m.txt", role_pair="上司")] == [text]
