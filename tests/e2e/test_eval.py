import json
import random
import signal
import subprocess
import threading
from pathlib import Path

import pytest

from jasocial.bank.cell import PAPER_CELLS
from jasocial.embedded.storage import UNFINISHED, locked
from jasocial.run import (
    ANSWERS,
    BANK,
    EARLIER,
    GRADE,
    REPLACED,
    read_grade,
    read_manifest,
    read_verdicts,
)
from jasocial.sampling import MAX_TOKENS
from jasocial_examples import ANSWER_SETS
from tests.command import JASOCIAL, jasocial, other_judge, write_jsonl
from tests.mock_endpoint import MAIL, MockEndpoint, completion, reasoning_model

CELLS = [(cell.role_pair, cell.purpose) for cell in PAPER_CELLS]
SMALL = ["--real", "1", "--dummy", "0"]
# The smallest season in which one unanswered prompt leaves 98% answered.
DOUBLE = ["--real", "2", "--dummy", "0"]


@pytest.fixture
def server():
    with MockEndpoint() as endpoint:
        yield endpoint


@pytest.fixture
def run(tmp_path):
    return tmp_path / "run"


@pytest.fixture
def arguments(server, run):
    return ["eval", "--endpoint", server.url, "--model", "m", "--retries", "0", "--out", str(run)]


def from_file(folder, answer=lambda number: MAIL, sizes=SMALL, more=()):
    prompts = jasocial("prompts", *sizes).rows
    rows = [row | {"answer": answer(number)} for number, row in enumerate(prompts)]
    answers = write_jsonl(folder.with_suffix(".jsonl"), rows)
    return jasocial("eval", "--answers", answers, "--out", folder, *sizes, *more)


def test_an_endpoint_and_a_file_of_its_answers_get_the_same_scores(arguments, run, tmp_path):
    result = jasocial(*arguments, *SMALL)
    assert result.code == 0
    assert read_grade(run).grade.label in result.out
    assert "Asked 48 of 48" in result.err
    assert read_manifest(run).settings["max_tokens"] == MAX_TOKENS
    assert from_file(tmp_path / "file").code == 0
    assert read_grade(tmp_path / "file").scores == read_grade(run).scores


def test_a_failed_request_withholds_the_grade_and_alone_is_asked_again(arguments, server, run):
    unlucky = jasocial("prompts", *DOUBLE).rows[5]["prompt"]
    server.respond = lambda request: (500, {}, {}) if request.prompt == unlucky else completion()
    failed = jasocial(*arguments, *DOUBLE)
    assert failed.code == 1
    assert "1 of the requests failed: HTTP 500" in failed.err
    assert unlucky not in {judged.scenario.situation for judged in read_verdicts(run)}
    assert jasocial("regrade", run).code == 1
    assert not (run / GRADE).exists()

    assert "counts as a non-answer" in jasocial(*arguments, *DOUBLE, "--grade-anyway").out
    server.respond = lambda request: completion()
    server.requests.clear()
    assert "96 of 96 prompts answered" in jasocial(*arguments, *DOUBLE).out
    assert [request.prompt for request in server.requests] == [unlucky]


def test_a_skipped_prompt_scores_zero_and_too_many_get_no_grade(tmp_path):
    assert from_file(tmp_path / "one", lambda n: MAIL if n else None, DOUBLE).code == 0
    graded = read_grade(tmp_path / "one").grade
    judged = [one.verdict.score for one in read_verdicts(tmp_path / "one")]
    assert (len(judged), graded.fitness.mean) == (95, pytest.approx(sum(judged) / 96))
    two = from_file(tmp_path / "two", lambda n: MAIL if n > 1 else None, DOUBLE, ["--grade-anyway"])
    assert two.code == 1
    assert "94 of 96 prompts are answered, and a grade needs 98%" in two.err


