import base64
import re
import shutil

import pytest
from typer.testing import CliRunner

from jasocial.bank.scenario import Bank
from jasocial.errors import JaSocialError
from jasocial.tags import Kind
from jasocial_cli.app import app
from jasocial_ui.labels import LONGEST, short_names
from jasocial_ui.report import report
from jasocial_ui.runs import Runs
from jasocial_ui.words import Language
from tests import made_up_runs
from tests.made_up_runs import write_run

NAME = "planted-model-name"


def jasocial(*arguments):
    return CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False)


def with_downloads(file):
    text = file.read_text("utf-8")
    files = re.findall(r"data:text/csv;base64,([^\"]+)", text)
    assert files
    return text + "".join(base64.b64decode(file).decode() for file in files)


def test_runs_of_different_seasons_are_never_ranked_together(tmp_path):
    write_run(tmp_path / "old", "old", "Old-1", 0.9, secret="earlier")
    write_run(tmp_path / "new", "new", "New-1", 0.5)
    runs = Runs([tmp_path], reveal=False)
    board = runs.board("no such season")
    assert list(board.models) == ["New-1"]
    assert [list(runs.board(season.id).models) for season in board.seasons] == [
        ["New-1"],
        ["Old-1"],
    ]


def test_two_runs_of_one_model_can_be_told_apart(tmp_path):
    for alias, name, level in [("A-1", "twin", 0.9), ("B-2", "twin", 0.7), ("C-3", "alone", 0.5)]:
        write_run(tmp_path / alias, name, alias, level)
    models = Runs([tmp_path], reveal=True).board(None).models.values()
    assert [model.name for model in models] == ["twin (A-1)", "twin (B-2)", "alone"]


def test_a_copy_of_a_run_counts_once_but_another_grade_under_its_alias_is_left_out(
    tmp_path, caplog
):
    shutil.copytree(write_run(tmp_path / "a", "m", "A-1", 0.9), tmp_path / "copy")
    runs = Runs([tmp_path], reveal=False)
    assert not runs.board(None).models["A-1"].entry.tied
    write_run(tmp_path / "b", "m", "A-1", 0.5)
    assert runs.board(None).models["A-1"].entry.fitness.mean < 0.6
    assert f"{tmp_path / 'a'} has the alias A-1, like the newer" in caplog.text


@pytest.mark.parametrize("file", ["grade.json", "run.json"])
def test_a_damaged_run_hides_no_other_and_its_cause_is_logged_once(tmp_path, caplog, file):
    write_run(tmp_path / "whole", "m", "A-1", 0.9)
    (write_run(tmp_path / "cut", "m", "B-2", 0.9) / file).write_text('{"version"')
    runs = Runs([tmp_path], reveal=False)
    for board in (runs.board(None), runs.board(None)):
        assert (list(board.models), board.damaged) == (["A-1"], 1)
    assert caplog.text.count(f"cut/{file}") == 1
    jasocial("report", tmp_path, "-o", tmp_path / "r.html")
    assert "be read: 1." in (tmp_path / "r.html").read_text("utf-8")


def test_a_season_gives_its_bank_state_and_size_and_points_to_a_newer_one(tmp_path, monkeypatch):
    write_run(tmp_path / "old", "m", "A-1", 0.9)
    monkeypatch.setattr(made_up_runs, "BANK", Bank.public("business"))
    for alias in ("B-2", "C-3"):
        write_run(tmp_path / alias, "m", alias, 0.9)
    runs = Runs([tmp_path], reveal=False)
    new, old = runs.board(None).seasons
    assert new.title(Language.EN).endswith(f"business bank · local · 2 models ({new.id[:8]})")
    assert "own bank · local · 1 model (" in old.title(Language.EN)
    assert (runs.board(old.id).newer, runs.board(new.id).newer) == (new, None)
    text = report(runs)
    assert re.findall(r'<li><a href="#en-(\w+)-top"', text) == [new.id, old.id]
    assert re.search(r"Written on 20\d\d-\d\d-\d\d", text)


@pytest.mark.parametrize(
    "endings",
    [
        ["-7b-instruct", "-9b-instruct"],
        ["1", "2"],
        ["", "-v2"],
        ["a" * 30 + "1", "a" * 30 + "2", "b"],
    ],
)
def test_long_names_differ_in_the_part_that_a_picker_shows(endings):
    shared = "some-organisation/" + "a-very-long-experiment-" * 3
    labels = short_names({"short": "tiny"} | {end: shared + end for end in endings})
    assert labels["short"] == "tiny"
    assert len({label[:LONGEST] for label in labels.values()}) == len(labels)


def test_the_gravest_faults_are_listed_first_and_then_the_lowest_fitness(tmp_path):
    write_run(tmp_path / "a", "m", "A-1", 0.9, faults=[(Kind.MALFORMED, [1]), (Kind.INSULT, [2])])
    runs = Runs([tmp_path], reveal=False)
    first, second, *rest = (mail.verdict for mail in runs.mails(runs.board(None).season.id, "A-1"))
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
