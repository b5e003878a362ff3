"""The repairs on the page, in Chromium: what it shows is what is downloaded."""

import io
import zipfile

import docx as python_docx
from playwright.sync_api import expect

import ooxml_numbering as on
from tests.support.folders import contract
from tests.web.actions import CLAUSES, download, give, typed

SAVE = "Download with tracked changes"
MAIN_TERMS = typed(
    *("MASTER AGREEMENT", "1. Services", "1.1 The Supplier performs the services."),
    *("1.2 “Charges” means the sums in paragraph 2 of Schedule 1.", "1.2 Tax is due."),
    *("1.3 Late sums bear interest.", "1.4 Either party may end it."),
)
SCHEDULE = typed("Schedule 1", "Fees", "1. The Charges stop under clause 1.4 of the Agreement.", "2. Ten pounds a day.")


def words(copy):
    return on.outline(copy).to_markdown()


def comments(copy):
    return [each.text for each in python_docx.Document(io.BytesIO(copy)).comments]


def open_as_one_contract(page, files, name):
    give(page, files)
    page.get_by_label("These files are one contract").check()
    page.get_by_role("button", name=name, exact=True).click()


def test_repairs_that_depend_on_each_other_have_one_tick_and_the_preview_is_the_copy(page):
    give(page, {"lease.docx": contract("The Buyer pays.", "", "It delivers.", "", "Risk passes.", "See clause 1.5.")})
    expect(page.locator(".repair")).to_have_count(1)
    expect(page.locator(".repair b")).to_contain_text(["at 1.2", "at 1.4"])
    expect(page.locator(".numbers li")).to_contain_text(["1.3 → 1.2", "1.5 → 1.3", "1.6 → 1.4"])
    expect(page.locator(".rewritten li")).to_contain_text(["1.5 → 1.3"])
    expect(page.locator("#p5 .label")).to_have_attribute("data-becomes", "1.3")
    name, copy = download(page, SAVE)
    assert name == "lease (repaired).docx" and "See clause 1.3." in words(copy)
    assert len(on.labels(copy, view="rejected")) == len(on.labels(copy)) + 2


def test_an_unticked_repair_stays_so_when_an_option_changes_and_is_not_made(page):
    lines = ["1. Payment", "1.1 It pays.", "1.1 It is late.", "1.2 Interest runs.", "2. Goods", "2.1 They come."]
    give(page, {"a.docx": typed(*lines, "2.2 Risk passes.", "2.2 Title passes.", "2.3 They are sound.")})
    page.locator(".repair input").first.uncheck()
    expect(page.locator(".numbers li")).to_have_count(2)
    expect(page.locator(".repair input").first).to_be_focused()
    with page.expect_response("**/show/repairs"):
        page.get_by_label("Signing check").check()
    expect(page.locator(".numbers li")).to_contain_text(["2.2 → 2.3", "2.3 → 2.4"])
    expect(page.locator(".repair input").first).not_to_be_checked()
    assert [each.location for each in on.check(download(page, SAVE)[1]).findings] == ["1.1"]


def test_with_nothing_ticked_there_is_no_copy_and_the_card_offers_the_other_ways(page):
    give(page, {"a.docx": contract("The Buyer pays.", "", "Interest runs.")})
    page.locator(".repair input").uncheck()
    expect(page.get_by_text("Nothing would change")).to_be_visible()
    expect(page.get_by_role("button", name=SAVE)).to_be_disabled()
    page.locator(".card").get_by_label("Write “[Not used]”").check()
    assert on.outline(download(page, SAVE)[1]).find("1.2").text == "[Not used]"


def test_a_reference_that_is_left_has_a_comment_and_that_copy_is_not_called_repaired(page):
    give(page, {"a.docx": contract("The Buyer pays.", "Interest runs.", "Nothing in clause 1.9 is a penalty.")})
    expect(page.locator(".commented li")).to_contain_text(["1.9"])
    name, copy = download(page, SAVE)
    assert name == "a (annotated).docx" and ["1.9" in each for each in comments(copy)] == [True]