def test_a_higher_limit_asks_again_for_just_the_cut_replies(arguments, server, run, tmp_path):
    thinking, rambling = (row["prompt"] for row in jasocial("prompts", *SMALL).rows[:2])
    cut = {thinking: completion(None, "length"), rambling: completion(MAIL[:20], "length")}
    server.respond = lambda request: (
        cut.get(request.prompt, completion()) if request.body["max_tokens"] < 900 else completion()
    )
    starved = jasocial(*arguments, *SMALL, "--max-tokens", 500)
    assert (starved.code, (run / GRADE).exists()) == (1, False)
    assert "1 of the requests failed: the token limit came before the mail" in starved.err
    assert "1 cut off by the token limit" in starved.out
    assert "max_tokens was 500, now 400" in jasocial(*arguments, *SMALL, "--max-tokens", 400).err

    server.requests.clear()
    assert jasocial(*arguments, *SMALL, "--max-tokens", 900).code == 0
    assert sorted(request.prompt for request in server.requests) == sorted(cut)
    assert read_manifest(run).settings["max_tokens"] == 900
    assert {judged.output for judged in read_verdicts(run)} == {MAIL}
    copy = jasocial("eval", "--answers", run / ANSWERS, "--out", tmp_path / "copy", *SMALL)
    assert (copy.code, read_grade(tmp_path / "copy").scores) == (0, read_grade(run).scores)


def test_a_limit_that_the_server_refuses_costs_no_stored_answer(arguments, server, run):
    server.respond = lambda request: completion(MAIL, "length")
    jasocial(*arguments, *SMALL, "--max-tokens", 500)
    before = read_grade(run)
    server.respond = lambda request: (400, {"error": "max_tokens is too large"}, {})
    assert jasocial(*arguments, *SMALL, "--max-tokens", 10**6).code == 1
    assert "nothing is asked" in jasocial(*arguments, *SMALL, "--max-tokens", 500).err
    assert read_grade(run) == before


def test_an_empty_cut_reply_that_was_stored_earlier_is_asked_again(arguments, server, run):
    jasocial(*arguments, *SMALL)
    first, *rest = map(json.loads, (run / ANSWERS).read_bytes().splitlines())
    write_jsonl(
        run / ANSWERS, [{"prompt": first["prompt"], "answer": "", "truncated": True}, *rest]
    )
    assert "cut off by the token limit" in jasocial("regrade", run).err
    assert jasocial(*arguments, *SMALL).code == 0
    assert [request.prompt for request in server.requests[48:]] == [first["prompt"]]


def test_a_run_records_what_was_sent_and_what_it_cost(arguments, server, run):
    server.respond = reasoning_model
    result = json.loads(jasocial(*arguments, *SMALL, "--format", "json").out)
    manifest = read_manifest(run)
    assert manifest.sent == result["sent"] == {"max_completion_tokens": MAX_TOKENS}
    usage = manifest.usage
    assert (usage.prompt_tokens, usage.completion_tokens, usage.reasoning_tokens) == (
        480, 48 * 230, 48 * 200
    )  # fmt: skip
    assert 0 < usage.median_seconds <= usage.p95_seconds
    assert (result["asked"], result["grade"]["label"]) == (48, read_grade(run).grade.label)
    again = jasocial(*arguments, *SMALL, "--format", "markdown").out
    assert "Tokens: 480 in, 11,040 out, 9,600 of them reasoning" in again
    assert "No temperature was sent" in again


def test_a_finished_run_says_that_it_asks_nothing_and_fresh_asks_again(arguments, server, run):
    assert "No model was asked" not in jasocial(*arguments, *SMALL).out
    before = read_grade(run)
    server.respond = lambda request: completion("")
    stale = jasocial(*arguments, *SMALL)
    assert "nothing is asked" in stale.err
    assert "No model was asked" in stale.out
    assert len(server.requests) == 48
    assert jasocial(*arguments, *SMALL, "--fresh", "--fail-under", 0.01).code == 3
    assert (len(server.requests), read_grade(run).grade.fitness.mean) == (96, 0)
    assert read_grade(run / REPLACED) == before


