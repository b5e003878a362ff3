"""Each finding names the fragment that it came from."""

import io
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import ooxml_numbering as on
from ooxml_numbering.compose import Composer
from ooxml_numbering.read.load import load
from ooxml_numbering.read.word.fragments import closing_mark, fragment_finder, opening_marks
from tests.compose.documents import composed, one_clause, parts_of, saved, text_box
from tests.support.word import bookmark, docx, field, paragraph, run, table

FAULTY = docx(paragraph("Fees are due.", level=0), paragraph(level=0), paragraph("Interest accrues.", level=0))


def origins(source, part=0):
    document = load(saved(source, keep_names=True) if isinstance(source, Composer) else source)
    find = fragment_finder(document)
    return [find(each.part, each.index) for each in document.parts[part].paragraphs]


def marked(*names):
    return paragraph("".join(bookmark(name, "", number) for number, name in enumerate(names)) + run("Text"))


def plain(count):
    return docx(paragraph("Text") * count)


def test_findings_name_their_fragment_in_memory_and_in_the_saved_file(tmp_path):
    (tmp_path / "term.docx").write_bytes(FAULTY)
    composer = Composer(FAULTY)
    composer.append(FAULTY, name="Payment terms")
    composer.append(tmp_path / "term.docx")
    composer.append(FAULTY)
    expected = [("2", None), ("5", "Payment terms"), ("8", "term.docx"), ("11", "fragment 3")]
    for report in composer.check(), on.check(saved(composer, keep_names=True)):
        assert [(finding.location, finding.fragment) for finding in report.findings] == expected
    with pytest.raises(on.NumberingError, match="from Payment terms"):
        composer.check().raise_for_errors()


def test_a_fragment_inserted_into_another_splits_it():
    composer = composed(plain(1), plain(2), name="outer")
    composer.insert(2, plain(1), name="inner")
    composer.insert(0, plain(1), name="cover")
    composer.doc.add_paragraph("Signed")
    assert origins(composer) == ["cover", None, "outer", "inner", "outer", None]


def test_a_composed_file_keeps_its_names_as_a_master_and_as_a_fragment():
    first, second = (saved(composed(plain(1), plain(1), name=name), keep_names=True) for name in ("a", "b"))
    assert origins(composed(first, second, name="bundle")) == [None, "a", "bundle", "b"]
    assert origins(saved(composed(first, second))) == [None] * 4


def test_tables_text_boxes_and_notes_belong_to_their_fragment():
    box = text_box(paragraph("Box"))
    last = paragraph(f'<w:r><w:footnoteReference w:id="1"/></w:r>{box}')
    note = f'<w:footnote w:id="1">{paragraph(field("REF Gone", "4"))}</w:footnote>'
    document = docx(table([paragraph("Cell")]), last, footnotes=note)
    composer = Composer(document)
    composer.insert(0, document, name="a")
    assert origins(composer) == ["a"] * 3 + [None] * 3
    assert [(each.part, each.fragment) for each in composer.check().findings] == [
        ("footnotes", "a"),
        ("footnotes", None),
    ]


def test_no_name_is_stored_unless_that_is_asked_for():
    composer = composed(one_clause(), FAULTY, name="internal")
    assert composer.check().findings[0].fragment == "internal"
    assert origins(composer)[-1] == "internal"
    assert b"bookmark" not in parts_of(saved(composer))["word/document.xml"]
    assert "bookmark" not in composer.doc.element.xml


def test_a_field_does_not_give_the_name_away():
    fragment = docx(paragraph("Fees"), footer=paragraph(field("FILENAME \\p", "C:/fallback-3.docx")))
    data = saved(composed(one_clause(), fragment, keep_section=True))
    assert not any(b"fallback" in content for content in parts_of(data).values())


def test_version_1_of_the_marks_is_read():
    """The name is ``fees.docx`` in base 32. Word may change the order and the case of bookmarks."""
    first, last = marked("_onf1_7_1_rxwg6a", "_ONF1_7_0_MZSWK4ZOM"), marked("_onf1_7_end")
    assert origins(docx(marked(), first, marked(), last, marked())) == [None, *["fees.docx"] * 3, None]


@settings(derandomize=True, max_examples=60, deadline=None, database=None)
@given(st.text(st.characters(), min_size=1, max_size=200), st.integers(1, 10**6))
def test_any_name_fits_bookmarks_that_word_allows(name, number):
    marks = opening_marks(number, name)
    assert all(re.fullmatch(r"_[a-z0-9_]{1,39}", mark) for mark in marks)
    assert origins(docx(marked(*marks, closing_mark(number)))) == [name]


def test_a_fragment_whose_last_paragraph_was_deleted_runs_to_the_next():
    blocks = marked(*opening_marks(1, "a")), marked(), marked(*opening_marks(2, "b"), closing_mark(2)), marked()
    assert origins(docx(*blocks)) == ["a", "a", "b", None]


def test_damaged_marks_give_a_plain_name_or_none():
    assert origins(docx(marked("_onf1_3_end"), marked("_onf1_4_0_m"))) == [None, "fragment 4"]


@pytest.mark.parametrize("track_changes", [True, False])
def test_repairing_a_fragments_first_paragraph_keeps_its_name(track_changes):
    fragment = docx(paragraph(level=0), paragraph("Interest accrues.", level=0))
    repaired = io.BytesIO()
    repairs = on.fix(
        saved(composed(one_clause(), fragment, name="a"), keep_names=True), repaired, track_changes=track_changes
    )
    assert len(repairs.applied) == 1
    assert origins(repaired)[-2:] == [None, "a"]
