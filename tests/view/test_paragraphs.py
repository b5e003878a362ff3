"""One python-docx paragraph's label, and the paragraph of a block or a clause."""

import io
from copy import deepcopy

import docx as python_docx
import pytest

import ooxml_numbering as on
from ooxml_numbering.read import paragraphs
from tests.support.word import docx, paragraph, table


def opened(*blocks, **options):
    return python_docx.Document(io.BytesIO(docx(*blocks, **options)))


def numbered(count):
    return opened(*(paragraph(f"Duty {n}.", level=0) for n in range(count)))


def label(each):
    return [found.label for found in on.labels(each)]


def test_a_paragraph_has_its_own_label_or_none():
    cell = table([paragraph("Second", level=1)])
    document = opened(paragraph("First", level=0), paragraph("Prose"), cell, header=paragraph("Top", level=0))
    assert [label(each) for each in document.paragraphs] == [["1."], []]
    assert label(document.tables[0].cell(0, 0).paragraphs[0]) == ["1.1"]
    assert [(each.part, each.label) for each in on.labels(document.sections[0].header.paragraphs[0])] == [
        ("header", "1.")
    ]


@pytest.mark.parametrize("count", [5, 300])
@pytest.mark.parametrize("loops", [0, 1, 3])
def test_labels_follow_an_edit(count, loops):
    document = numbered(count)
    every = document.paragraphs
    for each in every * loops or every[-1:]:
        on.labels(each)
    every[1]._p.getparent().remove(every[1]._p)
    assert (label(every[-1]), label(every[1])) == ([f"{count - 1}."], [])
    every[2]._p.pPr.numPr.ilvl.val = 1
    assert label(every[-1]) == [f"{count - 2}."]
    every[-1].text = "Changed."
    assert on.labels(every[-1])[0].text == "Changed."


def test_labels_follow_edits_made_inside_a_loop():
    seen = []
    for position, each in enumerate(numbered(300).paragraphs):
        seen += label(each)
        if position == 150:
            each._p.getparent().remove(each._p)
    assert seen[149:153] == ["150.", "151.", "151.", "152."]


def test_an_edit_far_behind_a_loop_is_seen_at_once():
    every = numbered(400).paragraphs
    for each in every[:40]:
        on.labels(each)
    every[3]._p.addprevious(deepcopy(every[3]._p))
    assert label(every[40]) == ["42."]


def test_a_loop_that_changes_nothing_reads_the_document_once(monkeypatch):
    readings, reader = [], paragraphs.WordReader
    monkeypatch.setattr(paragraphs, "WordReader", lambda package: readings.append(1) or reader(package))
    assert [label(each) for each in numbered(50).paragraphs] == [[f"{n}."] for n in range(1, 51)]
    assert len(readings) == 1


def test_find_paragraph_takes_blocks_and_clauses_and_follows_an_edit():
    document = numbered(300)
    outline = on.outline(document)
    for places in (outline.blocks, outline.clauses):
        assert [on.find_paragraph(document, each).text for each in places] == [each.text for each in places]
    document.paragraphs[100].insert_paragraph_before("New.")
    assert on.find_paragraph(document, on.outline(document).clauses[-1]).text == "Duty 299."
