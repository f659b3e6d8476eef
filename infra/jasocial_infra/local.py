"""The user's own platform: its data folder, and how other commands find it while it runs."""

import json
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from dotenv import dotenv_values
from filelock import FileLock, Timeout

from jasocial.errors import JaSocialError
from jasocial_common.settings import PREFIX, SETTINGS_FILE, data_folder

KEY_FILE = "api-key"
OWNER_ONLY = 0o600


class Running(NamedTuple):
    """How to reach the platform that `jasocial up` runs."""

    url: str
    key: str | None


@contextmanager
def claim() -> Iterator[Path]:
    """The data folder, for one platform at a time: two would ruin the broker's log."""
    folder = data_folder()
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    try:
        held = FileLock(folder / "up.lock", blocking=False).acquire()
    except Timeout:
        raise JaSocialError(
            f"a platform is already running on {folder}: stop it, or set {PREFIX}DATA "
            "to another folder"
        ) from None
    with held:
        # One that is there now was left by a crash.
        (folder / SETTINGS_FILE).unlink(missing_ok=True)
        try:
            yield folder
        finally:
            (folder / SETTINGS_FILE).unlink(missing_ok=True)


def announce(environment: Mapping[str, str]) -> None:
    """Tell the other commands where the servers are."""
    lines = (f"{name}={json.dumps(v, ensure_ascii=False)}\n" for name, v in environment.items())
    _write(SETTINGS_FILE, "".join(lines))


def keep_key(key: str) -> None:
    _write(KEY_FILE, f"{key}\n")


def running() -> Running | None:
    folder = data_folder()
    if not (url := dotenv_values(folder / SETTINGS_FILE).get(f"{PREFIX}GATEWAY_URL")):
        return None
    key = folder / KEY_FILE
    return Running(url, key.read_text().strip() if key.exists() else None)


def _write(name: str, text: str) -> None:
    """Whole or not at all, since another command may be reading."""
    draft = data_folder() / f"{name}.draft"
    draft.touch(OWNER_ONLY)
    draft.write_text(text, encoding="utf-8")
    draft.replace(data_folder() / name)
