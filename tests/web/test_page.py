"""The page's jobs, in Chromium."""

import io
import re

import docx as python_docx
import pytest
from playwright.sync_api import expect

import ooxml_numbering as on
from tests.pdf.printing import flow, pdf
from tests.support.folders import LEGACY_DOC, PHANTOM, SOUND, contract
from tests.support.word import docx, paragraph
from tests.web.actions import CLAUSES, download, give, typed

MARKUP = "<img src=x onerror=alert(1)>{{ 7*7 }}"


def test_the_sample_can_be_read_and_cleared_by_keyboard(page):
    for _ in range(3):
        page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    expect(page.get_by_role("heading", level=1)).to_be_focused()
    expect(page.get_by_role("heading", level=1)).to_have_text("Sample agreement.docx")
    page.keyboard.press("n")
    expect(page.locator(".card:focus")).to_contain_text("Number used twice at 2.2")
    page.get_by_role("button", name="Clear").press("Enter")
    expect(page.get_by_text("Drop a contract here")).to_be_visible()
    assert "Recipient" not in page.content()


def test_a_dropped_contract_shows_its_numbers_with_each_finding_in_place(page):
    drop = """bytes => {
        const dataTransfer = new DataTransfer();
        dataTransfer.items.add(new File([new Uint8Array(bytes)], "lease.docx"));
        document.body.dispatchEvent(new DragEvent("drop", {dataTransfer, bubbles: true, cancelable: true}));
    }"""
    page.evaluate(drop, list(PHANTOM))
    expect(page.locator("#text .label")).to_have_text(["1.", "1.1", "1.2", "1.3", "2.", "2.1"])
    expect(page.locator("#p2.marked + .card")).to_contain_text("Number with no text at 1.2")
    page.get_by_role("button", name="Sub-clauses of 2.").click()
    expect(page.locator("#tree").get_by_role("link", name="2.1 The law of England")).to_be_visible()


def test_pointing_at_a_reference_shows_its_clause_with_the_sub_clauses(page):
    give(page, {"a.docx": contract("See clause 2 for the law.", *["The Buyer shall pay."] * 150)})
    page.get_by_role("link", name="clause 2").hover()
    expect(page.get_by_role("tooltip").locator("p")).to_contain_text(["Governing law", "The law of England"])
    expect(page.get_by_role("tooltip")).to_be_in_viewport(ratio=1)
    page.keyboard.press("Escape")
    expect(page.get_by_role("tooltip")).to_be_hidden()


def test_pointing_at_a_term_shows_its_definition_and_the_terms_are_checked_and_listed(page):
    give(page, {"a.docx": contract("“Price” means ten pounds.", "“Goods” means the wheat.", "It pays the Price.")})
    page.get_by_role("link", name="Price", exact=True).hover()
    expect(page.get_by_role("tooltip")).to_contain_text("means ten pounds")
    page.get_by_label("Check terms").check()
    expect(page.locator(".card")).to_contain_text("Definition that is not used at 1.2: “Goods”")
    page.get_by_role("button", name="Defined terms").click()
    expect(page.locator(".listing td:nth-child(2)")).to_have_text(["Price (1 use)", "Goods (0 uses)"])


def test_a_definition_in_a_table_is_shown_with_its_row(page):
    cells = "".join(f"<w:tc>{paragraph(each)}</w:tc>" for each in ("“Price”", "means ten pounds;"))
    give(page, {"a.docx": docx(f"<w:tbl><w:tr>{cells}</w:tr></w:tbl>", paragraph("It pays the Price.", level=0))})
    page.get_by_role("link", name="Price", exact=True).hover()
    expect(page.get_by_role("tooltip")).to_contain_text("means ten pounds")


def test_the_table_of_references_leads_back_to_the_text_and_can_be_saved(page):
    give(page, {"a.docx": contract(*CLAUSES)})
    page.get_by_role("button", name="References").click()
    expect(page.locator(".listing td")).to_contain_text(["1.3", "clause 1.2", "Interest runs on late sums"])
    name, table = download(page, "Download table")
    assert name == "a (references).csv" and b"Interest runs on late sums" in table
    page.get_by_role("link", name="1.3").click()
    expect(page.locator(".line:focus")).to_contain_text("Nothing in clause 1.2")


def test_the_annotated_copy_the_converted_copy_and_the_report_can_be_downloaded(page):
    give(page, {"a.docx": typed("1.\tThe Buyer pays.", "2.\tThe Seller delivers.", "4.\tRisk passes.", "5.\tIt ends.")})
    assert len(python_docx.Document(io.BytesIO(download(page, "Download with comments")[1])).comments) == 1
    assert [each.label for each in on.labels(download(page, "automatic numbers")[1])] == ["1.", "2.", "4.", "5."]
    assert b"3 is missing" in download(page, "Download report")[1]


