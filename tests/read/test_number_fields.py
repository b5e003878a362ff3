"""LISTNUM and AUTONUM store no result. Their numbers are in the paragraph's text and in ``Field.label``."""

import pytest

import ooxml_numbering as on
from ooxml_numbering.read.word.instructions import parse_instruction
from tests.support.reading import HIDDEN, abstract_of, item, list_level, main_of, style, texts_of
from tests.support.word import NORMAL, TRACKED, docx, field, num, paragraph, run

HEADINGS = NORMAL + "".join(style(f"H{depth}", f'<w:outlineLvl w:val="{depth - 1}"/>') for depth in (1, 2, 3))
NAMED = abstract_of('<w:name w:val="Terms"/>', list_level(0, "%1."), list_level(1, "(%2)", number_format="lowerLetter"))


def numbers(*instructions):
    return " ".join(texts_of(docx(*(paragraph(field(instruction)) for instruction in instructions))))


def under_headings(instruction, *styles):
    return " ".join(texts_of(docx(*(paragraph(field(instruction), style=name) for name in styles), styles=HEADINGS)))


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("NumberDefault", "1) a) i) (1) (a) (i) 1. a. i."),
        ("OutlineDefault", "I. A. 1. a) (1) (a) (i) (a) (i)"),
        ("LegalDefault", " ".join("1." * depth for depth in range(1, 10))),
    ],
)
def test_a_built_in_list_has_nine_levels(name, expected):
    assert numbers(*(f"LISTNUM {name} \\l {level}" for level in range(1, 10))) == expected


def test_the_built_in_lists_share_counters_apart_from_autonum():
    fields = ("LISTNUM NumberDefault \\l 1", "AUTONUM", "LISTNUM OutlineDefault \\l 1", "LISTNUM LegalDefault \\l 2")
    assert numbers(*fields) == "1) 1. II. 2.1."


def test_the_start_switch_sets_the_counter():
    assert numbers('listnum "LegalDefault" \\l1 \\s 7', "LISTNUM LegalDefault \\l 1") == "7. 8."


def test_a_named_field_shares_the_counters_of_its_list_and_is_no_label():
    source = docx(item(), paragraph(run("See ") + field("LISTNUM terms \\l 1")), item(), numbering=NAMED + num())
    part = main_of(source)
    (found,) = part.fields
    assert part.paragraphs[1].text == "See 2."
    assert (found.label.text, found.label.values, found.start, found.end) == ("2.", (2,), 4, 6)
    assert [each.label for each in on.labels(source)] == ["1.", "3."]


def test_a_field_without_a_name_or_level_goes_one_deeper_than_its_paragraph_in_doubt():
    content = field("LISTNUM") + run(" first ") + field("LISTNUM") + run(" second")
    part = main_of(docx(item(1, content=content), item(2)))
    assert [(each.label.text, each.text) for each in part.paragraphs] == [
        ("1.1", "(a) first (b) second"),
        ("(c)", "Text"),
    ]
    assert [each.label.uncertain for each in part.fields] == [True, True]


def test_a_built_in_name_without_a_level_is_in_doubt_only_in_a_numbered_paragraph():
    fields = main_of(docx(paragraph(field("LISTNUM LegalDefault")), item(content=field("LISTNUM LegalDefault")))).fields
    assert [(each.label.text, each.label.uncertain) for each in fields] == [("1.", False), ("1.1.", True)]


def test_a_stored_result_is_ignored():
    assert texts_of(docx(paragraph(field("AUTONUM", "99.") + run(" Text")))) == ["1. Text"]


def test_a_simple_field_counts_like_a_complex_one():
    assert texts_of(docx(paragraph('<w:fldSimple w:instr=" AUTONUM "/>'), paragraph(field("AUTONUM")))) == ["1.", "2."]


def test_a_hidden_field_counts_and_a_deleted_one_does_not():
    hidden = field("AUTONUM").replace("<w:r>", f"<w:r><w:rPr>{HIDDEN}</w:rPr>")
    struck = f"<w:del {TRACKED}>{field('AUTONUM').replace('instrText', 'delInstrText')}</w:del>"
    source = docx(paragraph(hidden), paragraph(struck), paragraph(field("AUTONUM")))
    assert texts_of(source) == ["", "", "2."]
    assert texts_of(source, view="rejected") == ["", "2.", "3."]


@pytest.mark.parametrize(
    ("instruction", "expected"),
    [
        ("AUTONUM", "1. 1. 2. 1. 2. 1."),
        ("AUTONUMLGL", "1. 1.1. 1.2. 1.2.1. 2. 2.1."),
        ("AUTONUMLGL \\e", "1 1.1 1.2 1.2.1 2 2.1"),
        ("AUTONUMOUT", "I. A. B. 1. II. A."),
    ],
)
def test_autonum_counts_at_the_level_of_its_heading(instruction, expected):
    assert under_headings(instruction, "H1", "H2", "H2", "H3", "H1", "H2") == expected


def test_body_text_has_its_own_counter_and_uses_up_no_heading_number():
    assert under_headings("AUTONUM", None, None, "H1", None, "H2", None) == "1. 2. 1. 1. 1. 1."


def test_autonum_takes_a_format_and_a_separator():
    assert numbers("AUTONUM \\* alphabetic \\s )", "AUTONUM \\* ROMAN") == "a) II."


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            " ref _Ref1 \\R \\h \\* MERGEFORMAT",
            ("REF", ["_Ref1"], {"r": "", "h": "", "*": "MERGEFORMAT"}, ["MERGEFORMAT"]),
        ),
        ('REF a\\w\\d "-"', ("REF", ["a"], {"w": "", "d": "-"}, [])),
        ('TOC \\o "1-3" \\h', ("TOC", [], {"o": "1-3", "h": ""}, [])),
        ("LISTNUM “My list", ("LISTNUM", ["My list"], {}, [])),
        ("", ("", [], {}, [])),
    ],
)
def test_an_instruction_is_split_into_its_kind_arguments_and_switches(text, expected):
    assert parse_instruction(text) == expected
