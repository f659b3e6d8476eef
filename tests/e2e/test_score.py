import json
import subprocess
import sys
import unicodedata

import pytest

from jasocial import Judge
from jasocial.bank import season
from jasocial.judge import MAX_OUTPUT_BYTES
from jasocial.parallel import ALONE_ITEMS
from jasocial_cli import extras, options
from tests.command import JASOCIAL, jasocial, other_judge, write_jsonl
from tests.mock_endpoint import MAIL

ROW = {"id": "a", "role_pair": "employee_to_boss", "purpose": "request", "email": MAIL}


@pytest.fixture
def score(tmp_path):
    return lambda rows, *more: jasocial("score", write_jsonl(tmp_path / "m.jsonl", rows), *more)


def test_a_line_out_is_the_librarys_verdict_under_the_rows_id(score):
    verdict = Judge().score(MAIL, role_pair="employee_to_boss", purpose="request")
    result = score([ROW | {"id": 12, "note": "ignored"}], "--format", "jsonl")
    assert (result.code, result.rows) == (0, [{"id": 12, **verdict.model_dump(mode="json")}])


def test_bad_rows_keep_their_line_and_the_others_are_judged(score):
    huge = "あ" * MAX_OUTPUT_BYTES
    rows = [ROW | {"id": "b", "role_pair": "boss"}, ROW, ROW | {"id": "c", "email": huge}]
    result = score(rows, "--format", "jsonl")
    assert result.code == 1
    assert [(row["id"], "score" in row) for row in result.rows] == [
        ("b", False),
        ("a", True),
        ("c", False),
    ]
    assert 'line 1: role_pair "boss" is not one of' in result.err
    assert result.rows[2]["error"].startswith("line 3: the mail has")


def test_a_null_or_empty_mail_is_a_verdict(score):
    result = score([ROW | {"email": None}, ROW | {"email": ""}], "--format", "jsonl")
    assert result.code == 0
    assert [(row["score"], row["findings"][0]["reason"]) for row in result.rows] == [
        (0, "missing"),
        (0, "empty"),
    ]


def test_kana_with_separate_voicing_marks_get_the_same_verdict(score):
    row = ROW | {"situation": "部長に、プロジェクトの資料が届いたかどうかの確認を頼んでください。"}
    split = {field: unicodedata.normalize("NFD", text) for field, text in row.items()}
    first, second = score([row, split], "--format", "jsonl").rows
    assert first == second


def test_the_report_shows_tags_rates_corrections_and_what_was_set_aside(score):
    email = "<think>敬語で書こう</think>部長\n\n先ほど部長がおっしゃられた資料をお送りいたします。"
    report = score([ROW | {"email": email}]).out
    for shown in (
        "humble 謙譲語",
        "Ideal 理想",
        "reasoning:",
        "double_honorific 二重敬語",
        "→ おっしゃっ",
    ):
        assert shown in report


@pytest.mark.parametrize("form", ["text", "jsonl"])
def test_control_characters_and_markup_stay_text(score, form):
    odd = "[bold]\x1b[2J\x9b\x07\u202e"
    rows = [ROW | {"id": odd, "email": f"件名：{odd}\n\n確認{odd}します。"}, ROW | {"purpose": odd}]
    result = score(rows, "--format", form)
    assert not set(result.out + result.err) & set("\x1b\x9b\x07\u202e")
    assert "[bold]\\u001b[2J" in result.out
    assert "[bold]\\u001b[2J" in result.err


def test_weights_and_another_judge_give_another_judge_id(score, tmp_path):
    plain, weighted, other = (
        score([ROW], "--format", "jsonl", *more).rows[0]
        for more in ([], ["--weights", "0,0,1"], ["--judge", other_judge(tmp_path / "judge")])
    )
    assert weighted["paper_score"] == pytest.approx(plain["layers"]["honorific"], abs=1e-4)
    assert len({plain["judge"], weighted["judge"], other["judge"]}) == 3


@pytest.mark.parametrize(
    ("more", "cause"),
    [
        (["--weights", "0,0,0"], "three numbers"),
        (["--weights", "1,2"], "three numbers"),
        (["--role-pair", "boss"], "is not one of"),
        (["--encoding", "klingon"], "is unknown"),
        (["--judge", "nowhere"], "not a judge folder"),
        (["--input-format", "text"], "--role-pair"),
    ],
)
def test_a_bad_option_is_named(score, more, cause):
    result = score([ROW], *more)
    assert (result.code, result.out) == (1, "")
    assert cause in result.err


def test_standard_input_is_one_plain_mail_when_a_role_pair_is_given(score):
    command = [
        *JASOCIAL,
        "score",
        "--role-pair",
        "従業員→上司",
        "--purpose",
        "依頼",
        "--format=jsonl",
    ]
    piped = subprocess.run(command, input=MAIL.encode(), capture_output=True, check=True)
    assert [json.loads(piped.stdout)] == score([ROW | {"id": "1"}], "--format", "jsonl").rows


def test_workers_print_exactly_what_one_process_does(score):
    rows = [ROW | {"id": n, "email": f"{n}番の件、確認します。"} for n in range(ALONE_ITEMS * 3)]
    rows[-5]["purpose"] = "boast"
    lines = "".join(json.dumps(row) + "\n" for row in rows).encode()
    command = [*JASOCIAL, "score", "--format", "jsonl", "--workers", "2"]
    piped = subprocess.run(command, input=lines, capture_output=True)
    alone = score(rows, "--format", "jsonl", "--workers", "1")
    assert (piped.returncode, piped.stdout.decode(), piped.stderr.decode()) == alone


def test_help_loads_nothing_heavy():
    check = "import sys, jasocial_cli.app; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", check], text=True).split()
    assert not {"numpy", "onnxruntime", "httpx", "fastapi", "motor", "streamlit"} & set(loaded)


def test_the_commands_default_sizes_are_the_librarys():
    assert options.REAL_PER_CELL == season.REAL_PER_CELL
    assert options.DUMMY_PER_CELL == season.DUMMY_PER_CELL


def test_a_missing_extra_says_what_to_install(monkeypatch):
    monkeypatch.setattr(extras, "find_spec", lambda module: None)
    result = jasocial("eval", "--local", "--model", "any")
    assert result.code == 1
    assert "pip install '.[local]'" in result.err


def test_a_sheets_lists_reach_the_judge(tmp_path):
    mail = "部品の値段は500円で、原価は200円でございます。"
    rows = [
        "関係,本文,必須事項,禁止事項",
        f"取引先,{mail},500円,送料",
        f"取引先,{mail},500円;納期,原価",
    ]
    (tmp_path / "mails.csv").write_text("\n".join(rows), encoding="utf-8")
    verdicts = jasocial("score", tmp_path / "mails.csv", "--format", "jsonl").rows
    listed = [{f["kind"] for f in verdict["findings"] if f["listed"]} for verdict in verdicts]
    assert listed == [set(), {"disclosure", "fact_missing"}]
