import csv
import io

from openpyxl import load_workbook

from jasocial import Judge
from jasocial.run import read_verdicts
from tests.command import jasocial, write_jsonl

MAIL = "資料、送っといたよ。"
TABLE = f"社員番号,役割関係,本文,score,メモ\n007,上司,{MAIL},5,=1+1\n008,社長,{MAIL},-4,@x\n"


def read_csv(text):
    return list(csv.DictReader(io.StringIO(text.removeprefix("\ufeff"), newline="")))


def test_a_table_keeps_its_own_columns_beside_the_verdict_and_text_stays_text(tmp_path):
    (tmp_path / "m.csv").write_text(TABLE.replace("社長", "宇宙人"), encoding="utf-8")
    verdict = Judge().score(MAIL, role_pair="上司")
    result = jasocial("score", tmp_path / "m.csv", "--format", "csv")
    judged, bad = read_csv(result.out)
    assert list(judged.items())[:7] == [
        ("社員番号", "007"),
        ("役割関係", "上司"),
        ("本文", MAIL),
        ("input_score", "5"),
        ("メモ", "'=1+1"),
        ("ready_to_send", "False"),
        ("score", str(verdict.score)),
    ]
    assert (result.code, bad["input_score"], bad["score"]) == (1, "-4", "")
    assert "line 3: role_pair" in bad["error"]

    jasocial("score", tmp_path / "m.csv", "--out", tmp_path / "v.xlsx")
    cells = load_workbook(tmp_path / "v.xlsx").active[2][:7]
    assert [cell.value for cell in cells] == [
        "007",
        "上司",
        MAIL,
        "5",
        "=1+1",
        False,
        verdict.score,
    ]
    assert cells[4].data_type == "s"


def test_a_column_that_only_a_later_row_has_is_kept(tmp_path):
    row = {"role_pair": "上司", "email": MAIL}
    path = write_jsonl(tmp_path / "m.jsonl", [row, row | {"meta": {"step": 2}}])
    rows = read_csv(jasocial("score", path, "--format", "csv").out)
    assert [row["meta"] for row in rows] == ["", '{"step": 2}']


def test_a_failure_leaves_an_earlier_output_and_the_input_as_they_were(tmp_path):
    (earlier := tmp_path / "v.csv").write_text("kept")
    assert jasocial("score", tmp_path / "absent.csv", "-o", earlier).code == 1
    assert "would overwrite the input" in jasocial("score", earlier, "-o", earlier).err
    assert (earlier.read_text(), list(tmp_path.iterdir())) == ("kept", [earlier])


def test_a_run_exports_rows_that_score_judges_the_same(tmp_path):
    situation = "上司に、資料を送ったと伝えてください。"
    scenario = {
        "role_pair": "上司",
        "purpose": "報告",
        "situation": situation,
        "must_say": ["火曜"],
    }
    bank = write_jsonl(tmp_path / "b.jsonl", [scenario])
    answers = write_jsonl(tmp_path / "a.jsonl", [{"prompt": situation, "answer": MAIL}])
    run = tmp_path / "run"
    jasocial("eval", "--answers", answers, "--bank", bank, "--real", "all", "--out", run)
    (judged,) = read_verdicts(run)
    (row,) = read_csv(jasocial("export", run).out)
    assert (row["email"], row["real"], row["score"]) == (MAIL, "True", str(judged.verdict.score))
    jasocial("export", run, "-o", tmp_path / "rows.xlsx")
    (again,) = jasocial("score", tmp_path / "rows.xlsx", "--format", "jsonl").rows
    assert again["score"] == judged.verdict.score
    assert "a file of a run" in jasocial("export", run, "-o", run / "answers.jsonl").err