def test_a_fresh_run_that_fails_leaves_no_old_grade_to_pass_a_gate(arguments, server, run):
    jasocial(*arguments, *SMALL)
    before = read_grade(run)
    server.respond = lambda request: (401, {}, {})
    for _ in range(2):
        assert jasocial(*arguments, *SMALL, "--fresh").code == 1
    assert "has no grade" in jasocial("compare", run, "--baseline", run / REPLACED).err
    assert read_grade(run / REPLACED) == before


def test_the_key_reaches_the_server_and_no_file_or_message(arguments, server, run, monkeypatch):
    key = "sk-0123456789abcdef"
    monkeypatch.setenv("OPENAI_API_KEY", key)
    server.respond = lambda request: (
        (500, {"echo": [request.key, request.path]}, {})
        if request is server.requests[0]
        else completion()
    )
    result = jasocial(*arguments, *SMALL, "--endpoint", f"{server.url}?sig=signed-by-me")
    assert server.requests[0].key == f"Bearer {key}"
    assert "HTTP 500" in result.err
    written = result.out + result.err + "".join(file.read_text() for file in run.iterdir())
    assert key not in written
    assert "signed-by-me" not in written


def test_a_run_resumes_after_kills_ctrl_c_and_a_torn_line(arguments, server, run, tmp_path):
    chance = random.Random(6)
    for stop in (signal.SIGKILL, signal.SIGINT, signal.SIGKILL):
        due = len(server.requests) + chance.randint(4, 12)
        reached, gone = threading.Event(), threading.Event()

        def respond(request, due=due, reached=reached, gone=gone):
            if len(server.requests) > due:
                reached.set()
                gone.wait(60)
            return completion()

        server.respond = respond
        command = [*JASOCIAL, *arguments, *SMALL, "--concurrency", "2"]
        with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as process:
            assert reached.wait(60)
            process.send_signal(stop)
            assert "Traceback" not in process.communicate(timeout=30)[1]
            gone.set()
        with (run / ANSWERS).open("ab") as answers:
            answers.write('{"version":1,"prompt":"途'.encode()[:-1])
    kept = (run / ANSWERS).read_bytes().count(b"\n")
    server.respond = lambda request: completion()
    server.requests.clear()
    assert jasocial(*arguments, *SMALL).code == 0
    assert 0 < len(server.requests) == 48 - kept < 48
    from_file(tmp_path / "whole")
    assert read_grade(run).scores == read_grade(tmp_path / "whole").scores


def test_a_run_is_not_resumed_with_other_settings(arguments, server, run):
    jasocial(*arguments, *SMALL)
    before = {file: file.read_bytes() for file in run.iterdir()}
    for change, named in (
        (["--temperature", "0.7"], "temperature was 0.0, now 0.7"),
        (["--model", "n"], "model was m, now n"),
        (["--real", "2"], "real_per_cell was 1, now 2"),
    ):
        result = jasocial(*arguments, *SMALL, *change)
        assert result.code == 1
        assert named in result.err
    assert {file: file.read_bytes() for file in run.iterdir()} == before
    assert jasocial(*arguments, *SMALL, "--concurrency", "1").code == 0
    assert len(server.requests) == 48


def test_a_run_without_answers_may_change_its_settings(arguments, server):
    server.respond = lambda request: completion() if request.body["model"] == "m" else (404, {}, {})
    assert "check --model" in jasocial(*arguments, *SMALL, "--model", "typo").err
    assert jasocial(*arguments, *SMALL).code == 0


def test_a_folder_in_other_use_is_left_alone(arguments, run):
    run.mkdir()
    with locked(run):
        assert "another jasocial is writing" in jasocial(*arguments).err
    (run / ANSWERS).write_text("mine")
    assert "is no run folder" in jasocial(*arguments).err
    assert (run / ANSWERS).read_text() == "mine"


@pytest.mark.parametrize(
    ("gate", "code"),
    [
        (["--fail-under", "0"], 0),
        (["--fail-under", "0.01"], 3),
        (["--worst-grade", "a"], 0),
        (["--worst-grade", "B3"], 3),
        (["--worst-grade", "D"], 1),
        (["--worst-grade", ""], 1),
        (["--fail-under", "nan"], 2),
    ],
)
def test_the_gate_sets_the_exit_status(run, gate, code):
    assert from_file(run, lambda number: "", more=gate).code == code


