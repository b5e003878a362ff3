"""The public view of clauses, notes and tables."""

import pickle
from dataclasses import FrozenInstanceError, asdict

import pytest

import ooxml_numbering as on
from tests.support.corpus import CORPUS, needs_corpus
from tests.support.findings import typed
from tests.support.word import bookmark, docx, field, paragraph, run, table
from tests.view.helpers import html

LEASE = """
    1. Rent
      1.1 Payment. Rent is due as paragraph 1.1(b) of Schedule 1 says.
      1.2 Tax is charged under section 4 of the Finance Act, subject to clause 1.1 and Schedule 1.
    Schedule 1
    1. Dates
      1.1 The dates are:
        (a) 1 March; and
        (b) 1 September.
"""


@pytest.fixture
def lease():
    return on.outline(docx(typed(LEASE)))


def cited(clauses):
    return [clause.full_citation for clause in clauses]


@pytest.mark.parametrize(
    ("citation", "index"),
    [
        ("1.1", 1), ("clause 1.1", 1), ("Section 1.1", 1), ("Schedule 1", 3), ("schedule 1", 3), (" 1. ", 0),
        ("Schedule 1, 1.1(b)", 7), ("Schedule 1, paragraph 1.1(b)", 7), ("paragraph 1.1(b) of Schedule 1", 7),
        ("clause 7", None), ("Annex 1", None), ("Schedule 2, 1", None), ("clause 1 of the Finance Act", None),
        ("", None), ("(((", None), ("Schedule 9", None), ("Figure 1", None), ("Year 1.1", None),
    ],
)  # fmt: skip
def test_find_takes_any_spelling(lease, citation, index):
    assert getattr(lease.find(citation), "paragraph_index", None) == index


def test_clauses_know_their_family_and_references(lease):
    payment, tax, limb = lease.find("1.1"), lease.find("1.2"), lease.clauses[-1]
    assert cited(limb.parents) == ["Schedule 1, 1", "Schedule 1, 1.1"]
    assert (payment.parent.children, payment.parent.parent) == ((payment, tax), None)
    assert (payment.cites, payment.cited_by, limb.cited_by) == ((limb,), (tax,), (payment,))
    assert cited(tax.cites) == ["1.1", "Schedule 1"]
    assert [(link.text, link.work) for link in tax.external_references] == [("section 4", "Finance Act")]


def test_a_link_is_a_slice_of_its_block(lease):
    block = lease.blocks[2]
    assert [(block.text[link.start : link.end], link.target) for link in block.links] == [
        ("section 4", None),
        ("clause 1.1", 1),
        ("Schedule 1", 3),
    ]


def test_a_field_and_a_note_cite_too():
    notes = f'<w:footnote w:id="2">{paragraph("But see clause 3.")}</w:footnote>'
    words = run("See ") + field(r"REF _Ref1 \r", "1") + '<w:r><w:footnoteReference w:id="2"/></w:r>'
    body = paragraph(bookmark("_Ref1", run("Rent")), level=0), paragraph(words, level=0), paragraph("End", level=0)
    assert cited(on.outline(docx(*body, footnotes=notes)).find("2").cites) == ["1", "3"]


def test_a_number_used_twice_has_two_full_citations():
    outline = on.outline(docx(typed("1. Rent is due.\n2. Tax is extra.\n2. Notice is written.")))
    assert cited(outline.clauses) == ["1", "2", "2 #2"]
    assert outline.find("2 #2").text == "Notice is written."


@pytest.mark.parametrize(
    ("words", "heading"),
    [
        ("Payment. Rent is due monthly.", "Payment"),
        ("Late payment. Interest runs.", "Late payment"),
        ("Limitation of Liability: neither party is liable.", "Limitation of Liability"),
        ("Rent is due monthly. It is paid in advance.", ""),
        ("The Tenant shall: pay and repair.", ""),
        ("U.S. law governs this lease.", ""),
        (run("Sums that are overdue.", "<w:b/>") + run(" Interest runs on them."), "Sums that are overdue"),
    ],
)
def test_a_run_in_heading(words, heading):
    assert on.outline(docx(paragraph("Rent", level=0), paragraph(words, level=1))).clauses[1].heading == heading


def test_a_heading_on_the_next_line():
    outline = on.outline(docx(typed("Article 1\nRent\nIt is due.\nArticle 2\nIt ends in May.")))
    assert [clause.heading for clause in outline.clauses] == ["Rent", ""]


