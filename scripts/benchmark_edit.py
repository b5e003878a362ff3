"""Time 100 steps on a long contract, against one check of it.

Run from the project's root: python -m scripts.benchmark_edit [PARAGRAPHS]
"""

import io
import random
import sys
import time

import ooxml_numbering as on
from ooxml_numbering import Editor  # here, so that loading its modules is not timed
from ooxml_numbering.collector import collect_seldom
from tests.support.word import docx, paragraph, run

TEXT = "The Supplier shall deliver the goods to the place and at the time that the Customer names in its order"
FONT = '<w:rFonts w:ascii="Arial" w:hAnsi="Arial" w:cs="Arial"/><w:sz w:val="20"/>'
MOST_CHECKS = 5
PER_CLAUSE = 40


def marked_up(text, level=None):
    """With several runs and their fonts, as Word saves a paragraph."""
    words = text.split(" ")
    runs = (run(" ".join(words[at : at + 8]) + " ", FONT) for at in range(0, len(words), 8))
    return paragraph("".join(runs), level=level, properties=f'<w:jc w:val="both"/><w:rPr>{FONT}</w:rPr>')


def contract(clauses, typed):
    """One paragraph in ten cites another clause."""
    chance, paragraphs = random.Random(1), []
    for number in range(1, clauses + 1):
        for sub in range(PER_CLAUSE):
            cited = f", subject to clause {chance.randint(1, clauses)}.{sub}" if sub % 10 == 5 else ""
            label, text = (f"{number}.{sub}", f"{TEXT}{cited}.") if sub else (f"{number}.", "Delivery")
            paragraphs.append(marked_up(f"{label}\t{text}") if typed else marked_up(text, min(sub, 1)))
    return docx(*paragraphs)


def edit(data, clauses):
    chance, editor = random.Random(1), Editor(data)
    numbers = iter(chance.sample(range(1, clauses + 1), 125))
    for _ in range(25):
        editor.insert(f"{TEXT}.", after=str(next(numbers)), heading="Audit")
        editor.delete(f"{next(numbers)}.7")
        editor.move(str(next(numbers)), before=str(next(numbers)))
        editor.replace(f"{next(numbers)}.1", "goods", "products")
    return editor.save(io.BytesIO())


def seconds(job, *arguments):
    began = time.process_time()
    job(*arguments)
    return time.process_time() - began


def main():
    collect_seldom()  # as the command does
    clauses, worst = (int(sys.argv[1]) if sys.argv[1:] else 20_000) // PER_CLAUSE, 0.0
    for typed in (False, True):
        data = contract(clauses, typed)
        check, edited = min(seconds(on.check, data) for _ in range(2)), seconds(edit, data, clauses)
        worst = max(worst, edited / check)
        print(f"{'Typed' if typed else 'Automatic'} numbers: {edited:.1f} s, or {edited / check:.1f} checks")
    return worst > MOST_CHECKS


if __name__ == "__main__":
    sys.exit(main())
