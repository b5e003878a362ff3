"""``python -m ooxml_numbering``, and the installed command: what only a process of our own may do."""

import os
import signal


def run() -> None:
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        # Until a command takes Ctrl-C over, there is nothing to clean up, and an exception would print a traceback.
        signal.signal(signal.SIGINT, lambda *_: os._exit(130))
    from ooxml_numbering.cli import main
    from ooxml_numbering.collector import collect_seldom

    collect_seldom()
    main(prog_name="ooxml-numbering")


if __name__ == "__main__":
    run()
