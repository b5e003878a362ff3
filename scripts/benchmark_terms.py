"""Time the check of defined terms on a folder of .docx files, as a share of a check without it.

Each file's time is the best CPU time of several rounds. With the check off, the script counts the files whose terms
were indexed all the same: those with tracked changes, or with a reference to the clause that defines a term.
"""

from __future__ import annotations

import argparse
import time
from pathlib import Path

import ooxml_numbering as on
from ooxml_numbering.api import analyse, check_analysis


def seconds(data: bytes, settings: on.Settings) -> float:
    start = time.process_time()
    on.check(data, settings=settings)
    return time.process_time() - start


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--rounds", type=int, default=3)
    options = parser.parse_args()
    off, added, files, indexed = 0.0, 0.0, 0, 0
    for path in sorted(options.folder.rglob("*.docx")):
        data = path.read_bytes()
        try:
            analysis = analyse(data)
        except on.UnreadableDocument:
            continue
        check_analysis(analysis)
        rounds = [[seconds(data, on.Settings(terms=terms)) for terms in (False, True)] for _ in range(options.rounds)]
        without, with_terms = map(min, zip(*rounds, strict=True))
        off, added = off + without, added + with_terms - without
        files, indexed = files + 1, indexed + ("terms" in vars(analysis))
    if not files:
        parser.error(f"{options.folder} has no readable .docx file")
    print(f"off: {1000 * off / files:.1f} ms a file; terms were indexed in {indexed} of {files} files")
    print(f"on:  {1000 * added / files:.1f} ms more, or {added / off:.0%} of a check")


if __name__ == "__main__":
    main()
