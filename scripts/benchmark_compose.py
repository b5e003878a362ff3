"""Time the composer beside plain docxcompose, at two sizes, to show that it grows in proportion and is no slower.

Run from the project's root: python -m scripts.benchmark_compose [FRAGMENTS [PARAGRAPHS]]
Each figure is the CPU time to open every fragment, add it and save the result. docxcompose copies a table in one
step and reads none of it, so for that shape only the growth is held to a limit.
"""

import io
import sys
import time

import docx as python_docx
from docxcompose.composer import Composer as PlainComposer

from ooxml_numbering.compose import Composer
from tests.support.word import bookmark, docx, field, paragraph, run, table

TEXT = "The Supplier shall deliver the goods on time, and in good order."
MOST_GROWTH = 15
MOST_TIME = 1.0


def clauses(count):
    """Ten paragraphs each, with a bookmark, a field and a typed reference."""
    return "".join(
        paragraph(bookmark(f"_Ref{number}", run("Delivery"), number), level=0)
        + paragraph(TEXT, level=1) * 3
        + paragraph(TEXT, level=2) * 4
        + paragraph(run("See clause ") + field(f"REF _Ref{number} \\r \\h", str(number)), level=1)
        + paragraph(f"Clause {number}.1 survives.", level=1)
        for number in range(1, count + 1)
    )


def ours(fragments, **options):
    composer = Composer(docx(clauses(1)))
    for fragment in fragments:
        composer.append(fragment, **options)
    composer.save(io.BytesIO())


def plain(fragments):
    composer = PlainComposer(python_docx.Document(io.BytesIO(docx(clauses(1)))))
    for fragment in fragments:
        composer.append(python_docx.Document(io.BytesIO(fragment)))
    composer.save(io.BytesIO())


def seconds(compose, fragments, **options):
    began = time.process_time()
    compose(fragments, **options)
    return time.process_time() - began


def main():
    count, length = (int(value) for value in [*sys.argv[1:], *["500", "25000"][len(sys.argv) - 1 :]])
    shapes = {
        f"{count:,} fragments": lambda share: [docx(clauses(2))] * (count // share),
        f"{length:,} paragraphs": lambda share: [docx(clauses(length // share // 10))],
        f"a table of {length // 10:,} rows": lambda share: [docx(table(*[[clauses(1)]] * (length // share // 10)))],
    }
    ours([docx(clauses(1))], numbering="adopt")
    print(f"{'Fragments':<26}{'numbering':<11}{'Seconds':>8}{'Growth':>8}{'docxcompose':>13}{'Ratio':>7}")
    holds = True
    for name, build in shapes.items():
        small, large = build(10), build(1)
        theirs = seconds(plain, large)
        for numbering in "continue", "restart", "adopt":
            own = seconds(ours, large, numbering=numbering)
            growth = own / min(seconds(ours, small, numbering=numbering) for _ in range(2))
            holds &= growth <= MOST_GROWTH and (own <= MOST_TIME * theirs or "table" in name)
            print(f"{name:<26}{numbering:<11}{own:>8.2f}{growth:>8.1f}{theirs:>13.2f}{own / theirs:>7.2f}", flush=True)
    print("Growth is against a tenth of the size.")
    return not holds


if __name__ == "__main__":
    sys.exit(main())