def test_a_reference_is_pointed_at_a_typed_number_and_an_unknown_number_stops_the_download(page):
    give(page, {"a.docx": contract("The Buyer pays.", "", "Interest runs.", "Nothing in clause 1.9 is a penalty.")})
    box = page.get_by_label("Or point it at another clause")
    box.press_sequentially("paragraph 77\n")
    expect(page.locator(".preview")).to_contain_text("names no clause")
    expect(page.get_by_role("button", name=SAVE)).to_be_disabled()
    with page.expect_response("**/show/repairs"):
        page.get_by_label("Signing check").check()
    expect(box).to_have_value("paragraph 77")
    box.fill("1.3")
    box.press("Enter")
    expect(page.locator(".rewritten li")).to_contain_text(["1.9 → 1.2"])
    copy = download(page, SAVE)[1]
    assert "clause 1.2 is" in words(copy) and comments(copy) == []


def test_in_one_contract_a_schedules_reference_follows_its_clause_and_both_files_come_together(page):
    open_as_one_contract(page, {"terms.docx": MAIN_TERMS, "fees.docx": SCHEDULE}, "terms.docx")
    expect(page.locator(".rewritten li")).to_contain_text(["1.4 → 1.5"])
    copies = zipfile.ZipFile(io.BytesIO(download(page, SAVE)[1]))
    assert on.outline(copies.read("terms (repaired).docx")).find("1.5").text == "Either party may end it."
    assert "clause 1.5 of the Agreement" in words(copies.read("fees (repaired).docx"))


def test_findings_that_are_alike_in_two_files_are_ticked_apart(page):
    files = {name: contract(f"The {name[0]} pays.", "", "Interest runs.") for name in ("a.docx", "b.docx")}
    open_as_one_contract(page, files, "a.docx")
    page.locator(".repair input").first.uncheck()
    assert download(page, SAVE)[0] == "b (repaired).docx"


def test_pointing_shows_a_clause_and_a_definition_of_another_file_and_the_table_lists_the_reference(page):
    open_as_one_contract(page, {"terms.docx": MAIN_TERMS, "fees.docx": SCHEDULE}, "fees.docx")
    for link, shown in (("clause 1.4", "Either party may end it"), ("Charges", "means the sums")):
        page.locator("#text").get_by_role("link", name=link).hover()
        expect(page.get_by_role("tooltip").locator("p")).to_contain_text(["terms.docx", shown])
        page.keyboard.press("Escape")
    page.get_by_role("button", name="References").click()
    expect(page.locator(".listing tbody td")).to_contain_text(["clause 1.4", "terms.docx, 1.4"])


def test_conversion_after_a_comparison_leaves_the_reference_that_was_flagged(page):
    give(page, {"v1.docx": contract(*CLAUSES), "v2.docx": contract("The Seller shall send an invoice.", *CLAUSES)})
    page.get_by_role("button", name="Compare", exact=True).click()
    page.get_by_role("button", name="repair the later draft").click()
    page.get_by_role("button", name="automatic numbers").click()
    expect(page.locator("#outcome")).to_contain_text("Left as it was: “clause 1.2”")


def test_conversion_in_one_contract_does_not_bind_a_reference_to_the_main_terms_to_the_schedule(page):
    terms = typed("CORE TERMS", "1.\tServices", "1.1\tSchedule 1 applies.", "2.\tLiability", "2.1\tIt is capped.")
    lines = "1.\tCharges", "1.1\tCredits count under Clause 2 (Liability).", "2.\tReviews", "2.1\tSee Clause 1.1."
    open_as_one_contract(page, {"terms.docx": terms, "fees.docx": typed("Schedule 1 (Charges)", *lines)}, "fees.docx")
    outline = on.outline(download(page, "automatic numbers")[1])
    assert [each.text for each in outline.references if each.origin == "field"] == ["1.1"]
    expect(page.locator("#outcome")).to_contain_text("another file of the contract")
