"""Input past the limits, and the worst within them, on services whose memory is capped. Linux only.

python -m benchmarks.chaos.limits
"""

import itertools
import json
import resource
import select
import socket
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from pathlib import Path

import httpx

from benchmarks.chaos.answers import example_answers, rambling
from benchmarks.speed.machine import describe_machine, peak_megabytes
from jasocial.mail.extract import MAX_SENTENCES
from jasocial_client.gateway import Gateway
from jasocial_common.api import MAX_OUTPUT_BYTES, MAX_OUTPUTS, MAX_REQUEST_BYTES, State
from jasocial_infra.platform import Platform

# On each service's heap and stacks: the Kubernetes manifests' limit for a gateway.
CAP_BYTES = 2**30
CAP_SECONDS = 2
# Without the queue for long outputs, a session would wait for nearly all of the worst one.
MOST_JUDGED_FIRST = 0.5
HALF_SENT_BODIES = 200
CHUNK = b"10000\r\n" + b" " * 0x10000 + b"\r\n"
REASONING = "<think>" + "宛先と用件を確かめる。" * 600 + "</think>\n"
WORST: dict[str, Callable[[str], str]] = {
    "200 sentences": lambda prompt: rambling(prompt, MAX_SENTENCES),
    # Three bytes a character.
    "256 KiB": lambda prompt: rambling(prompt, 1000, nouns=40)[: MAX_OUTPUT_BYTES // 3],
}


def _sized(body: bytes) -> tuple[str, list[bytes]]:
    return f"Content-Length: {len(body)}", [body]


def _outputs(count: int, text: str) -> bytes:
    return json.dumps({"outputs": [{"prompt_id": "0", "text": text}] * count}).encode()


def _past_the_limits() -> dict[str, tuple[str, Iterable[bytes]]]:
    return {
        "a body of 1 TB": (f"Content-Length: {10**12}", itertools.repeat(CHUNK)),
        "an endless body": ("Transfer-Encoding: chunked", itertools.repeat(CHUNK)),
        "8 MiB of [": _sized(b"[" * MAX_REQUEST_BYTES),
        "nesting 10,000 deep": _sized(b'{"outputs": ' + b"[" * 10_000),
        "1,001 outputs": _sized(_outputs(MAX_OUTPUTS + 1, "x" * 8000)),
        "250,000 outputs": _sized(_outputs(250_000, "")),
        "an output of 8 MB": _sized(_outputs(1, "x" * 8_000_000)),
    }


def _post(platform: Platform, key: str, header: str, parts: Iterable[bytes]) -> socket.socket:
    """Sends until all is sent or the answer comes."""
    url = httpx.URL(platform.url)
    line = socket.create_connection((url.host, url.port), timeout=CAP_SECONDS)
    head = f"POST /v1/sessions/0/outputs HTTP/1.1\r\nHost: x\r\nAuthorization: Bearer {key}\r\n"
    for part in itertools.chain([f"{head}{header}\r\n\r\n".encode()], parts):
        if select.select([line], [], [], 0)[0]:
            break
        line.sendall(part)
    return line


def _status(line: socket.socket) -> str:
    return line.recv(12)[-3:].decode()


def _refusals(platform: Platform, key: str) -> bool:
    passed = True
    for name, (header, parts) in _past_the_limits().items():
        start = time.monotonic()
        with _post(platform, key, header, parts) as line:
            status, seconds = _status(line), time.monotonic() - start
        print(f"{name}: {status} in {seconds * 1000:.0f} ms")
        passed &= status.startswith("4") and seconds < CAP_SECONDS
    header, parts = f"Content-Length: {MAX_REQUEST_BYTES}", [b" " * (MAX_REQUEST_BYTES - 1)]
    with ExitStack() as connections:
        lines = [
            connections.enter_context(_post(platform, key, header, parts))
            for _ in range(HALF_SENT_BODIES)
        ]
        statuses = Counter(map(_status, select.select(lines, [], [], 0)[0]))
    print(f"{HALF_SENT_BODIES} bodies of 8 MiB left unfinished: {dict(statuses)}")
    return passed and set(statuses) == {"429"}


def _submit(gateway: Gateway, answer: Callable[[str], str]) -> str:
    session = gateway.open_session("model").id
    gateway.submit(session, {prompt.id: answer(prompt.text) for prompt in gateway.prompts(session)})
    return session


def _seconds_to_grade(gateway: Gateway, reasoning: str, style: int) -> float:
    start = time.monotonic()
    session = _submit(gateway, lambda prompt: reasoning + example_answers()[prompt][style])
    while gateway.session(session).state is not State.GRADED:
        time.sleep(0.1)
    return time.monotonic() - start


def _neighbours(platform: Platform, key: str) -> bool:
    """A worst session is all accepted before its neighbours begin, and is left unfinished."""
    passed = True
    with (
        Gateway(platform.url, key) as worst,
        Gateway(platform.url, platform.new_key("neighbour")) as neighbour,
        ThreadPoolExecutor() as pool,
    ):

        def pair(style: int) -> str:
            plain, reasoned = pool.map(
                lambda reasoning: _seconds_to_grade(neighbour, reasoning, style), ("", REASONING)
            )
            return f"{plain:.1f} s, and {reasoned:.1f} s with reasoning"

        print(f"two sessions by themselves: {pair(0)}")
        for style, (name, answer) in enumerate(WORST.items(), 1):
            session = _submit(worst, answer)
            beside, meanwhile = pair(style), worst.session(session)
            passed &= meanwhile.judged < MOST_JUDGED_FIRST * meanwhile.prompts
            print(
                f"behind outputs of {name}: {beside}; by then {meanwhile.judged} of those "
                f"{meanwhile.prompts} were judged"
            )
    return passed


def main() -> None:
    print(describe_machine())
    with tempfile.TemporaryDirectory() as folder, Platform(Path(folder)) as platform:
        platform.demo_season()
        services = [replicas[0] for replicas in platform.services.values()]
        for service in services:
            assert service.pid
            resource.prlimit(service.pid, resource.RLIMIT_DATA, (CAP_BYTES, CAP_BYTES))
        key = platform.new_key("worst")
        passed = _refusals(platform, key) & _neighbours(platform, key)
        for service in services:
            print(f"{service.kind}: at most {peak_megabytes(service.pid):.0f} MB")
    if not passed:
        sys.exit("input was not refused in time, or held up another session")


if __name__ == "__main__":
    main()
