"""Downloading pinned builds of Kafka and MongoDB, once, into the user's cache."""

import asyncio
import hashlib
import re
import shutil
import subprocess
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import rattler
from filelock import FileLock
from platformdirs import user_cache_path
from rich.console import Console

from jasocial.errors import JaSocialError

POM = Path(__file__).with_name("pom.xml")
COPY_JARS = "org.apache.maven.plugins:maven-dependency-plugin:3.8.1:copy-dependencies"
MONGODB = "mongodb=8.0.23"
OPENJDK = "openjdk=21"
MAVEN = "maven=3.9"
# What a Kafka 4 broker needs.
OLDEST_JAVA = 17


class DownloadError(JaSocialError):
    """A server could not be fetched."""

    def __init__(self, what: str, cause: object) -> None:
        reason = " ".join(str(cause).split())
        super().__init__(f"could not download {what}, so check the network and try again: {reason}")


def mongod() -> Path:
    return _conda(MONGODB) / "bin" / "mongod"


def java() -> Path:
    """The machine's Java if it is new enough, or else conda-forge's."""
    if found := shutil.which("java"):
        banner = subprocess.run([found, "-version"], capture_output=True, text=True).stderr
        version = re.search(r'version "(\d+)', banner)
        if version and int(version[1]) >= OLDEST_JAVA:
            return Path(found)
    return _conda(OPENJDK) / "lib" / "jvm" / "bin" / "java"


def kafka_jars() -> Path:
    def copy_jars(folder: Path) -> None:
        maven = shutil.which("mvn")
        # conda-forge's Maven brings a JDK, and finds it only through JAVA_HOME.
        command = [maven] if maven else _conda_maven()
        command += ["--batch-mode", "--quiet", "--strict-checksums", "--file", str(POM), COPY_JARS]
        command += [f"-DoutputDirectory={folder}", "-DincludeScope=runtime"]
        with Console(stderr=True).status("Downloading Kafka from Maven Central"):
            done = subprocess.run(command, capture_output=True, text=True)
        if done.returncode:
            said = done.stdout + done.stderr
            error = re.search(r"\[ERROR\] (.+)", said)
            raise DownloadError("Kafka from Maven Central", error[1] if error else said)

    return _cached(f"kafka-{hashlib.sha256(POM.read_bytes()).hexdigest()[:12]}", copy_jars)


def _conda_maven() -> list[str]:
    prefix = _conda(MAVEN)
    return ["env", f"JAVA_HOME={prefix / 'lib' / 'jvm'}", str(prefix / "bin" / "mvn")]


def _conda(spec: str) -> Path:
    async def install(folder: Path) -> None:
        machine = rattler.VirtualPackage.detect()
        records = await rattler.solve(["conda-forge"], [spec], virtual_packages=machine)
        await rattler.install(records, folder)

    def fill(folder: Path) -> None:
        Console(stderr=True).print(f"Downloading {spec} from conda-forge", highlight=False)
        try:
            # A thread of its own, since the caller may be inside an event loop.
            ThreadPoolExecutor(1).submit(asyncio.run, install(folder)).result()
        except Exception as error:  # rattler's errors have no narrower common base
            raise DownloadError(f"{spec} from conda-forge", error) from error

    return _cached(spec.replace("=", "-"), fill)


def _cached(name: str, fill: Callable[[Path], None]) -> Path:
    """Filled in place, since conda writes the folder's path into what it installs."""
    cache = user_cache_path("jasocial", ensure_exists=True)
    folder = cache / name
    whole = folder / ".complete"
    with FileLock(cache / f"{name}.lock"):
        if not whole.exists():
            shutil.rmtree(folder, ignore_errors=True)
            fill(folder)
            whole.touch()
    return folder
