"""What release 0.1.0 stored, and what was written against it, still works."""

import hashlib
import json
import runpy
import shutil
from pathlib import Path

import pytest

from jasocial import JaSocialError, Judge
from jasocial.bank.season import make_season
from jasocial.files.bank import read_bank
from jasocial.run import EARLIER, GRADE, MANIFEST, read_grade, read_manifest, read_verdicts
from tests.command import jasocial
from tests.mock_endpoint import MockEndpoint

HERE = Path(__file__).parent
SIZES = ["--bank", HERE / "bank.csv", "--real", 1, "--dummy", 0]


@pytest.fixture
def runs(tmp_path):
    return shutil.copytree(HERE / "runs", tmp_path / "runs")


def holds(new, old):
    """Whether all that was stored is there, whatever has been added."""
    if isinstance(old, dict):
        return all(holds(new[key], value) for key, value in old.items())
    if isinstance(old, list):
        return len(new) == len(old) and all(map(holds, new, old))
    return new == old


def resume(run, server):
    """The release's server is gone, so the run is pointed at this one."""
    stored = (run / MANIFEST).read_text("utf-8")
    moved = stored.replace(read_manifest(run).settings["endpoint"], server.url)
    (run / MANIFEST).write_text(moved, "utf-8")
    return jasocial("eval", "--endpoint", server.url, "--model", run.name, "--out", run, *SIZES)


def test_a_program_on_the_public_names_prints_what_it_did(capsys):
    runpy.run_path(str(HERE / "program.py"))
    assert capsys.readouterr().out == (HERE / "program.txt").read_text("utf-8")


def test_the_default_prompts_are_the_same():
    digest = hashlib.sha256(jasocial("prompts").out.encode()).hexdigest()
    assert digest == "c94d42fe73cd251bd6e08ae33d11a891b7a5d9dbdc09c020f1bd4013651003f7"


def test_a_bank_gives_the_season_that_it_gave():
    old = read_manifest(HERE / "runs" / "polite").season
    terms = {"judge": old.judge, "false_alarms": old.false_alarms}
    again = make_season(read_bank(HERE / "bank.csv"), real_per_cell=1, dummy_per_cell=0, **terms)
    assert (again, old.prompts) == (old, 48)


def test_a_run_opens_whole():
    run = HERE / "runs" / "blunt"
    graded, mails = read_grade(run), list(read_verdicts(run))
    assert holds(graded.model_dump(mode="json"), json.loads((run / GRADE).read_bytes()))
    stored = list(map(json.loads, (run / "verdicts.jsonl").read_bytes().splitlines()))
    assert holds([mail.model_dump(mode="json") for mail in mails], stored)
    assert 0 < graded.grade.ready_to_send.count == sum(m.verdict.ready_to_send for m in mails) < 48


def test_runs_keep_their_grades_and_rank_as_they_did(runs):
    result = jasocial("compare", runs / "polite", runs / "blunt")
    for printed in ("0.861 [0.829, 0.892]", "A2 unacceptable", "+0.106 [+0.030, +0.181]"):
        assert printed in result.out
    assert [line.split()[:2] for line in result.out.splitlines() if line[:3] in ("1  ", "2  ")] == [
        ["1", "polite"],
        ["2", "blunt"],
    ]


def test_runs_make_a_report(runs, tmp_path):
    result = jasocial("report", runs, "--reveal", "-o", tmp_path / "r.html")
    assert "2 graded" in result.err
    assert "0.861" in (tmp_path / "r.html").read_text("utf-8")


@pytest.mark.parametrize("judge", [None, HERE / "judge"])
def test_a_regrade_keeps_the_old_grade(runs, tmp_path, judge):
    run = runs / "blunt"
    before = read_grade(run)
    assert jasocial("regrade", run, *(["--judge", judge] if judge else [])).code == 0
    assert read_grade(run).grade.judge == Judge(judge).id
    assert read_grade(run / EARLIER / before.grade.season) == before
    assert jasocial("report", run, "-o", tmp_path / "r.html").code == 0


def test_an_unfinished_run_goes_on_under_the_new_judge_and_asks_only_the_rest(runs):
    run = runs / "unfinished"
    with MockEndpoint() as server:
        assert resume(run, server).code == 0
    assert ["催促" in request.prompt for request in server.requests] == [True] * 6
    assert read_grade(run).grade.judge == read_manifest(run).season.judge == Judge().id


def test_a_finished_run_is_not_judged_again_unasked(runs):
    with MockEndpoint() as server:
        assert "`jasocial regrade` it" in resume(runs / "polite", server).err
    assert read_grade(runs / "polite") == read_grade(HERE / "runs" / "polite")


def test_a_judge_folder_reads_its_six_pairs_as_it_did_and_refuses_a_seventh():
    judge = Judge(HERE / "judge")
    for row in map(json.loads, (HERE / "judge_readings.jsonl").read_bytes().splitlines()):
        verdict = judge.score(row["email"], role_pair=row["role_pair"])
        expected = pytest.approx(row["role_pair_probabilities"], abs=0.001)
        assert verdict.role_pair_probabilities == expected
        assert [sentence.functions for sentence in verdict.sentences] == row["functions"]
    with pytest.raises(JaSocialError, match='not trained for role_pair "employee_to_client"'):
        judge.score("承知しました。", role_pair="employee_to_client")


def test_a_judge_folder_is_refused_for_a_wider_bank_before_any_model_is_asked(tmp_path):
    with MockEndpoint() as server:
        model = ["--endpoint", server.url, "--model", "m", "--out", tmp_path / "run"]
        result = jasocial("eval", *model, "--bank", "business", "--judge", HERE / "judge")
    assert "this judge was not trained for" in result.err
    assert not server.requests
