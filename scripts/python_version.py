"""Stop with a clear message on an old Python. This file, run.py and test.py keep to syntax that Python 2.7 accepts."""

import platform
import sys

OLDEST = (3, 11)


def require_supported():
    if sys.version_info[:2] < OLDEST:
        needed, found = ".".join(map(str, OLDEST)), platform.python_version()
        sys.stderr.write("This project needs Python " + needed + " or newer, and this is Python " + found + ".\n")
        sys.exit(2)
