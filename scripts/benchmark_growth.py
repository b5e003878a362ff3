"""Time a check on documents of awkward shapes, at two sizes, to show that it grows in proportion.

Run from the project's root: python -m scripts.benchmark_growth [SIZE]
"""

import sys
import time

import ooxml_numbering as on
from tests.support.word import abstract, bookmark, docx, field, num, paragraph, run, table

TEXT = "The Supplier shall deliver the goods under clause 1."
MOST_GROWTH = 15


def lines(size, line):
    return docx(*(paragraph(line(number)) for number in range(1, size + 1)))


def many_lists(size):
    count = size // 4
    numbering = "".join(map(abstract, range(1, count + 1))) + "".join(num(n, n) for n in range(1, count + 1))
    lists = (paragraph("It means:") + paragraph(TEXT, level=2, num=n) * 3 for n in range(1, count + 1))
    return docx(*lists, numbering=numbering)


def stale_fields(size):
    target = paragraph(bookmark("_Ref1", run(TEXT)), level=0)
    return docx(target, paragraph(field(r"REF _Ref1 \r", "9"), level=0) * size)


SHAPES = {
    "phantoms": lambda size: docx((paragraph(TEXT, level=0) + paragraph(level=0)) * size),
    "typed duplicates": lambda size: lines(size * 2, lambda n: f"{(n + 1) // 2 + n % 7 // 6}.\t{TEXT}"),
    "one number throughout": lambda size: lines(size, lambda n: f"1.\t{TEXT}"),
    "typed gaps": lambda size: lines(size, lambda n: f"{n * 2}.\t{TEXT}"),
    "scrambled numbers": lambda size: lines(size, lambda n: f"{n * 7919 % 97}.{n * 31 % 13}\t{TEXT}"),
    "restarts after captions": lambda size: lines(size, lambda n: f"{n % 4}.\t{TEXT}" if n % 4 else "NOTICE"),
    "schedules": lambda size: lines(size, lambda n: f"1.\t{TEXT}" if n % 2 else f"Schedule {n // 2}"),
    "stale fields": stale_fields,
    "rows of one table": lambda size: docx(table(*[[paragraph(level=0), paragraph(TEXT)]] * size)),
    "lists": many_lists,
    "one paragraph": lambda size: docx(paragraph(run(f"(a) {TEXT[:45]} ") * size, level=0)),
    "one paragraph, short runs": lambda size: docx(paragraph(run("the goods ") * 5 * size, level=0)),
}


def measure(document):
    began = time.process_time()
    findings = len(on.check(document).findings)
    return time.process_time() - began, findings


def main():
    size = int(sys.argv[1]) if len(sys.argv) > 1 else 20_000
    on.check(SHAPES["phantoms"](10))
    print(f"{'Shape':<26}{'Findings':>9}{'Seconds':>9}{'Growth':>8}   (size {size:,} against {size // 10:,})")
    worst = 0.0
    for name, build in SHAPES.items():
        small = min(measure(document)[0] for document in [build(size // 10)] * 3)
        large, findings = min(map(measure, [build(size)] * 2))
        worst = max(worst, large / small)
        print(f"{name:<26}{findings:>9,}{large:>9.2f}{large / small:>8.1f}", flush=True)
    return worst > MOST_GROWTH


if __name__ == "__main__":
    sys.exit(main())
