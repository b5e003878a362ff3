"""Make a virtual environment with the project in it, on first use and again when pyproject.toml changes."""

import hashlib
import os
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
SETUP_FAILED = 2
"""The command's own status for "could not check". Status 1 would read as "errors found"."""
INTERRUPTED = 130


def fail(message):
    print(message, file=sys.stderr)
    sys.exit(SETUP_FAILED)


def program(folder, name):
    """The path of a program in a virtual environment."""
    return folder / "Scripts" / (name + ".exe") if os.name == "nt" else folder / "bin" / name


def create(folder, *requirements):
    """Make an empty environment and install into it. Progress goes to standard error, since results go to output."""
    if subprocess.call([sys.executable, "-m", "venv", "--clear", str(folder)], stdout=sys.stderr):
        fail(f"Could not make a virtual environment in {folder}. On Debian or Ubuntu, install python3-venv.")
    pip = [str(program(folder, "python")), "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    if subprocess.call([*pip, *requirements], cwd=str(ROOT), stdout=sys.stderr):
        fail("The install failed; pip's reason is above. Check that a package index can be reached, and try again.")


def prepare(name, extra=None):
    """The Python of the environment in this folder of the checkout. The project is installed in it as editable."""
    folder = ROOT / name
    python, stamp = program(folder, "python"), folder / "installed.sha256"
    # An environment stops working when the checkout moves.
    wanted = hashlib.sha256((ROOT / "pyproject.toml").read_bytes() + repr((str(ROOT), extra)).encode()).hexdigest()
    if not (python.exists() and stamp.exists() and stamp.read_text() == wanted):
        print(f"Setting up {name}. This can take a minute or two, once.", file=sys.stderr, flush=True)
        create(folder, "--editable", f".[{extra}]" if extra else ".")
        stamp.write_text(wanted)
    return python


def run_module(name, module, extra=None, cwd=None):
    """Run a module in an environment with this script's arguments, and exit with its status."""
    try:
        sys.exit(subprocess.call([str(prepare(name, extra)), "-m", module, *sys.argv[1:]], cwd=cwd))
    except KeyboardInterrupt:
        sys.exit(INTERRUPTED)
