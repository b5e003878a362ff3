"""A label is uncertain when it rests on a disputed rule, and only then. A question mark stands for the flag."""

import pytest

import ooxml_numbering as on
from tests.support.reading import (
    HIDDEN_MARK,
    SECTION_BREAK,
    abstract_of,
    in_list,
    item,
    labels_of,
    list_level,
    style,
    text_box,
)
from tests.support.word import NORMAL, abstract, docx, field, num, paragraph, parts, run, table, zipped

TWO_LEVELS = list_level(0) + list_level(1)


def overriding(content):
    return num().replace("</w:num>", f'<w:lvlOverride w:ilvl="0">{content}</w:lvlOverride></w:num>')


def test_an_override_that_other_readers_fire_late_is_in_doubt_until_its_level_starts_again():
    source = docx(item(0), item(1), item(2), item(1), item(0), item(1), numbering=abstract() + num(start_at={1: 5}))
    assert labels_of(source) == "1. 1.1? (a) 1.2? 2. 2.1"


def test_a_late_override_that_would_change_nothing_leaves_no_doubt():
    assert labels_of(docx(item(0), item(1), item(1), numbering=abstract() + num(start_at={1: 1}))) == "1. 1.1 1.2"


@pytest.mark.parametrize(("start", "expected"), [(3, "1.1? (a) 2.?"), (1, "1.1 (a) 2.")])
def test_an_implied_parent_is_in_doubt_if_its_override_differs(start, expected):
    assert labels_of(docx(item(1), item(2), item(0), numbering=abstract() + num(start_at={0: start, 1: 1}))) == expected


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        ("", "1? 2?"),
        ('<w:startOverride w:val="4"/>' + list_level(0, start=7), "4? 5?"),
        ('<w:startOverride w:val="4"/>' + list_level(0, start=4), "4 5"),
    ],
)
def test_an_empty_override_or_one_with_two_starts_is_in_doubt(content, expected):
    assert labels_of(docx(item(), item(), numbering=abstract_of(TWO_LEVELS) + overriding(content))) == expected


def test_lists_joined_by_their_nsid_are_in_doubt_from_the_join_until_a_restart():
    twins = "".join(abstract_of('<w:nsid w:val="0000ABCD"/>', TWO_LEVELS, number=number) for number in (1, 2))
    numbering = twins + num(1, 1) + num(2, 2) + num(3, 2, {0: 1})
    assert labels_of(docx(item(), item(0, 2), item(0, 3), item(0, 3), item(), numbering=numbering)) == "1 2? 1 2 3?"


def test_a_restart_at_a_section_break_puts_only_later_labels_in_doubt():
    numbering = abstract_of(TWO_LEVELS, attributes='w15:restartNumberingAfterBreak="1"') + num()
    assert labels_of(docx(item(), item(properties=SECTION_BREAK), item(), numbering=numbering)) == "1 2 1?"


@pytest.mark.parametrize(
    "numbering",
    [
        abstract_of(list_level(0), list_level(0, "[%1]")) + num(),
        abstract_of(list_level(0)) + abstract_of(list_level(0, "[%1]")) + num(),
        abstract_of(list_level(0)) + abstract_of(list_level(0, "[%1]"), number=2) + num(1, 1) + num(1, 2),
    ],
    ids=["ilvl", "abstractNumId", "numId"],
)
def test_the_first_of_two_definitions_with_one_id_is_taken_in_doubt(numbering):
    assert labels_of(docx(item(), numbering=numbering)) == "1?"


@pytest.mark.parametrize(
    ("definition", "expected"),
    [
        (list_level(0, "%%%1"), "%%1?"),
        (list_level(0, "%0.%1"), "%0.1?"),
        (list_level(0, "%1%"), "1%"),
        (list_level(0, "%%", number_format="bullet"), "%%"),
        (list_level(0, number_format="klingon"), "1?"),
        (list_level(0, start=-2), "-2?"),
    ],
)
def test_odd_level_texts_formats_and_values_are_in_doubt(definition, expected):
    assert labels_of(docx(item(), numbering=abstract_of(definition) + num())) == expected


