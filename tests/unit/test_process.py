import socket
import subprocess
import sys
import time

import pytest

from jasocial.errors import JaSocialError
from jasocial_infra.ports import LOOPBACK, free_port, is_listening, require_free
from jasocial_infra.process import Process
from jasocial_infra.supervisor import Supervisor

LISTEN = "import socket, sys, time; s = socket.create_server(('127.0.0.1', int(sys.argv[1]))); time.sleep(60)"
PARENT = """
import pathlib, sys, time
from jasocial_infra.ports import is_listening
from jasocial_infra.process import Process
listen, port, log = sys.argv[1:]
command = [sys.executable, "-c", listen, port]
Process("child", command, log=pathlib.Path(log), ready=lambda: is_listening(int(port))).start()
print("ready", flush=True)
time.sleep(60)
"""


def test_a_killed_process_can_be_started_again(tmp_path):
    port = free_port()
    command = [sys.executable, "-c", LISTEN, str(port)]
    with Process("child", command, log=tmp_path / "log", ready=lambda: is_listening(port)) as child:
        child.kill()
        assert (child.pid, is_listening(port)) == (None, False)
        child.start()
        assert is_listening(port)
    assert not is_listening(port)


def test_a_process_that_dies_while_starting_is_reported_with_its_last_words(tmp_path):
    command = [sys.executable, "-c", r"raise SystemExit('no such folder\n\t... 6 more')"]
    with pytest.raises(JaSocialError, match=r"child stopped .*child\.log.*no such folder$"):
        Process("child", command, log=tmp_path / "child.log", ready=lambda: False).start()


def test_no_child_outlives_a_parent_that_is_killed(tmp_path):
    port = free_port()
    command = [sys.executable, "-c", PARENT, LISTEN, str(port), tmp_path / "log"]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as parent:
        assert parent.stdout.readline() == b"ready\n"
        parent.kill()
    deadline = time.monotonic() + 30
    while is_listening(port) and time.monotonic() < deadline:
        time.sleep(0.1)
    assert not is_listening(port)


def test_a_busy_port_is_named_with_what_to_do():
    port = free_port()
    with (
        socket.create_server((LOOPBACK, port)),
        pytest.raises(JaSocialError, match=f"port {port} is in use: pick another"),
    ):
        require_free(port, "pick another")


def test_a_process_that_waits_for_a_dead_one_holds_up_no_restart(tmp_path):
    port = free_port()
    listen, sleep = [sys.executable, "-c", LISTEN, str(port)], ["sleep", "60"]
    server = Process("server", listen, log=tmp_path / "a", ready=lambda: is_listening(port))
    service = Process("service", sleep, log=tmp_path / "b", ready=lambda: is_listening(port))
    restarted = []
    supervisor = Supervisor(lambda process: restarted.append(process.name))
    with server, service:
        for victim in (service, server):
            victim.kill()
            supervisor.look([service, server])
        service.wait_ready()
    assert restarted == ["service", "server"]


def test_a_process_that_never_gets_ready_is_given_up_with_its_last_words(tmp_path):
    process = Process("child", ["echo", "disk full"], log=tmp_path / "log", ready=lambda: False)
    supervisor = Supervisor(lambda process: None)
    with pytest.raises(JaSocialError, match="disk full"):
        for _ in range(1000):
            supervisor.look([process])
            time.sleep(0.01)
    process.kill()
