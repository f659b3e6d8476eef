"""What Linux says of the machine and of a process."""

import os
import re
import sys
from importlib.metadata import version
from pathlib import Path

CORES = 2


def describe_machine() -> str:
    cpu = re.search(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())
    return (
        f"{CORES} cores of {cpu[1] if cpu else os.uname().machine}, "
        f"load {os.getloadavg()[0]:.1f} at the start, Python {sys.version.split()[0]}, "
        f"onnxruntime {version('onnxruntime')}"
    )


def cpu_seconds(pid: int | None) -> float:
    """User and system time, over all threads."""
    user, system = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[11:13]
    return (int(user) + int(system)) / os.sysconf("SC_CLK_TCK")


def peak_megabytes(pid: int | None) -> float:
    """The most that was ever resident, mapped files included."""
    return _megabytes(Path(f"/proc/{pid}/status"), "VmHWM")


def own_megabytes(pid: int | None) -> float:
    """What it holds now, less the mapped files that judges share, such as the dictionary."""
    return _megabytes(Path(f"/proc/{pid}/status"), "RssAnon")


def family_megabytes(pid: int) -> float:
    """What a process and its children hold now, counting once a page that they share."""
    children = [
        int(child)
        for thread in Path(f"/proc/{pid}/task").iterdir()
        for child in (thread / "children").read_text().split()
    ]
    return _megabytes(Path(f"/proc/{pid}/smaps_rollup"), "Pss") + sum(
        map(family_megabytes, children)
    )


def _megabytes(file: Path, field: str) -> float:
    return int(file.read_text().split(f"\n{field}:")[1].split()[0]) * 1024 / 1e6