def test_full_text_has_prose_tables_and_sub_clauses_but_not_the_signatures():
    prices = table([paragraph("Pipe"), paragraph("10")], [paragraph("Bend"), paragraph("4")])
    body = (
        paragraph("Price", level=0),
        paragraph("The prices are:", level=1),
        prices,
        paragraph("Tax is extra.", level=1),
    )
    outline = on.outline(docx(*body, paragraph("Signed by the parties.")))
    assert outline.find("1").full_text == "Price\n1.1 The prices are:\nPipe | 10\nBend | 4\n1.2 Tax is extra."
    assert [(block.table, block.row, block.column) for block in outline.blocks[1:4]] == [
        (None,) * 3,
        (0, 0, 0),
        (0, 0, 1),
    ]


def test_clauses_after_line_breaks_have_their_own_words():
    lines = ["The hirer agrees:", "1. To pay the fee.", "2. To return the van.", "3. To refill the tank."]
    outline = on.outline(docx(paragraph("<w:r><w:br/></w:r>".join(map(run, lines)))))
    assert [clause.full_text for clause in outline.clauses] == [line[3:] for line in lines[1:]]
    assert outline.blocks[0].text == "\n".join(lines)


def test_the_words_after_a_style_separator_stay_in_their_clause():
    heading = paragraph("Amount lent", level=1, properties="<w:rPr><w:vanish/><w:specVanish/></w:rPr>")
    clause = on.outline(docx(paragraph("Loans", level=0), heading, paragraph(". The lender lends the sum."))).clauses[1]
    assert (clause.heading, clause.text) == ("Amount lent", "Amount lent. The lender lends the sum.")


def test_a_clause_is_frozen_and_an_outline_can_be_stored(lease):
    with pytest.raises(FrozenInstanceError):
        lease.clauses[0].label = "9"
    again = pickle.loads(pickle.dumps(lease))
    assert (again, list(asdict(again))) == (lease, ["blocks"])
    assert [clause.to_dict() for clause in again.clauses] == [clause.to_dict() for clause in lease.clauses]


def test_markdown_keeps_tables_and_flattens_one_inside_another():
    inner = table([paragraph("a"), paragraph("b")]) + paragraph()
    source = docx(table([paragraph("Item"), paragraph("Price")], [paragraph("Pipe | <b>"), inner]), paragraph("After."))
    assert html(on.outline(source).to_markdown(tables=True)).count("<td>") == 2
    assert on.outline(source).to_markdown(tables=True).splitlines()[2:] == [r"| Pipe \| \<b\> | a<br>b |", "", "After."]


def test_notes_keep_their_labels_and_places():
    marks = [f'<w:r><w:{kind}Reference w:id="2"/></w:r>' for kind in ("footnote", "endnote")]
    notes = {
        f"{kind}s": f'<w:{kind} w:id="2">{paragraph(f"The *{kind}.")}</w:{kind}>' for kind in ("footnote", "endnote")
    }
    outline = on.outline(docx(paragraph(run("Rent") + marks[0] + run("(net) is due.") + marks[1], level=0), **notes))
    assert [(note.kind, note.label, note.offset) for note in outline.notes] == [
        ("footnote", "1", 4),
        ("endnote", "i", 17),
    ]
    assert outline.to_markdown(notes=True).split("\n\n") == [
        r"1. Rent[^1]\(net) is due.[^i]",
        r"[^1]: The \*footnote.",
        "[^i]: The \\*endnote.\n",
    ]
    assert "[^" not in outline.to_markdown(notes=False)


@needs_corpus
def test_every_clause_of_real_documents_is_found_by_its_full_citation():
    for path in sorted(CORPUS.glob("docs/kemitchell__*/*.docx")):
        outline = on.outline(path)
        assert all(outline.find(clause.full_citation) is clause for clause in outline.clauses)


@pytest.mark.parametrize(
    ("words", "expected"),
    [("Governing Law", "3"), ("governing law.", "3"), ("Price & Payment", "1"), ("Notices", None), ("Law", None)],
)
def test_a_heading_finds_the_only_clause_that_has_it(words, expected):
    lines = ["1. Price and Payment", "1.1 Notices. Post them.", "2. Notices", "2.1 They are written."]
    lines += ["3. Governing Law", "3.1 Governing Law. It is that of Wales."]
    found = on.outline(docx(typed("\n".join(lines)))).find(words)
    assert (found and found.citation) == expected


@pytest.mark.parametrize("heading", ["Changes to Clause 1", "1 Year Warranty"])
def test_a_number_in_a_heading_is_no_citation(heading):
    outline = on.outline(docx(paragraph("Rent", level=0), paragraph(heading, level=0), paragraph("It runs.", level=1)))
    assert outline.find(heading).citation == "2"
