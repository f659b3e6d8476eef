import json
from concurrent.futures import ThreadPoolExecutor

import pytest
from openpyxl import load_workbook

from jasocial.opinions.opinion import Opinion
from jasocial.opinions.sample import read_run
from jasocial.opinions.store import OPINIONS, keep, read_opinions
from jasocial.run import GRADE, VERDICTS, read_verdicts
from jasocial.tags import Kind
from tests.command import jasocial, write_jsonl
from tests.made_up_runs import write_run
from tests.mock_endpoint import MockEndpoint, completion

NAME = "planted-model-name"
GOOD = "山田部長\n\nお疲れ様です。\n会議の資料をお送りいたします。\nご確認をお願いいたします。"
RUDE = "部長、資料送っといたから見といてね。"


@pytest.fixture
def run(tmp_path):
    """48 mails, of which the judge would send 36."""
    text = f"<think>I am {NAME}.</think>=資料です。"
    return write_run(
        tmp_path / NAME, NAME, "Kiji", 0.7, faults=[(Kind.INSULT, range(12))], text=text
    )


def rewrite(run, change):
    lines = [change(judged).model_dump_json() + "\n" for judged in read_verdicts(run)]
    (run / VERDICTS).write_text("".join(lines), "utf-8")


def opinions(run, size, rater, sends, kind="person"):
    mails = read_run(run)
    said = {name: sends(mails.verdicts[name]) for name in mails.first(size).mails}
    given = [
        Opinion(mail=name, rater=rater, rater_kind=kind, rating=5 if yes else 1, sendable=yes)
        for name, yes in said.items()
    ]
    keep([mails], given)


def audit(*arguments):
    result = jasocial("audit", *arguments, "--format", "json")
    assert result.code == 0, result.err
    return result.rows[0]


def test_a_blind_workbook_comes_back_as_opinions_and_changes_no_grade(run, tmp_path):
    twin = write_run(tmp_path / "twin", "twin", "Toki", 0.9, text="=資料です。")
    grade, path = (run / GRADE).read_bytes(), tmp_path / "sato.xlsx"
    assert jasocial("review", run, twin, "--sample", 6, "--out", path).code == 0
    book = load_workbook(path)
    assert NAME not in str([list(sheet.values) for sheet in book])
    _, *rows = book.worksheets[1].rows
    assert [(row[4].value, row[4].data_type) for row in rows] == [("=資料です。", "s")] * 6
    for row, (rating, sendable) in zip(rows, [(5, "はい"), ("２", "×"), (4.0, None)], strict=False):
        row[5].value, row[6].value = rating, sendable
    book.save(path)

    assert "may hold ratings" in jasocial("review", run, "--out", path).err
    assert "give --rater" in jasocial("review", run, "--ratings", path).err
    for _ in range(2):
        assert jasocial("review", run, twin, "--ratings", path, "--rater", "佐藤").code == 0
    for folder in run, twin:
        kept = [(o.rating, o.sendable, o.rater_kind) for o in read_opinions(folder)]
        assert kept == [(5, True, "person"), (2, False, "person"), (4, None, "person")]
        assert (folder / OPINIONS).read_text("utf-8").count("\n") == 3
    assert (run / GRADE).read_bytes() == grade
    (people,) = audit(run, twin)["panels"]
    assert (people["mails"], people["shared_mails"], len(people["runs"])) == (3, 0, 2)


def test_only_real_mails_are_drawn_and_the_mail_does_not_sway_the_draw(run):
    def prompts():
        return [mail.situation for mail in read_run(run).mails.values()]

    dummy, *rest = prompts()
    rewrite(
        run, lambda j: j.model_copy(update={"output": "別", "real": j.scenario.situation != dummy})
    )
    assert prompts() == rest != sorted(rest)


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("{mail},6,,", "less than or equal to 5"),
        ("{mail},3.5,,", "fractional"),
        ("{mail},良い,,", "is not a number"),
        ("{mail},,はい,", "rating is missing"),
        ("{mail},4,たぶん,", "neither yes"),
        ("{first},1,,", "already rated"),
        ("m000,4,,", "none of these runs"),
    ],
)
def test_one_bad_rating_keeps_nothing_and_is_named(run, tmp_path, row, cause):
    first, mail, *_ = read_run(run).mails
    path = tmp_path / "filled.csv"
    text = f"id,Rating,送信可否,comment\n{first},5,,\n{row.format(first=first, mail=mail)}\n"
    path.write_text(text, "utf-8")
    result = jasocial("review", run, "--ratings", path, "--rater", "A")
    assert (result.code, read_opinions(run)) == (1, [])
    assert "line 3" in result.err
    assert cause in result.err