def test_a_deeper_level_of_a_single_level_list_is_in_doubt():
    numbering = abstract_of('<w:multiLevelType w:val="singleLevel"/>', TWO_LEVELS) + num()
    assert labels_of(docx(item(0), item(1), numbering=numbering)) == "1 1.1?"


def test_a_level_that_is_not_defined_has_no_label_and_is_in_doubt_where_a_child_shows_it():
    assert labels_of(docx(item(0), item(1), numbering=abstract_of(list_level(1)) + num())) == "0.1?"


def test_numbers_after_those_from_a_table_style_are_in_doubt_too():
    grid = table([paragraph("Cell")]).replace("<w:tblPr/>", '<w:tblPr><w:tblStyle w:val="Counted"/></w:tblPr>')
    styles = NORMAL + style("Counted", in_list(), kind="table")
    assert labels_of(docx(item(), grid, item(), styles=styles)) == "1. 2.? 3.?"


def test_a_numbered_paragraph_that_runs_on_counts_unseen_and_in_doubt():
    source = docx(item(properties=HIDDEN_MARK), item(), item())
    assert labels_of(source) == "1. 2.? 3.?"
    assert [each.display for each in on.labels(source)] == ["1.", None, "3."]


def test_a_list_that_a_second_text_box_uses_is_in_doubt_there():
    assert labels_of(docx(item(), paragraph(text_box(item())), paragraph(text_box(item())), item())) == "1. 1. 1.? 2."


def test_a_list_that_goes_on_in_the_header_of_another_section_is_in_doubt():
    named = parts(paragraph("Body"), header=item(), footer=item())
    assert labels_of(zipped(named)) == "1. 2."
    named["word/_rels/document.xml.rels"] = named["word/_rels/document.xml.rels"].replace('/footer"', '/header"')
    assert labels_of(zipped(named)) == "1. 2.?"


def test_labels_after_an_embedded_file_are_in_doubt_until_they_restart():
    numbering = abstract() + num() + num(2, 1, {0: 1})
    source = docx(item(), '<w:altChunk r:id="other"/>', item(), item(0, 2), numbering=numbering)
    assert labels_of(source) == "1. 2.? 1."


@pytest.mark.parametrize(("instruction", "expected"), [("LISTNUM \\l 1", "1. 3.?"), ("LISTNUM Terms \\l 1", "1. 3.")])
def test_a_listnum_without_a_name_puts_the_list_that_it_joins_in_doubt(instruction, expected):
    numbering = abstract_of('<w:name w:val="Terms"/>', list_level(0, "%1.")) + num()
    assert labels_of(docx(item(), paragraph(field(instruction)), item(), numbering=numbering)) == expected


def language(tag):
    return f'<w:lang w:val="{tag}"/>' if tag else ""


@pytest.mark.parametrize(
    ("of_level", "of_mark", "of_style", "of_run", "expected"),
    [
        (None, None, None, None, "One"),
        (None, None, "fr-FR", None, "Un"),
        (None, "es-MX", "fr-FR", None, "Uno"),
        ("de-AT", "es-MX", "fr-FR", "es-MX", "Eins"),
        (None, None, "en-GB", "en-US", "One"),
        (None, None, "en-GB", "fr-FR", "One?"),
        (None, "pl-PL", None, None, "Jeden?"),
    ],
)
def test_number_words_take_the_language_of_the_level_then_the_mark_then_the_style(
    of_level, of_mark, of_style, of_run, expected
):
    words = list_level(0, number_format="cardinalText", extra=f"<w:rPr>{language(of_level)}</w:rPr>")
    body = item(content=run("Text", language(of_run)), style="Words", properties=f"<w:rPr>{language(of_mark)}</w:rPr>")
    styles = NORMAL + style("Words", run_properties=language(of_style))
    assert labels_of(docx(body, numbering=abstract_of(words) + num(), styles=styles)) == expected
