"""`jasocial submit` against a real platform."""

import json
import os
import subprocess
import sys

import pytest

from jasocial_client.gateway import Gateway
from jasocial_examples import ANSWER_SETS
from jasocial_operator.grades import withdraw
from jasocial_operator.run import run
from tests.command import jasocial, write_jsonl

ANSWERS = next(iter(ANSWER_SETS.values()))


@pytest.fixture
def key(platform, request):
    return platform.new_key(request.node.name[:40])


@pytest.fixture
def submit(platform, key):
    def start(answers, *options):
        command = [sys.executable, "-m", "jasocial_cli", "submit", "--gateway", platform.url]
        command += ["--season", platform.demo_season(), "--answers", answers, "--model", "m"]
        environment = {**os.environ, "JASOCIAL_API_KEY": key}
        return subprocess.run(
            [*command, *options], env=environment, capture_output=True, text=True, timeout=300
        )

    return start


@pytest.fixture
def states(platform, key):
    with Gateway(platform.url, key) as gateway:
        yield lambda: [(session.state, session.answered) for session in gateway.sessions()]


@pytest.fixture
def some_answers(tmp_path):
    path = tmp_path / "some.jsonl"
    path.write_bytes(b"\n".join(ANSWERS.read_bytes().splitlines()[:40]))
    return path


def test_running_it_again_resumes_and_only_new_spends_quota(submit, states, some_answers):
    partial = submit(some_answers)
    assert partial.returncode == 1
    assert "40 of 96 prompts are answered" in partial.stderr
    assert states() == [("open", 40)]

    finished = submit(ANSWERS)
    assert finished.returncode == 0, finished.stderr
    assert "Fitness" in finished.stdout
    assert "Sessions left to this key" in finished.stderr

    repeated = submit(ANSWERS)
    assert "already graded" in repeated.stderr
    assert (repeated.stdout, states()) == (finished.stdout, [("graded", 96)])

    submit(some_answers, "--new")
    assert states() == [("open", 40), ("graded", 96)]


def test_closing_with_too_few_answers_gives_no_grade(submit, states, some_answers):
    closed = submit(some_answers, "--close")
    assert (closed.returncode, closed.stdout) == (1, "")
    assert "incomplete" in closed.stderr
    assert states() == [("incomplete", 40)]


def test_a_cut_or_oversize_reply_is_held_back_and_the_others_are_sent(submit, states, tmp_path):
    blank, cut, huge, *rest = map(json.loads, ANSWERS.read_bytes().splitlines())
    blank["answer"] += "\n" * 140_000
    cut |= {"answer": "", "truncated": True}
    huge["answer"] = "\n" * 140_000 + huge["answer"]
    result = submit(write_jsonl(tmp_path / "odd.jsonl", [blank, cut, huge, *rest]))
    assert "raise --max-tokens" in result.stderr
    assert "measured as JSON" in result.stderr
    assert states() == [("open", 94)]


def test_a_withdrawn_example_is_marked_as_such(platform, key, monkeypatch):
    monkeypatch.setenv("JASOCIAL_API_KEY", key)
    command = "submit", "--examples", "--gateway", f"{platform.url}/docs"
    first = jasocial(*command)
    assert (first.code, "withdrawn" in first.out) == (0, False)
    with Gateway(platform.url, key) as gateway:
        report = gateway.report(gateway.sessions()[0].id)
    run(platform.settings, withdraw, report.alias)
    again = jasocial(*command)
    assert again.out.count("(withdrawn)") == 1
    assert f"Withdrawn from it: {report.model}." in again.err


def test_the_client_rides_out_a_gateway_crash(platform, key):
    crashing = platform.add("gateway")
    told = []

    def restart(error):
        told.append(error)
        crashing.start()

    try:
        with Gateway(crashing.url, key, on_retry=restart) as gateway:
            session = gateway.open_session("m", platform.demo_season()).id
            prompt = gateway.prompts(session)[0]
            crashing.kill()
            assert gateway.submit(session, {prompt.id: "承知しました。"}).answered == 1
    finally:
        platform.remove(crashing)
    assert told
