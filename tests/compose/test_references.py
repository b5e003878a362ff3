"""Typed references, fields and repeated bookmarks keep their meaning."""

import io

import pytest
from docxtpl import DocxTemplate

import ooxml_numbering as on
from ooxml_numbering.compose import Composer
from tests.compose.documents import clause, composed, headings, one_clause, saved, texts, tree, values
from tests.support.word import bookmark, docx, field, paragraph, run


def terms(*lines, **options):
    return docx(paragraph("Notice", level=0), *(paragraph(line, level=1) for line in lines), **options)


CITING = terms("Either party may give notice.", "Notice under clause 1.1 is written, as section 1 of the Act requires.")


def found(source):
    report = source.check() if isinstance(source, Composer) else on.check(source)
    return [(each.type, each.location, each.expected) for each in report.findings]


def test_a_typed_reference_is_reported_and_left():
    composer = composed(one_clause(), CITING)
    assert found(composer) == [("outdated-reference", "2.2", "2.1")]
    assert "update_references" in composer.check().findings[0].advice
    assert "clause 1.1" in texts(saved(composer))[-1]


def test_it_is_rewritten_only_in_the_fragments_that_ask():
    composer = composed(one_clause(), CITING, update_references=True)
    composer.append(CITING)
    assert found(composer) == [("outdated-reference", "3.2", "3.1")]
    assert texts(saved(composer))[6] == "Notice under clause 2.1 is written, as section 1 of the Act requires."


def test_it_follows_again_when_a_later_fragment_goes_in_before_it():
    composer = composed(one_clause(), CITING, update_references=True)
    for expected in "2.1", "3.1", "4.1":
        assert f"clause {expected} is" in texts(saved(composer))[-1]
        assert found(composer) == []
        composer.insert(0, one_clause())


def test_the_masters_own_references_follow_an_insertion():
    composer = Composer(CITING)
    composer.insert(0, one_clause())
    assert found(composer) == [("outdated-reference", "2.2", "2.1")]
    composer.insert(0, one_clause(), update_references=True)
    assert "clause 3.1 is" in texts(saved(composer))[-1]


def test_one_in_a_footnote_follows_too():
    note = f'<w:footnote w:id="1">{paragraph("See clause 1.1.")}</w:footnote>'
    fragment = terms(run("It is written.") + '<w:r><w:footnoteReference w:id="1"/></w:r>', footnotes=note)
    assert texts(saved(composed(one_clause(), fragment, update_references=True)), "footnotes") == ["See clause 2.1."]


def test_one_that_the_fragment_cannot_resolve_is_the_masters():
    composer = composed(docx(clause() * 2), terms("Clause 2.2 applies."), update_references=True)
    assert (texts(saved(composer))[-1], found(composer)) == ("Clause 2.2 applies.", [])


def test_a_direction_is_worked_out_and_not_kept_from_an_error():
    master = terms(bookmark("_Ref1", run("It is written.")))
    fragment = docx(paragraph(run("See ") + field("REF _Ref1 \\w \\p \\h", "Error! Reference source not found.")))
    assert texts(saved(composed(master, fragment)))[-1] == "See 1.1 above"


def test_captions_and_note_references_are_refreshed():
    caption = run("Figure ") + field("STYLEREF 1 \\s", "1") + run("-") + field("SEQ Figure \\s 1", "1")
    mark = bookmark("_Ref5", '<w:r><w:footnoteReference w:id="1"/></w:r>')
    blocks = paragraph("Site", style="Heading1"), paragraph(caption + mark), paragraph(field("NOTEREF _Ref5 \\h", "1"))
    chapter = docx(*blocks, footnotes=f'<w:footnote w:id="1">{paragraph("A note.")}</w:footnote>', **headings())
    assert texts(saved(composed(chapter, chapter)))[-2:] == ["Figure 2-1", "2"]


def test_a_field_whose_bookmark_had_slipped_is_not_sent_to_the_wrong_clause():
    titles = [bookmark("_Ref1", run("Testing")), "Invocation"]
    citing = run("The plan starts under clause ") + field("REF _Ref1 \\r \\h", "2") + run(" (Invocation).")
    composer = composed(one_clause(), docx(*(paragraph(line, level=0) for line in [*titles, citing])))
    composer.insert(0, one_clause())
    assert "clause 2 (Invocation)" in texts(saved(composer))[-1]
    assert ["slipped" in each.advice for each in composer.check().findings] == [True]


TARGET = paragraph(bookmark("_Ref1", run("Rent is due for {{ site }}.")), level=1)


def cites(words):
    return paragraph(run(f"{words} ") + field("REF _Ref1 \\w \\h", "1.1"), level=1)


def looped(*blocks, after=""):
    body = paragraph("{%p for site in 'ABC' %}"), paragraph("Site {{ site }}", level=0), *blocks
    template = DocxTemplate(io.BytesIO(docx(*body, paragraph("{%p endfor %}"), after)))
    template.render({})
    return template


LOOPS = {
    "looking back": ([TARGET, cites("See clause")], "", ["1.1", "2.1", "3.1"]),
    "looking forward": ([cites("See clause"), TARGET], "", ["1.2", "2.2", "3.2"]),
    "both ways": ([cites("See"), TARGET, cites("See")], "", ["1.2", "1.2", "2.2", "2.2", "3.2", "3.2"]),
    "and from outside": ([TARGET, cites("See clause")], cites("See first"), ["1.1", "2.1", "3.1", "1.1"]),
}


@pytest.mark.parametrize("way", LOOPS)
@pytest.mark.parametrize("role", ["master", "fragment"])
def test_each_pass_of_a_loop_cites_its_own_clause_once_composed(way, role):
    blocks, after, expected = LOOPS[way]
    source = looped(*blocks, after=after)
    data = saved(Composer(source) if role == "master" else composed(docx(), source))
    assert [text.split()[-1] for text in texts(data) if text.startswith("See")] == expected
    for key in "id", "name":
        assert len(set(every := values(tree(data), "bookmarkStart", key))) == len(every)
    assert found(data) == []


def test_a_check_reports_each_later_pass():
    expected = [("repeated-bookmark", "2.2", "2.1"), ("repeated-bookmark", "3.2", "3.1")]
    assert found(looped(TARGET, cites("See clause"))) == expected


def test_a_repeated_bookmark_that_no_pass_cites_is_no_fault():
    assert found(looped(TARGET, after=cites("See clause"))) == []
