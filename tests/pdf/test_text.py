"""Hard-wrapped text is rebuilt as a PDF is."""

from textwrap import fill, indent

import ooxml_numbering as on
from ooxml_numbering.read.load import NamedBytes
from ooxml_numbering.read.plain import read_text
from tests.pdf.test_layout import CLAUSES, PROSE


def wrapped(*clauses, width=70):
    return "\n".join(fill(each.replace("\t", "    "), width, subsequent_indent=" " * 6) for each in clauses)


def paged(text, lines, feed="\f"):
    rows = text.split("\n")
    pages = ["\n".join(rows[at : at + lines]) for at in range(0, len(rows), lines)]
    return "".join(f"Acme Ltd\n\n{page}\n\n{number:>36}\n{feed}" for number, page in enumerate(pages, 1))


def texts(text, **options):
    return [each.text for each in read_text(text, **options).main.paragraphs if each.text]


def check(text):
    return on.check(NamedBytes(text.encode(), "terms.txt")).findings


def test_page_numbers_and_running_heads_are_set_aside():
    assert texts(paged(wrapped(*CLAUSES), 8)) == CLAUSES


def test_page_numbers_are_set_aside_even_without_form_feeds():
    text = paged(wrapped(*CLAUSES, width=60), 22, feed="")
    assert [each for each in texts(text) if each != "Acme Ltd"] == CLAUSES


def test_a_finding_gives_its_page_and_its_own_line():
    text = paged(wrapped(*CLAUSES[:2], f"{CLAUSES[2]} They are sent as clause 19 says.", *CLAUSES[3:]), 8)
    (finding,) = check(text)
    assert (finding.type, finding.page) == ("dangling-reference", 2)
    assert "19" in text.split("\n")[finding.paragraph_index].strip()[slice(*finding.span)]


def test_text_without_form_feeds_has_no_pages():
    assert [(each.type, each.page) for each in check(wrapped(*CLAUSES[:3], *CLAUSES[4:]))] == [("skip", None)]


def test_text_that_is_not_wrapped_keeps_its_lines_and_has_pages():
    assert [(each.paragraph_index, each.page) for each in check("1. Rent\n2. Gas\n\f4. Water\n5. Tax")] == [(2, 2)]


def test_two_columns_of_text_are_read_one_after_the_other():
    lines = wrapped(*CLAUSES[:8], width=44).split("\n")
    half = len(lines) // 2 + 1
    assert (
        texts("\n".join(f"{a:<50}{b}" for a, b in zip(lines[:half], lines[half:] + [""] * 3, strict=False)) + "\f")
        == CLAUSES[:8]
    )


def test_a_footnote_in_text_is_no_clause():
    first = wrapped(CLAUSES[0], CLAUSES[1] + "1", CLAUSES[2]) + "\n\n1 To be agreed.\n"
    document = read_text(f"{first}\f{wrapped(*CLAUSES[3:5])}")
    assert [each.text for each in document.main.paragraphs if each.text] == CLAUSES[:5]
    assert [each.text for each in document.parts[1].paragraphs] == ["To be agreed."]


def test_wrapped_markdown_keeps_its_headings_and_tables():
    table = ["| " + "a cell of some length | " * 3] * 2
    text = "\n".join(["# Terms", wrapped(*CLAUSES[:3]), *table])
    assert [each.replace("    ", "\t") for each in texts(text, markdown=True)] == [
        "Terms", *CLAUSES[:3], *map(str.strip, table),
    ]  # fmt: skip


def test_a_label_that_is_centred_beside_its_lines_opens_them():
    blocks = []
    for clause in CLAUSES[:3]:
        label, words = clause.split("\t")
        first, second, third = fill(words, 72).split("\n")
        blocks.append(f"   {first}\n{label} {second}\n   {third}\n")
    assert texts("\n".join(blocks) + "\f") == CLAUSES[:3]


def test_a_list_runs_on_to_a_page_that_has_other_indents():
    inner = indent(wrapped(*CLAUSES[:3]), " " * 30)
    assert check(f"{wrapped(*CLAUSES[:4])}\n{inner}\n\f{wrapped(*CLAUSES[3:6])}\n") == []


def test_the_items_of_a_clause_stay_under_it_on_a_page_with_other_indents():
    first, second = ([f"({letter})\t{PROSE}" for letter in letters] for letters in ("ab", "c"))
    items = indent(wrapped(f"i.\t{PROSE}", f"ii.\t{PROSE}"), "   ")
    text = f"{wrapped(CLAUSES[0])}\n{indent(wrapped(*first), '   ')}\n\f{wrapped(*second)}\n{items}\n"
    clauses = on.outline(NamedBytes(text.encode(), "terms.txt")).clauses
    assert [each.citation for each in clauses] == ["1", "1(a)", "1(b)", "1(c)", "1(c)(i)", "1(c)(ii)"]
