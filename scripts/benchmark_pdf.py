"""Time a check of a PDF beside pypdfium2 extracting its text, and weigh its memory at 100 and 1,000 pages.

Run from the project's root: python -m scripts.benchmark_pdf [FILE.pdf...]
Times are CPU times, each the best of five. The limit on time is for the files that are named. Without any, a made-up
contract of 100 pages is timed: the worst case, since it has no fonts to load and each line is one piece of text.
Memory is the peak of a new process, less what the paragraphs of the document take. It is measured on Linux only.
"""

import gc
import subprocess
import sys
import tempfile
import time
import tracemalloc
from pathlib import Path
from timeit import repeat

import pypdfium2

import ooxml_numbering as on
from ooxml_numbering.read.load import load
from tests.pdf.printing import Words, flow, pdf

TEXT = (
    "The Supplier shall deliver the goods to the address that the Buyer names in its order, and shall bear every risk "
    "of loss or damage until the Buyer has signed for them. The Buyer may refuse goods that come late, and may then "
    "buy others at the cost of the Supplier, unless the delay was caused by anything that the Buyer did or left undone."
)
MOST_TIME = 3.0
MOST_GROWTH = 1.25
PEAK = (
    "import re, sys, ooxml_numbering as on; on.check(sys.argv[1]);"
    "print(re.search(r'VmHWM:\\s*(\\d+)', open('/proc/self/status').read())[1])"
)


def contract(pages):
    return pdf(*(page(number) for number in range(1, pages + 1)))


def page(number):
    clauses = [f"{number}.{each}\t{TEXT}" for each in range(1, 9)]
    body = flow(f"{number}.\tDelivery", *clauses, f"{number}.9\tClause {number}.1 survives.", width=80, hanging=48)
    return [Words(72, 50, "Supply Agreement"), *body, Words(280, 800, f"Page {number}")]


def extract(data):
    with pypdfium2.PdfDocument(data) as document:
        return [each.get_textpage().get_text_range() for each in document]


def seconds(work, data):
    return min(repeat(lambda: work(data), gc.enable, time.process_time, repeat=5, number=1))


def megabytes(pages):
    """The peak of a check, and what the paragraphs take."""
    with tempfile.TemporaryDirectory() as folder:
        (path := Path(folder, "contract.pdf")).write_bytes(contract(pages))
        peak = int(subprocess.check_output([sys.executable, "-c", PEAK, path])) / 1024
        tracemalloc.start()
        document = load(path)
        held = tracemalloc.get_traced_memory()[0] / 2**20
        tracemalloc.stop()
    print(
        f"{pages:,} pages: peak {peak:.0f} MB, of which {held:.1f} MB for {len(document.main.paragraphs):,} paragraphs"
    )
    return peak - held


def main(paths):
    files = [Path(path).read_bytes() for path in paths] or [contract(100)]
    pages = sum(len(extract(data)) for data in files)
    times = [(seconds(extract, data), seconds(on.check, data)) for data in files]  # side by side, under one load
    floor, checking = (1000 * sum(each) / pages for each in zip(*times, strict=True))
    print(f"{pages:,} pages: {floor:.2f} ms each to extract, {checking:.2f} ms to check: {checking / floor:.2f} times")
    if paths:
        return int(checking > MOST_TIME * floor)
    return int(sys.platform == "linux" and megabytes(1000) > MOST_GROWTH * megabytes(100))


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
