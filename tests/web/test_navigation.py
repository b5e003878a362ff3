"""Finding one's way on the page, in Chromium."""

import pytest
from playwright.sync_api import expect

from tests.support.folders import PHANTOM, SOUND, contract
from tests.web.actions import CLAUSES, download, give

FILLER = "The Buyer shall pay the price on the day that is agreed. "
DRAFT = "Office Cleaning Agreement between Harbour Estates and Brightway v{}.docx"


def test_back_after_a_reference_returns_to_the_place_and_to_the_link(page):
    give(page, {"a.docx": contract(*[FILLER * 4] * 90, "See clause 2.1 for the law.", *[FILLER * 4] * 90)})
    link = page.get_by_role("link", name="clause 2.1")
    link.focus()
    expect(link).to_be_in_viewport()
    page.wait_for_timeout(300)
    before = link.bounding_box()["y"]
    page.keyboard.press("Enter")
    expect(page.locator(".line:focus")).to_contain_text("The law of England")
    expect(page.locator(".line:focus")).to_be_in_viewport()
    page.go_back()
    expect(link).to_be_focused()
    page.wait_for_timeout(300)
    assert link.bounding_box()["y"] == pytest.approx(before, abs=3)
    page.go_forward()
    expect(page.locator(".line:focus")).to_be_in_viewport()


def test_back_from_a_file_returns_to_its_row_and_keeps_the_files(page):
    give(page, {f"lease {number:02}.docx": contract(f"The rent is {number} pounds.") for number in range(14)})
    expect(page.locator("#rows .sound")).to_have_count(14)
    row = page.get_by_role("button", name="lease 13.docx", exact=True)
    row.click()
    expect(page.locator("#text")).to_contain_text("13 pounds")
    assert "lease" not in page.evaluate("JSON.stringify([history.state, location.href, document.title])")
    page.go_back()
    expect(row).to_be_focused()
    expect(row).to_be_in_viewport()
    page.go_back()
    page.get_by_role("button", name="All files").click()
    expect(page.locator("#rows li:visible")).to_have_count(14)


def test_leaving_with_files_asks_first(page):
    give(page, {"a.docx": SOUND})
    page.get_by_role("heading", name="a.docx").click()
    with page.expect_event("dialog") as asked:
        page.evaluate("setTimeout(() => location.reload())")
    assert asked.value.type == "beforeunload"
    asked.value.dismiss()
    expect(page.locator("#text")).to_be_visible()


def test_a_key_steps_through_findings_that_are_named_and_whose_words_are_on_the_screen(page):
    give(page, {"a.docx": contract("The rent is [amount]. " + FILLER * 90, FILLER * 90 + "It starts on [date].")})
    page.get_by_label("Signing check").check()
    expect(page.locator("#findings a")).to_contain_text(["[amount]", "[date]"])
    for key, blank in (("n", "[amount]"), ("n", "[date]"), ("p", "[amount]")):
        page.keyboard.press(key)
        expect(page.locator(".card:focus")).to_contain_text(blank)
        expect(page.locator(".card:focus")).to_be_in_viewport(ratio=0.95)
        expect(page.locator("mark", has_text=blank)).to_be_in_viewport(ratio=0.95)


def test_v9_comes_before_v10_and_their_comparison_is_saved_and_returned_to(page):
    give(
        page,
        {DRAFT.format(10): contract("The Seller sends an invoice.", *CLAUSES), DRAFT.format(9): contract(*CLAUSES)},
    )
    earlier = page.get_by_label("Earlier")
    expect(earlier).to_have_value(DRAFT.format(9))
    assert earlier.bounding_box()["width"] > 600
    page.get_by_role("button", name="Compare", exact=True).click()
    name, saved = download(page, "Download comparison")
    assert name.endswith("v10 (comparison).html") and b"1 reference left behind" in saved
    page.get_by_role("button", name="repair the later draft").click()
    expect(page.locator(".card")).to_be_visible()
    page.go_back()
    expect(page.get_by_role("button", name="repair the later draft")).to_be_focused()
    page.get_by_role("button", name="Swap").click()
    expect(page.locator("tr.removed")).to_contain_text("sends an invoice")


def test_a_download_goes_on_when_another_file_is_opened(page):
    give(page, {"a.docx": PHANTOM, "b.docx": SOUND})
    page.get_by_role("button", name="a.docx", exact=True).click()
    held = []
    page.route("**/download/*", lambda route: held.append(route))
    page.get_by_role("button", name="Download with comments").click()
    page.go_back()
    page.get_by_role("button", name="b.docx", exact=True).click()
    expect(page.get_by_text("Nothing wrong was found")).to_be_visible()
    with page.expect_download() as waiting:
        held[0].continue_()
    assert waiting.value.suggested_filename == "a (annotated).docx"
