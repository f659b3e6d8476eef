"""`jasocial up`, as a new user meets it."""

import os
import signal
import socket
import stat
import subprocess
import sys
import time
from contextlib import contextmanager

import httpx
import pytest

from jasocial.bank.scenario import Bank
from jasocial.errors import JaSocialError
from jasocial_cli import up as command
from jasocial_client.gateway import Gateway
from jasocial_examples import ANSWER_SETS
from jasocial_infra.ports import LOOPBACK, free_port

JASOCIAL = [sys.executable, "-m", "jasocial_cli"]


@pytest.fixture(autouse=True)
def data(tmp_path, monkeypatch):
    folder = tmp_path / "私の data"
    monkeypatch.setenv("JASOCIAL_DATA", str(folder))
    monkeypatch.chdir(tmp_path)
    return folder


def jasocial(*words):
    return subprocess.run([*JASOCIAL, *words], capture_output=True, text=True, timeout=300)


def children(pid):
    table = subprocess.check_output(["ps", "-A", "-ww", "-o", "ppid=,pid=,args="], text=True)
    rows = (line.split(None, 2) for line in table.splitlines())
    return {int(child): command for parent, child, command in rows if int(parent) == pid}


@contextmanager
def up(*options, stop):
    """Yields once it is up. On leaving, `stop` must end it and all that it started."""
    with subprocess.Popen([*JASOCIAL, "up", *options], stdout=subprocess.PIPE, text=True) as run:
        try:
            assert any("admin --help" in line for line in run.stdout)
            yield run
            started = children(run.pid)
            run.send_signal(stop)
            assert run.wait(120) == 0
        finally:
            run.kill()
    assert started
    for pid in started:
        with pytest.raises(ProcessLookupError):
            os.kill(pid, 0)


def test_the_examples_reach_the_leaderboard_and_survive_a_restart(servers_fetched, data):
    port, ui_port = str(free_port()), str(free_port())
    url = f"http://{LOOPBACK}:{port}"
    first = ("--bank", "business", "--real", "all")
    started = up("--port", port, "--ui-port", ui_port, *first, stop=signal.SIGINT)
    with started, Gateway(url) as gateway:
        submitted = jasocial("submit", "--examples")
        assert submitted.returncode == 0, submitted.stderr
        board, seasons = gateway.leaderboard(), gateway.seasons()
        assert len(board.entries) == len(ANSWER_SETS)
        assert [season.name for season in seasons] == ["blind", "demo"]
        assert (seasons[0].bank, seasons[0].dummy_per_cell) == (Bank.public("business").id, 0)
        assert httpx.get(f"http://{LOOPBACK}:{ui_port}", trust_env=False).is_success
        assert "first" in jasocial("admin", "key", "list").stdout
        assert stat.S_IMODE((data / "api-key").stat().st_mode) == 0o600
        elsewhere = jasocial("submit", "--examples", "--gateway", f"http://localhost:{port}")
        assert "set JASOCIAL_API_KEY" in elsewhere.stderr
        assert "already running" in jasocial("up", "--port", str(free_port())).stderr

    assert "jasocial up" in jasocial("submit", "--examples").stderr

    again = up("--port", port, "--no-ui", "--judges", "2", stop=signal.SIGTERM)
    with again as run, Gateway(url) as gateway:
        assert jasocial("submit", "--examples").stdout == submitted.stdout
        assert (gateway.leaderboard(), gateway.seasons()) == (board, seasons)

        def judges():
            return {pid for pid, args in children(run.pid).items() if args.endswith("serve judge")}

        victim, _ = judges()
        os.kill(victim, signal.SIGKILL)
        deadline = time.monotonic() + 60
        while len(judges() - {victim}) < 2 and time.monotonic() < deadline:
            time.sleep(0.2)
        assert len(judges() - {victim}) == 2

        for name in ("serve gateway", "--dbpath"):
            (victim,) = (pid for pid, args in children(run.pid).items() if name in args)
            os.kill(victim, signal.SIGKILL)
            time.sleep(1.5)
        assert gateway.leaderboard() == board


def test_a_busy_port_gets_one_sentence():
    port = free_port()
    with socket.create_server((LOOPBACK, port)):
        refused = jasocial("up", "--port", str(port))
    assert refused.returncode == 1
    assert refused.stderr == f"error: port {port} is in use: choose another with --port\n"


def test_windows_gets_one_sentence(monkeypatch):
    monkeypatch.setattr(sys, "platform", "win32")
    with pytest.raises(JaSocialError, match="needs a Unix system"):
        command.up()


def test_a_bank_too_small_for_its_sizes_is_refused_before_anything_starts(data):
    refused = jasocial("up", "--real", "500")
    assert refused.returncode == 1 and "--real all" in refused.stderr
    assert not (data / "logs").exists()


def test_a_folder_that_is_no_judge_gets_one_sentence(tmp_path):
    refused = jasocial("up", "--judge", str(tmp_path))
    assert refused.returncode == 1
    (sentence,) = refused.stderr.splitlines()
    assert "is not a judge folder" in sentence