def test_an_own_bank_is_checked_dealt_and_regraded_without_its_file(run, tmp_path):
    bank = tmp_path / "bank.csv"
    rows = [f"{pair.ja},{aim.ja},{pair.ja}の{aim.ja}を書く" for pair, aim in CELLS]
    bank.write_text("\n".join(["役割関係,目的,場面", *rows[1:]]), encoding="cp932")
    short = jasocial("bank", "check", bank, "--encoding", "cp932")
    assert short.code == 0
    assert "Empty cells, which a season leaves out: 1." in short.out
    bank.write_text("\n".join(["役割関係,目的,場面", *rows]), encoding="utf-8")
    assert jasocial("bank", "check", bank).code == 0
    assert from_file(run, sizes=[*SMALL, "--bank", bank]).code == 0
    bank.unlink()
    assert jasocial("regrade", run).code == 0
    assert all(judged.scenario.situation.endswith("を書く") for judged in read_verdicts(run))


def test_a_regrade_keeps_the_earlier_grade_and_equals_a_fresh_run(arguments, server, run, tmp_path):
    jasocial(*arguments, *SMALL)
    first = read_grade(run)
    judge = other_judge(tmp_path / "judge")
    assert jasocial("regrade", run, "--judge", judge).code == 0
    assert len(server.requests) == 48
    earlier = run / EARLIER / first.grade.season
    assert read_grade(earlier) == first
    from_file(tmp_path / "fresh", more=["--judge", judge])
    assert read_grade(run).grade.season == read_grade(tmp_path / "fresh").grade.season
    mixed = jasocial("compare", run, earlier)
    assert mixed.code == 1
    assert "different seasons or judges" in mixed.err


def test_compare_says_which_differences_are_significant(tmp_path):
    careful = ANSWER_SETS["careful (example)"]
    sizes = ["--real", "1", "--dummy", "1"]
    for name in ("one", "twin"):
        jasocial("eval", "--answers", careful, "--model", name, "--out", tmp_path / name, *sizes)
    from_file(tmp_path / "silent", lambda number: "", sizes)
    lines = [line.split() for line in jasocial("compare", tmp_path).out.splitlines()]
    rows = {tuple(words[:2]): " ".join(words) for words in lines}
    assert "not significant" in rows["one", "twin"]
    assert rows["one", "silent"].endswith("] significant")
    assert {("1=", "one"), ("1=", "twin")} <= set(rows)
    assert "A2 unacceptable" in rows["3", "silent"]


