"""``python -m ooxml_numbering``, and the installed command: what only a process of our own may do."""

import gc
import os
import signal

from ooxml_numbering.collector import collect_seldom


def run() -> None:
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        # Until a command takes Ctrl-C over, there is nothing to clean up, and an exception would print a traceback.
        signal.signal(signal.SIGINT, lambda *_: os._exit(130))
    collect_seldom()
    from ooxml_numbering.cli import main

    try:
        main(prog_name="ooxml-numbering")
    finally:
        gc.freeze()  # the last collection would free, one by one, objects that go with the process anyway


if __name__ == "__main__":
    run()
