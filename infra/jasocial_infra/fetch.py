"""Downloading pinned builds of Kafka and MongoDB, once, into the user's cache."""

import asyncio
import hashlib
import re
import shutil
import subprocess
from collections.abc import Callable
from pathlib import Path

import rattler
from filelock import FileLock
from platformdirs import user_cache_path
from rich.console import Console

from jasocial.errors import JaSocialError

POM = Path(__file__).with_name("pom.xml")
COPY_JARS = "org.apache.maven.plugins:maven-dependency-plugin:3.8.1:copy-dependencies"
MONGODB = "mongodb=8.0.23"
# One download for both, since conda-forge's Maven brings a JDK in any case.
JAVA_AND_MAVEN = ("openjdk=21.0.10", "maven=3.9.16")
JAVA_HOME = "lib/jvm"
# What a Kafka 4 broker needs.
OLDEST_JAVA = 17


class DownloadError(JaSocialError):
    """A server could not be fetched."""

    def __init__(self, what: str, cause: object) -> None:
        # rattler gives a whole chain of causes, and the last is the one that can be mended.
        reason = " ".join(str(cause).rpartition("Caused by:")[2].split())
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
    return _conda(*JAVA_AND_MAVEN) / JAVA_HOME / "bin" / "java"


def kafka_jars() -> Path:
    def copy_jars(folder: Path) -> None:
        maven = shutil.which("mvn")
        command = [maven] if maven else _conda_maven()
        command += ["--batch-mode", "--quiet", "--strict-checksums", "--file", str(POM), COPY_JARS]
        command += [f"-DoutputDirectory={folder}", "-DincludeScope=runtime"]
        with _downloading("Kafka from Maven Central").status("about 45 MB"):
            done = subprocess.run(command, capture_output=True, text=True)
        if done.returncode:
            said = done.stdout + done.stderr
            error = re.search(r"\[ERROR\] (.+)", said)
            raise DownloadError("Kafka from Maven Central", error[1] if error else said)

    return _cached(f"kafka-{hashlib.sha256(POM.read_bytes()).hexdigest()[:12]}", copy_jars)


def _conda_maven() -> list[str]:
    prefix = _conda(*JAVA_AND_MAVEN)
    return ["/usr/bin/env", f"JAVA_HOME={prefix / JAVA_HOME}", str(prefix / "bin" / "mvn")]


def _conda(*specs: str) -> Path:
    what = f"{' and '.join(specs)} from conda-forge"

    async def install(folder: Path) -> None:
        machine = rattler.VirtualPackage.detect()
        records = await rattler.solve(["conda-forge"], specs, virtual_packages=machine)
        await rattler.install(records, folder, show_progress=True)

    def fill(folder: Path) -> None:
        _downloading(what)
        try:
            asyncio.run(install(folder))
        except Exception as error:  # rattler's errors have no narrower common base
            raise DownloadError(what, error) from error

    return _cached("-".join(specs).replace("=", "-"), fill)


def _downloading(what: str) -> Console:
    console = Console(stderr=True, highlight=False)
    console.print(f"Downloading {what} (only this once)")
    return console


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