def test_a_models_failure_is_no_opinion_and_only_that_is_asked_again(run):
    good = '{"comment": "丁寧", "rating": 4, "sendable": true}'
    replies = iter(
        [
            completion(f'<think>{{"rating": 1}}</think>\n```json\n{good}\n```'),
            completion("I would give it 5."),
            completion('{"rating": 9, "sendable": true}'),
            completion('{"rating": true, "sendable": true}'),
            completion(good + good.replace("4", "1")),
            completion(good, "length"),
            (500, {}, {}),
        ]
    )
    with MockEndpoint(lambda request: next(replies, completion(good))) as server:
        command = "review", run, "--sample", 7, "--endpoint", server.url, "--model", "critic"
        result = jasocial(*command, "--retries", 0, "--concurrency", 1)
        assert (result.code, len(read_opinions(run))) == (1, 1)
        assert "6 of 7 mails got no opinion" in result.err
        assert jasocial(*command).code == jasocial(*command).code == 0
    assert len(server.requests) == 13
    assert NAME not in str([request.body for request in server.requests])
    assert json.loads(server.requests[0].prompt)["mail"] == "=資料です。"
    assert [(o.rater, o.rater_kind, o.rating) for o in read_opinions(run)] == [
        ("critic", "model", 4)
    ] * 7
    assert "Language models, not people: critic" in jasocial("audit", run).out


def test_raters_of_a_mail_are_averaged_and_models_are_kept_apart(run):
    opinions(run, 48, "A", lambda verdict: verdict.ready_to_send)
    opinions(run, 48, "b", lambda verdict: True)
    opinions(run, 48, "Ｂ ", lambda verdict: False)
    opinions(run, 48, "A", lambda verdict: True, "model")
    people, models = audit(run)["panels"]
    assert people["runs"][0]["judge"]["share"] == 0.75
    assert people["runs"][0]["raters"]["mean"] == 0.375
    assert (people["ready_agreement"]["mails"], people["shared_mails"]) == (12, 48)
    assert (models["runs"][0]["raters"]["mean"], models["only_raters_would_send"]) == (1, 12)
    assert [worst["findings"] for worst in models["disagreements"]] == [["insult"]] * 5


def test_an_opinion_does_not_pass_to_a_new_answer_to_its_prompt(run):
    opinions(run, 5, "A", lambda verdict: True)
    asked = next(iter(read_run(run).mails.values())).situation
    rewrite(
        run, lambda j: j.model_copy(update={"output": "別"}) if j.scenario.situation == asked else j
    )
    found = audit(run)
    assert (found["panels"][0]["mails"], found["panels"][0]["runs"][0]["passed_over"]) == (4, 1)
    assert "no longer has are left out: 1" in found["notes"][0]


def test_a_torn_line_and_raters_saving_at_once_lose_nothing(run):
    (run / OPINIONS).write_text('{"version": 1, "ma')
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda name: opinions(run, 3, name, lambda verdict: True), "ABCD"))
    assert len(read_opinions(run)) == 12


def test_opinions_of_a_later_version_are_refused(run):
    opinions(run, 1, "A", lambda verdict: True)
    path = run / OPINIONS
    path.write_bytes(path.read_bytes().replace(b'"version":1', b'"version":2'))
    assert "line 1: version" in jasocial("audit", run).err


def test_a_rated_file_is_judged_and_an_unknown_scale_is_not_guessed(tmp_path):
    rows = [
        {"role_pair": "employee_to_boss", "email": mail, "評価": rating, "rater": rater}
        for mail, rating, rater in [(GOOD, 90, "A"), (GOOD, 70, "B"), (RUDE, 85, "A"), (RUDE, None, "B")]
    ]  # fmt: skip
    path = write_jsonl(tmp_path / "rated.jsonl", rows)
    assert "give --sendable-from" in jasocial("audit", path).out
    found = audit(path, "--sendable-from", 60)
    (people,) = found["panels"]
    assert (people["mails"], people["shared_mails"], people["only_raters_would_send"]) == (2, 1, 1)
    assert people["disagreements"][0]["text"] == RUDE
    assert found["notes"] == ["Rows without a rating are left out: 1"]


def test_a_column_for_each_rater_is_refused_rather_than_half_read(tmp_path):
    path = tmp_path / "wide.txt"
    path.write_text(f"role_pair\temail\t評価\t評価\nemployee_to_boss\t{RUDE}\t1\t2\n", "utf-16")
    assert "two columns hold a rating" in jasocial("audit", path, "--encoding", "utf-16").err