def test_the_demo_ranks_the_careful_writer_first_and_can_be_rerun(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    first, again = jasocial("demo"), jasocial("demo")
    assert first.code == 0
    assert first == again
    assert first.out.index("careful (example)") < first.out.index("overblown (example)")
    assert first.out.index("careful (example)") < first.out.index("casual (example)")
    assert first.out.endswith("jasocial view runs/demo --reveal\n")


def test_an_answers_file_may_be_completed_but_replaces_no_graded_run(run):
    assert from_file(run, lambda number: MAIL if number > 9 else None).code == 1
    assert from_file(run).code == 0
    assert "other settings: answers was" in from_file(run, lambda number: "").err


def test_an_answers_file_never_discards_what_an_endpoint_answered(arguments, server, run):
    server.respond = lambda request: (
        (400, {}, {}) if request is server.requests[0] else completion()
    )
    assert jasocial(*arguments, *SMALL).code == 1
    assert "backend was endpoint" in from_file(run, more=["--model", "m"]).err


@pytest.mark.parametrize(
    "option",
    [("--temperature", "nan"), ("--request-timeout", "nan"), ("--extra-body", '{"top_p": NaN}')],
)
def test_a_setting_that_is_no_number_is_refused(arguments, option):
    result = jasocial(*arguments, *SMALL, *option)
    assert result.code in (1, 2)
    assert "not a number" in result.err


def test_blank_cells_are_judged_and_the_owner_is_told_how_many(run):
    assert "3 empty" in from_file(run, lambda number: MAIL if number > 2 else " ").out


def test_a_shift_jis_bank_goes_with_the_utf_8_answers_that_prompts_began(run, tmp_path):
    bank = tmp_path / "bank.csv"
    rows = [f"{pair.ja},{aim.ja},{pair.ja}の{aim.ja}を書く" for pair, aim in CELLS]
    bank.write_text("\n".join(["役割関係,目的,場面", *rows]), encoding="cp932")
    sizes = [*SMALL, "--bank", bank, "--encoding", "cp932"]
    assert "the text is not cp932" in from_file(run, lambda number: "", sizes).err
    assert from_file(run, lambda number: "", sizes, ["--answers-encoding", "utf-8"]).code == 0


@pytest.mark.parametrize(
    "edit",
    [
        lambda rows: rows + rows[:1],
        lambda rows: [r.replace("あなた", "君") for r in rows[:1]] + rows[1:],
    ],
)
def test_a_run_whose_bank_was_edited_is_not_regraded(run, edit):
    from_file(run, lambda number: "")
    before = read_grade(run)
    rows = (run / BANK).read_text(encoding="utf-8").splitlines()
    (run / BANK).write_text("\n".join(edit(rows)), encoding="utf-8")
    assert BANK in jasocial("regrade", run).err
    assert read_grade(run) == before


def test_a_skipped_prompt_among_look_alikes_is_graded_the_same_each_time(run, tmp_path):
    rows = [
        {
            "role_pair": pair,
            "purpose": aim,
            "situation": f"資料{n}について、いつもの相手にメールを書いてください。",
        }
        for n, (pair, aim) in enumerate(CELLS * 2)
    ]
    bank = write_jsonl(tmp_path / "bank.jsonl", rows)
    answers = [{"prompt": row["situation"], "answer": ""} for row in rows[1:]]
    command = ["eval", "--answers", write_jsonl(tmp_path / "a.jsonl", answers), "--bank", bank]
    first, again = (jasocial(*command, *DOUBLE, "--out", run) for _ in range(2))
    assert (first.code, again.code) == (0, 0)
    assert first.out.partition("Run folder")[0] == again.out.partition("No model was asked")[0]


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs a device that is always full")
def test_a_full_disk_during_a_regrade_names_the_file_and_keeps_the_grade(run, tmp_path):
    from_file(run)
    before = read_grade(run), read_manifest(run), list(read_verdicts(run))
    # Where the last of the three files is first written.
    (run / f"{UNFINISHED}2").symlink_to("/dev/full")
    result = jasocial("regrade", run, "--judge", other_judge(tmp_path / "judge"))
    assert f"{GRADE}: No space left on device" in " ".join(result.err.split())
    assert (read_grade(run), read_manifest(run), list(read_verdicts(run))) == before


@pytest.mark.parametrize("mails", [1, 7])
def test_a_few_scenarios_are_graded_compared_and_reported(tmp_path, mails):
    cells = ["上司,報告"] * 4 + ["取引先,断り"] * 2 + ["顧客,回答"]
    rows = [f"{cell},打ち合わせの資料{n}を送る" for n, cell in enumerate(cells[:mails])]
    bank, runs = tmp_path / "bank.csv", tmp_path / "runs"
    bank.write_text("\n".join(["関係,用件,状況", *rows]), encoding="utf-8")
    assert "--real all" in jasocial("prompts", "--bank", bank).err
    runs.mkdir()
    sizes = ["--bank", bank, "--real", "all"]
    result = from_file(runs / "written", sizes=sizes)
    assert result.out.splitlines()[1].startswith("Ready to send")
    assert read_grade(runs / "written").grade.mails == mails
    from_file(runs / "silent", lambda number: "", sizes)
    assert "Paired t test" in jasocial("compare", runs).out
    assert "2 graded" in jasocial("report", runs, "-o", tmp_path / "r.html").err
    assert jasocial("regrade", runs).code == 0
