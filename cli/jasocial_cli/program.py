"""This program's name, for a command that the user is told to run next."""

import os
import shutil
import sys
from pathlib import Path


def program() -> str:
    """What starts this installation, which `make` has not put on the PATH."""
    script = Path(sys.executable).with_name("jasocial")
    if shutil.which("jasocial") == str(script) or not script.exists():
        return "jasocial"
    near = Path.cwd() in script.parent.parents
    return os.path.relpath(script) if near else str(script)
