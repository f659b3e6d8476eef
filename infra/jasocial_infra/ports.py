"""Loopback ports."""

import random
import socket

from jasocial.errors import JaSocialError

LOOPBACK = "127.0.0.1"
# Below the range that systems give to outgoing connections, one of which could otherwise take a
# server's port while it restarts.
PRIVATE_PORTS = range(20_000, 32_768)

_given: set[int] = set()


def require_free(port: int, advice: str) -> None:
    try:
        socket.create_server((LOOPBACK, port)).close()
    except OSError as error:
        cause = "is in use" if is_listening(port) else f"can't be used ({error.strerror})"
        raise JaSocialError(f"port {port} {cause}: {advice}") from error


def free_port() -> int:
    """A port that is free now, and that this process has not been given before."""
    while True:
        # Not the shared generator: two programs with one seed would pick the same ports.
        port = random.SystemRandom().choice(PRIVATE_PORTS)
        if port in _given:
            continue
        _given.add(port)
        try:
            socket.create_server((LOOPBACK, port)).close()
        except OSError:
            continue
        return port


def is_listening(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex((LOOPBACK, port)) == 0
