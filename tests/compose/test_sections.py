"""Page setup, headers and footers."""

import io

import docx as python_docx
import pytest
from docx.enum.section import WD_ORIENT, WD_SECTION

from ooxml_numbering.compose import Composer
from tests.compose.documents import PIXEL, composed, new_errors, saved, texts


def page(text, header=None, *, landscape=False):
    document = python_docx.Document()
    document.add_paragraph(text)
    turn(document.sections[0], landscape)
    if header:
        document.sections[0].header.paragraphs[0].text = header
    return document


def turn(section, landscape):
    section.orientation = WD_ORIENT.LANDSCAPE if landscape else WD_ORIENT.PORTRAIT
    section.page_width, section.page_height = sorted((section.page_width, section.page_height), reverse=landscape)


def layout(composer):
    """For each section, its text, its header and whether it is wider than high."""
    return [
        (
            "".join(each.text for each in section.iter_inner_content() if hasattr(each, "text")),
            section.header.paragraphs[0].text,
            section.page_width > section.page_height,
        )
        for section in python_docx.Document(io.BytesIO(saved(composer))).sections
    ]


def prices():
    return page("Prices", "Price list", landscape=True)


def test_without_the_option_the_loss_is_noted():
    composer = composed(page("Terms", "Acme"), prices(), name="prices")
    assert layout(composer) == [("TermsPrices", "Acme", False)]
    (note,) = composer.notes
    assert all(words in note for words in ("In prices", "landscape pages, header", "keep_section=True"))


def test_the_same_setup_gives_no_note():
    assert composed(page("Terms", "Acme"), page("More", "Acme"), page("Law")).notes == []


def test_a_kept_section_at_the_end_leaves_no_empty_page():
    composer = composed(page("Terms", "Acme"), prices(), keep_section=True)
    assert layout(composer) == [("Terms", "Acme", False), ("Prices", "Price list", True)]
    assert (texts(saved(composer)), composer.notes) == (["Terms", "Prices"], [])


@pytest.mark.parametrize("header", ["Acme", ""])
def test_the_masters_section_resumes_after_it(header):
    composer = composed(page("Terms", header), prices(), prices(), keep_section=True)
    composer.append(page("Law"))
    kept = ("Prices", "Price list", True)
    assert layout(composer) == [("Terms", header, False), kept, kept, ("Law", header, False)]


@pytest.mark.parametrize("index", [0, 1])
def test_it_is_kept_inside_the_master(index):
    master = page("Terms", "Acme")
    master.add_paragraph("Law")
    composer = Composer(master)
    composer.insert(index, prices(), keep_section=True)
    after = ("Law" if index else "TermsLaw", "Acme", False)
    assert layout(composer) == [("Terms", "Acme", False)] * index + [("Prices", "Price list", True), after]


def test_a_fragment_with_no_header_goes_on_with_the_masters():
    composer = composed(page("Terms", "Acme"), prices(), page("Plan", landscape=True), keep_section=True)
    assert layout(composer)[-1] == ("Plan", "Acme", True)


@pytest.mark.parametrize("landscape", [False, True])
def test_a_fragments_inner_break_does_not_turn_the_masters_pages(landscape):
    fragment = page("Plan", landscape=landscape)
    turn(fragment.add_section(WD_SECTION.NEW_PAGE), False)
    fragment.add_paragraph("Key")
    opening = [("Terms", "Acme", False), ("Plan", "Acme", True)] if landscape else [("TermsPlan", "Acme", False)]
    assert layout(composed(page("Terms", "Acme"), fragment)) == [*opening, ("Key", "Acme", False)]


def test_headers_for_even_pages_are_the_masters_choice():
    fragment = prices()
    fragment.settings.odd_and_even_pages_header_footer = True
    assert "even pages" in composed(page("Terms"), fragment, keep_section=True).notes[0]


def test_kept_sections_are_valid(tmp_path):
    fragment = prices()
    fragment.sections[0].footer.paragraphs[0].add_run().add_picture(io.BytesIO(PIXEL))
    fragment.add_table(1, 1)
    composer = composed(page("Terms"), fragment, fragment, keep_section=True)
    composer.append(page("Law"))
    assert new_errors(tmp_path, composer, fragment) == set()
