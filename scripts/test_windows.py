"""Run the tests on Linux with Windows Python, under Wine. Needs wine and micromamba on the PATH.

Usage: python scripts/test_windows.py [PYTEST ARGUMENTS]      (paths are relative to the checkout)

On first use it installs conda-forge's win-64 Python and the Windows wheels in .venv-windows. Delete that folder to
install afresh. Wine is not Windows: file locks, long paths and the console differ.
"""

import os
import shutil
import subprocess
import sys

import environment

VERSION = "3.11"
"""Python 3.13 calls a function that Wine 8 lacks."""
EXTRA_WHEELS = ("colorama", "pywin32", "rpds-py==0.18.0")
"""pip reads markers as on Linux, and would miss two. Later ones of the last need a DLL that Wine 8 lacks."""
LEFT_OUT = (
    "--ignore=tests/batch/test_cluster.py",  # Dask waits for the coarse ticks of the Windows clock, which never come
    "--ignore=tests/mcp",  # pydantic needs that DLL too
    "-k=not a_type_checker"  # mypy stops with an internal error on any program
    " and not loopback_alone and not workers_end_with_the_server",  # psutil finds no process by its port
)
FOLDER = environment.ROOT / ".venv-windows"
PYTHON = FOLDER / "python"


def install():
    conda = ["micromamba", "create", "--yes", "--quiet", "--prefix", str(PYTHON), "--platform", "win-64"]
    pip = [sys.executable, "-m", "pip", "install", "--quiet", "--target", str(PYTHON / "Lib/site-packages")]
    wheels = ["--platform", "win_amd64", "--python-version", VERSION, "--only-binary", ":all:", "--no-compile"]
    for command in (
        [*conda, "--override-channels", "--channel", "conda-forge", f"python={VERSION}"],
        [*pip, *wheels, "--upgrade", ".[test]", *EXTRA_WHEELS],
    ):
        if subprocess.call(command, cwd=environment.ROOT, stdout=sys.stderr):
            environment.fail("The install failed; the reason is above.")
    (FOLDER / "installed").touch()


def as_on_windows(path):
    return "Z:" + str(path).replace("/", "\\")


if __name__ == "__main__":
    if missing := [name for name in ("wine", "micromamba") if not shutil.which(name)]:
        environment.fail(f"Install {' and '.join(missing)} first.")
    if not (FOLDER / "installed").exists():
        install()
    variables = os.environ | {
        "WINEPREFIX": str(FOLDER / "wine"),
        "WINEDEBUG": "-all",
        "WINEPATH": as_on_windows(PYTHON / "Library/bin"),
        "PYTHONPATH": as_on_windows(environment.ROOT),  # the checkout, also in the processes that tests start
    }
    command = ["wine", str(PYTHON / "python.exe"), "-m", "pytest", *LEFT_OUT, *sys.argv[1:]]
    # Wine hands a program pipes, but not the files that a shell redirects to.
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    with subprocess.Popen(command, cwd=environment.ROOT, env=variables, **pipes) as tests:
        while output := tests.stdout.read1():
            os.write(sys.stdout.fileno(), output)
    sys.exit(tests.returncode)
