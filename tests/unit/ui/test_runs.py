import base64
import re
import shutil

import pytest
from typer.testing import CliRunner

from jasocial.errors import JaSocialError
from jasocial.tags import Kind
from jasocial_cli.app import app
from jasocial_ui.runs import Runs
from tests.made_up_runs import write_run

NAME = "planted-model-name"


def jasocial(*arguments):
    return CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False)


def with_downloads(report):
    text = report.read_text("utf-8")
    files = re.findall(r"data:text/csv;base64,([^\"]+)", text)
    assert files
    return text + "".join(base64.b64decode(file).decode() for file in files)


def test_runs_of_different_seasons_are_never_ranked_together(tmp_path):
    write_run(tmp_path / "old", "old", "Old-1", 0.9, secret="earlier")
    write_run(tmp_path / "new", "new", "New-1", 0.5)
    runs = Runs([tmp_path], reveal=False)
    board = runs.board("no such season")
    assert list(board.models) == ["New-1"]
    assert [list(runs.board(season).models) for season in board.seasons] == [["New-1"], ["Old-1"]]


def test_two_runs_of_one_model_can_be_told_apart(tmp_path):
    for alias, name, level in [("A-1", "twin", 0.9), ("B-2", "twin", 0.7), ("C-3", "alone", 0.5)]:
        write_run(tmp_path / alias, name, alias, level)
    models = Runs([tmp_path], reveal=True).board(None).models.values()
    assert [model.name for model in models] == ["twin (A-1)", "twin (B-2)", "alone"]


def test_a_copy_of_a_run_counts_once_but_another_grade_under_its_alias_is_refused(tmp_path):
    shutil.copytree(write_run(tmp_path / "a", "m", "A-1", 0.9), tmp_path / "copy")
    runs = Runs([tmp_path], reveal=False)
    assert not runs.board(None).models["A-1"].entry.tied
    write_run(tmp_path / "b", "m", "A-1", 0.5)
    with pytest.raises(JaSocialError, match="different grades under one alias, A-1"):
        runs.board(None)


def test_the_gravest_faults_are_listed_first_and_then_the_lowest_fitness(tmp_path):
    write_run(tmp_path / "a", "m", "A-1", 0.9, faults=[(Kind.MALFORMED, [1]), (Kind.INSULT, [2])])
    runs = Runs([tmp_path], reveal=False)
    first, second, *rest = (mail.verdict for mail in runs.mails(runs.board(None).season, "A-1"))
    assert [first.findings[0].kind, second.findings[0].kind] == [Kind.INSULT, Kind.MALFORMED]
    assert [verdict.score for verdict in rest] == sorted(verdict.score for verdict in rest)


def test_an_unfinished_run_is_counted_and_left_out(tmp_path):
    (write_run(tmp_path / "a", "m", "A-1", 0.9) / "grade.json").unlink()
    board = Runs([tmp_path], reveal=False).board(None)
    assert (board.models, board.ungraded) == ({}, 1)


@pytest.mark.parametrize("reveal", [[], ["--reveal"]])
def test_a_report_holds_a_name_only_when_asked_and_never_a_path_or_a_mail(tmp_path, reveal):
    write_run(tmp_path / "planted-folder", NAME, "A-1", 0.9, text="planted-mail")
    write_run(tmp_path / "other", "other", "B-2", 0.5)
    jasocial("report", tmp_path, "-o", tmp_path / "out" / "r.html", *reveal)
    text = with_downloads(tmp_path / "out" / "r.html")
    assert (NAME in text) == bool(reveal)
    assert "planted-folder" not in text
    assert "planted-mail" not in text


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["report"], "either run folders or --season"),
        (["report", "run", "--season", "demo"], "either run folders or --season"),
        (["report", "run", "-o", "run/grade.json"], "must name an .html file"),
        (["report", "unfinished"], "none of these runs has a grade"),
        (["report", "run", "nowhere"], "nowhere is not a run folder"),
        (["view", "nowhere"], "nowhere is not a run folder"),
        (["view", "damaged"], "grade.json"),
    ],
)
def test_a_bad_command_names_its_cause(tmp_path, monkeypatch, arguments, cause):
    monkeypatch.chdir(tmp_path)
    write_run(tmp_path / "run", "m", "A-1", 0.9)
    (write_run(tmp_path / "unfinished", "m", "B-2", 0.9) / "grade.json").unlink()
    (write_run(tmp_path / "damaged", "m", "C-3", 0.9) / "grade.json").write_text("{")
    with pytest.raises(JaSocialError, match=cause):
        jasocial(*arguments)
