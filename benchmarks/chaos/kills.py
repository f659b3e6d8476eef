"""Kill `jasocial eval` at random moments, and hold each resumed run to one that nobody killed.

python -m benchmarks.chaos.kills --runs 15 --seed 1
"""

import argparse
import json
import random
import subprocess
import sys
import tempfile
import threading
import time
from collections import Counter
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from benchmarks.chaos.answers import example_answers
from jasocial.embedded.storage import LOCK, UNFINISHED
from jasocial.run import ANSWERS, GRADE, VERDICTS, read_grade

KILLS_A_RUN = 4
# Asking then takes about as long as judging, so that kills hit both.
REPLY_SECONDS = 0.03
# Of kills: at the first sight of a file being written, which a random moment would seldom hit.
MID_WRITE_SHARE = 0.3

asked: list[str] = []


class Model(BaseHTTPRequestHandler):
    def do_POST(self) -> None:
        # A killed client leaves half a request, or reads no reply.
        with suppress(ConnectionError, json.JSONDecodeError):
            request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
            asked.append(prompt := request["messages"][-1]["content"])
            time.sleep(REPLY_SECONDS)
            choice = {"message": {"content": example_answers()[prompt][0]}, "finish_reason": "stop"}
            self.send_response(200)
            self.end_headers()
            self.wfile.write(json.dumps({"choices": [choice]}).encode())

    def log_message(self, format: str, *args: object) -> None:
        pass


def _start(url: str, folder: Path) -> subprocess.Popen[bytes]:
    """Returns once it has locked the folder: until then it only imports."""
    (folder / LOCK).unlink(missing_ok=True)
    command = ["eval", "--endpoint", url, "--model", "m", "--real", "1", "--dummy", "1"]
    process = subprocess.Popen(
        [sys.executable, "-m", "jasocial_cli", *command, "--out", str(folder)],
        stdout=subprocess.DEVNULL,
        stderr=subprocess.PIPE,
    )
    _await(folder / LOCK, process)
    return process


def _await(file: Path, process: subprocess.Popen[bytes]) -> None:
    while process.poll() is None and not file.exists():
        time.sleep(0.0002)


def _finish(process: subprocess.Popen[bytes], *allowed: int) -> None:
    said = process.communicate()[1].decode()
    if process.returncode not in (0, *allowed):
        sys.exit(f"a run did not resume: {said}")


def _stored(folder: Path) -> set[str]:
    lines = (folder / ANSWERS).read_bytes().split(b"\n") if (folder / ANSWERS).exists() else []
    return {json.loads(line)["prompt"] for line in lines[:-1]}


def _stage(folder: Path) -> str:
    if (folder / UNFINISHED).exists():
        return "with a file half written"
    if (folder / GRADE).exists():
        return "after a grade"
    return "while asking" if len(_stored(folder)) < len(example_answers()) else "while judging"


def _killed_run(url: str, folder: Path, seconds: float, rng: random.Random) -> Counter[str]:
    stages: Counter[str] = Counter()
    for kills_left in reversed(range(KILLS_A_RUN + 1)):
        stored = _stored(folder)
        with _start(url, folder) as process:
            asked.clear()
            if kills_left:
                if rng.random() < MID_WRITE_SHARE:
                    _await(folder / UNFINISHED, process)
                else:
                    time.sleep(rng.uniform(0, seconds / 2))
                process.kill()
            _finish(process, -9)
        stages[_stage(folder)] += process.returncode != 0
        if again := stored.intersection(asked):
            sys.exit(f"{len(again)} stored answers were asked for again")
    return stages


def main() -> None:
    """Exit with 1 if a run does not resume, asks for a stored answer, or ends differently."""
    parser = argparse.ArgumentParser(description=main.__doc__)
    parser.add_argument("--runs", type=int, default=15, help=f"each killed {KILLS_A_RUN} times")
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    rng = random.Random(options.seed)
    stages: Counter[str] = Counter()
    with (
        tempfile.TemporaryDirectory() as scratch,
        ThreadingHTTPServer(("127.0.0.1", 0), Model) as server,
    ):
        threading.Thread(target=server.serve_forever, daemon=True).start()
        url, whole = f"http://127.0.0.1:{server.server_port}/v1", Path(scratch, "whole")
        with _start(url, whole) as process:
            start = time.monotonic()
            _finish(process)
        seconds, expected = time.monotonic() - start, read_grade(whole).grade
        for number in range(options.runs):
            folder = Path(scratch, str(number))
            stages += _killed_run(url, folder, seconds, rng)
            grade = read_grade(folder).grade.model_copy(update={"alias": expected.alias})
            verdicts = (folder / VERDICTS).read_bytes()
            if grade != expected or verdicts != (whole / VERDICTS).read_bytes():
                sys.exit(f"run {number} ended unlike the one that nobody killed")
        server.shutdown()
    print(f"{stages.total()} kills of `jasocial eval`: {dict(stages)}")
    print(f"all {options.runs} runs resumed to the same verdicts and grade")


if __name__ == "__main__":
    main()