def test_a_lone_unreadable_file_gets_its_reason_and_another_can_be_tried(page):
    give(page, {"cut.docx": PHANTOM[:200]})
    expect(page.get_by_role("alert")).to_contain_text(re.compile("cut.docx: .*damaged"))
    give(page, {"a.docx": SOUND})
    expect(page.get_by_text("Nothing wrong was found")).to_be_visible()


def test_two_drafts_are_compared_and_the_reference_left_behind_is_repaired(page):
    give(page, {"old.docx": contract(*CLAUSES), "new.docx": contract("The Seller shall send an invoice.", *CLAUSES)})
    page.get_by_role("button", name="Compare", exact=True).click()
    expect(page.locator("#comparison-screen")).to_contain_text("The Seller shall send an invoice")
    page.get_by_role("button", name="repair the later draft").click()
    expect(page.locator(".card")).to_contain_text("Reference left behind by an edit")
    assert "clause 1.3 is" in on.outline(download(page, "tracked changes")[1]).to_markdown()


def test_several_files_are_checked_as_one_contract(page):
    terms = typed("MASTER AGREEMENT", "1. Services", "1.1 The fees are in paragraph 9 of Schedule 1.", "1.2 They vary.")
    give(page, {"terms.docx": terms, "fees.docx": typed("Schedule 1", "Fees", "1. Ten pounds.", "2. Plus tax.")})
    expect(page.locator("#rows .count")).to_have_text(["No findings"] * 2)
    page.get_by_label("These files are one contract").check()
    expect(page.locator("#rows .count")).to_have_text(["1 warning", "Notes"])
    page.get_by_role("button", name="terms.docx", exact=True).click()
    expect(page.locator("#text mark")).to_contain_text("9")
    assert len(python_docx.Document(io.BytesIO(download(page, "Download with comments")[1])).comments) == 1


def test_the_signing_check_finds_a_blank(page):
    give(page, {"a.docx": contract("The price is [●].", "Interest runs on late sums.")})
    expect(page.get_by_text("Nothing wrong was found")).to_be_visible()
    page.get_by_label("Signing check").check()
    expect(page.locator(".card")).to_contain_text("Blank or drafting note left in")


@pytest.mark.parametrize("words", ["השוכר ישלם את דמי השכירות", "يدفع المستأجر الأجرة"])
def test_hebrew_and_arabic_run_from_the_right(page, words):
    give(page, {"a.docx": docx(paragraph(words, level=0), paragraph(f"Acme {words}", level=0))})
    label, text = (page.locator(f"#p1 .{name}").bounding_box() for name in ("label", "words"))
    assert label["x"] > text["x"]


def test_markup_in_a_document_or_its_name_stays_text(page):
    give(page, {f"{MARKUP}.docx": contract(MARKUP, "", MARKUP), "b.docx": contract(MARKUP), f"{MARKUP}.x": b"x"})
    expect(page.locator("#rows li")).to_have_count(3)
    page.get_by_role("button", name=f"{MARKUP}.docx", exact=True).click()
    expect(page.locator("#p1")).to_contain_text(MARKUP)
    expect(page.locator(".repair")).to_have_count(1)
    assert page.locator("img").count() == 0


def test_a_pdf_is_read_with_its_pages_and_comes_back_with_highlights(page):
    clauses = ("1.\tThe Buyer pays.", "2.\tThe Seller delivers.", "4.\tRisk passes.", "5.\tIt ends.")
    give(page, {"signed.pdf": pdf(flow(*clauses))})
    expect(page.locator(".card")).to_contain_text("Number missing at 3 page 1")
    expect(page.get_by_text("A PDF cannot be repaired")).to_be_visible()
    name, copy = download(page, "Download with comments")
    assert name == "signed (annotated).pdf" and b"/Highlight" in copy


def test_no_message_names_a_flag_a_command_or_a_bookmarks_id(page):
    field = '<w:fldSimple w:instr="REF _Ref4711 \\r \\h"><w:r><w:t>4.2</w:t></w:r></w:fldSimple>'
    broken = docx(paragraph("Payment", level=0), f"<w:p>{field}</w:p>")
    give(page, {"a.docx": broken, "old.doc": LEGACY_DOC, "scan.pdf": pdf([]), "latin.txt": b"1. Caf\xe9 \x81\x8d"})
    expect(page.locator("#rows .waiting")).to_have_count(0)
    expect(page.locator("#rows li")).to_have_count(4)
    said = page.locator("main").inner_text()
    page.get_by_role("button", name="a.docx", exact=True).click()
    expect(page.locator(".card .settle")).to_contain_text("as plain text")
    assert not re.search(r"--\w|`|_Ref|\w=", said + page.locator("main").inner_text())
