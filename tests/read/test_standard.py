"""Corners of the standard in which an earlier reading was wrong."""

import pytest
from lxml import etree

import ooxml_numbering as on
from ooxml_numbering.read.word import xml
from ooxml_numbering.read.word.instructions import parse_instruction
from tests.support.reading import abstract_of, in_list, item, labels_of, list_level, style, texts_of
from tests.support.word import NORMAL, abstract, docx, field, num, paragraph, parts, zipped


def alternatives(*branches):
    """Each branch is the prefixes that it requires, or None for the fallback, and its content."""
    written = (
        f"<mc:Fallback>{content}</mc:Fallback>"
        if needs is None
        else f'<mc:Choice Requires="{needs}">{content}</mc:Choice>'
        for needs, content in branches
    )
    return f'<mc:AlternateContent xmlns:x="urn:example">{"".join(written)}</mc:AlternateContent>'


@pytest.mark.parametrize(
    ("needs", "chosen"), [(["w14", None], 0), (["x", None], 1), (["w14 x", "w15", None], 1), (["x"], None)]
)
def test_the_first_branch_that_word_understands_is_read(needs, chosen):
    branches = [(each, paragraph(str(place))) for place, each in enumerate(needs)]
    assert texts_of(docx(alternatives(*branches))) == [str(chosen)] * (chosen is not None)


def test_branches_are_chosen_in_lists_and_styles_too():
    custom = '<w:numFmt w:val="custom" w:format="001, 002, 003, ..."/>'
    level = list_level(0, extra=alternatives(("x", custom), (None, '<w:numFmt w:val="upperRoman"/>')))
    numbering = abstract_of(alternatives(("x", list_level(0, "x")), (None, level))) + num()
    styles = NORMAL + style("Clause", alternatives(("w14", in_list())))
    assert labels_of(docx(paragraph("Rent", style="Clause"), numbering=numbering, styles=styles)) == "I"


@pytest.mark.parametrize(("sample", "labels"), [("α, β, γ, ...", "α α.1"), ("ა, ბ, გ, ...", "1? 1.1?")])
def test_the_fallback_for_an_unknown_custom_format_is_uncertain(sample, labels):
    custom = f'<w:numFmt w:val="custom" w:format="{sample}"/>'
    level = list_level(0, extra=alternatives(("w14", custom), (None, '<w:numFmt w:val="decimal"/>')))
    assert labels_of(docx(item(), item(1), numbering=abstract_of(level, list_level(1)) + num())) == labels


@pytest.mark.parametrize(("processed", "count"), [("", 2), ('mc:ProcessContent="x:note"', 3)])
def test_an_ignorable_element_is_passed_over_with_its_content(processed, count):
    named = parts(item(), f"<x:note><x:inner/>{item()}</x:note>", item())
    declared = f'xmlns:x="urn:example" {processed} mc:Ignorable="x '
    named["word/document.xml"] = named["word/document.xml"].replace('mc:Ignorable="', declared)
    last = on.labels(zipped(named))[-1]
    assert (last.label, last.paragraph_index) == (f"{count}.", 2)


def test_the_last_default_style_applies():
    numbered = style("Clause", in_list()).replace("w:styleId", 'w:default="1" w:styleId')
    assert [labels_of(docx(paragraph("Rent"), styles=each)) for each in (NORMAL + numbered, numbered + NORMAL)] == [
        "1.",
        "",
    ]


@pytest.mark.parametrize("named", ["Listed", "Derived"])
def test_a_paragraph_takes_nothing_from_a_style_of_another_type(named):
    styles = NORMAL + style("Listed", in_list(), kind="numbering") + style("Derived", based_on="Listed")
    assert labels_of(docx(paragraph("Rent", style=named), styles=styles)) == ""


@pytest.mark.parametrize(
    ("again", "notes"), [(num(1, 2), ["numId 1"]), (abstract(1, [("bullet", "-")]), ["abstractNumId 1"]), (num(), [])]
)
def test_a_list_id_with_two_definitions_gives_a_note(again, notes):
    report = on.check(docx(item(), numbering=abstract() + abstract(2) + num() + again + num(5) + num(5, 2)))
    assert [" ".join(note.split()[4:6]) for note in report.notes] == notes


@pytest.mark.parametrize(
    ("switches", "shown"),
    [
        (r"\* OrdText", "second."), (r"\* CardText \* Upper", "TWO."), (r"\* Ordinal \s )", "2nd)"),
        (r"\* ALPHABETIC", "B."), (r"\* roman \* MERGEFORMAT", "ii."), (r"\* CircleNum", "②."),
    ],
)  # fmt: skip
def test_autonum_obeys_its_format_switches(switches, shown):
    assert texts_of(docx(paragraph(field("AUTONUM")), paragraph(field(f"AUTONUM {switches}"))))[1] == shown


@pytest.mark.parametrize(
    ("instruction", "kind", "name"),
    [
        (r'_Ref1 \w \d "-"', "REF", "_Ref1"), ("Price", "REF", "Price"), ('ref "Price"', "REF", "Price"),
        ("Date", "DATE", ""), ("SEQ Table Rates", "SEQ", "Rates"), (r"HYPERLINK \l Top", "HYPERLINK", "Top"),
        (r'HYPERLINK "a.docx" \l Top', "HYPERLINK", ""), (r"XE Rent \r Range", "XE", "Range"),
    ],
)  # fmt: skip
def test_the_bookmark_that_an_instruction_names(instruction, kind, name):
    parsed = parse_instruction(instruction)
    assert (parsed.kind, parsed.bookmark) == (kind, name)


def test_a_parser_that_ran_out_of_memory_does_not_call_the_file_damaged():
    error = etree.XMLSyntaxError("Memory allocation failed", etree.ErrorTypes.ERR_NO_MEMORY, 1, 1)
    assert isinstance(xml.explain(error, b"", "word/document.xml"), MemoryError)
