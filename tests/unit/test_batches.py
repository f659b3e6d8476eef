import pickle
import subprocess
import sys

import pytest

from jasocial import JaSocialError, Judge
from jasocial.card import CARD
from jasocial.parallel import ALONE_ITEMS
from tests.command import other_judge

ROW = {"email": "明日、資料をお持ちします。", "role_pair": "employee_to_boss"}


@pytest.fixture(scope="module")
def judge():
    return Judge()


def in_another_process(code, given=b""):
    return subprocess.run([sys.executable, "-c", code], input=given, capture_output=True)


def test_a_batch_gives_each_rows_own_verdict_and_ignores_other_keys(judge):
    rows = [ROW | {"must_say": ["会議室"]}, ROW | {"email": None}, ROW | {"purpose": "報告"}]
    batch = judge.score_many(row | {"split": "dev"} for row in rows)
    assert batch == [judge.score(**row) for row in rows]


def test_workers_keep_the_order():
    code = f"""
from jasocial import Judge
mails = [f"{{n}}部お持ちします。" for n in range({ALONE_ITEMS + 20})]
rows = [{{"email": mail, "role_pair": "上司"}} for mail in mails]
print([v.sentences[0].text for v in Judge().score_many(rows, workers=2)] == mails)
"""
    assert in_another_process(code).stdout.strip() == b"True"


def test_a_pickled_judge_is_the_same_in_another_process_or_says_that_it_changed(tmp_path):
    folder = other_judge(tmp_path / "judge")
    judge = Judge(folder)
    code = f"import pickle, sys; print(pickle.load(sys.stdin.buffer).score(**{ROW}).judge)"
    assert in_another_process(code, pickle.dumps(judge)).stdout.decode().strip() == judge.id
    with (folder / CARD).open("a") as card:
        card.write("\n")
    assert b"was pickled, but" in in_another_process(code, pickle.dumps(judge)).stderr


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ([ROW, ROW | {"email": ["a"]}], r"rows\[1\]: email must be text or None, not list"),
        ([ROW | {"situation": float("nan")}], "situation must be text or None, not float"),
        ([ROW | {"role_pair": ["上司"]}], "role_pair .* is not one of"),
        ([{"text": "a"}], r"rows\[0\] has no email and no role_pair"),
        (ROW, r"rows\[0\] must be a mapping .* not str"),
        (None, "rows must be a list of mappings"),
    ],
)
def test_a_wrong_type_is_named_with_its_row(judge, rows, message):
    with pytest.raises(JaSocialError, match=message):
        judge.score_many(rows)
