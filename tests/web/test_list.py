"""The list of files, in Chromium."""

import csv
import io

from lxml import html
from playwright.sync_api import expect

from tests.support.folders import PHANTOM, SOUND, fill, zip_of
from tests.web.actions import download, give


def test_a_data_room_opens_with_totals_and_the_worst_contract_and_shows_identical_files_once(page):
    files = {"a.docx": SOUND, "b.docx": PHANTOM, "cut.docx": PHANTOM[:200], "old/b.docx": PHANTOM, "plan.xlsx": b"PK"}
    give(page, {"deal.zip": zip_of(files)})
    totals = [
        *("1 with errors", "1 with no findings", "1 could not be read"),
        *("1 identical to another", "1 in other formats, not checked"),
    ]
    expect(page.locator(".totals li:visible")).to_have_text(totals)
    expect(page.locator("#rows .file-name")).to_have_text(["deal.zip/b.docx", "deal.zip/cut.docx", "deal.zip/a.docx"])
    expect(page.locator("#rows li")).to_contain_text(["Identical: deal.zip/old/b.docx", "damaged"])
    expect(page.locator("#passed li")).to_have_text(["deal.zip/plan.xlsx"])
    report = html.fromstring(download(page, "Download report")[1])
    assert [each.text_content() for each in report.xpath("//ul[@class='totals']/li[not(@hidden)]")] == totals
    rows = csv.DictReader(io.StringIO(download(page, "spreadsheet")[1].decode("utf-8-sig")))
    assert sorted(row["path"] for row in rows) == [f"deal.zip/{name}" for name in files]


def test_a_folder_gives_its_documents_without_lock_files(page, tmp_path):
    folder = fill(tmp_path / "deal", {"a.docx": SOUND, "old/b.docx": PHANTOM, "~$a.docx": b"x", "tool.py": "pass"})
    page.set_input_files("#folder-input", folder)
    expect(page.locator("#rows .file-name")).to_have_text(["deal/old/b.docx", "deal/a.docx"])
    expect(page.locator("#passed li")).to_have_text(["deal/tool.py"])


def test_a_file_is_replaced_and_removed_and_back_does_not_bring_it_again(page):
    give(page, {"a.docx": PHANTOM, "notes.txt": b"1. The Buyer pays."})
    page.get_by_role("button", name="a.docx", exact=True).click()
    expect(page.locator(".card")).to_have_count(1)
    with page.expect_file_chooser() as chooser:
        page.get_by_role("button", name="Replace").click()
    chooser.value.set_files({"name": "a.docx", "mimeType": "application/octet-stream", "buffer": SOUND})
    expect(page.get_by_text("Nothing wrong was found")).to_be_visible()
    page.get_by_role("button", name="All files").click()
    expect(page.locator("#rows .count")).to_have_text(["No findings"] * 2)
    page.get_by_role("button", name="Remove a.docx").click()
    expect(page.locator("#rows .file-name")).to_have_text(["notes.txt"])
    page.go_back()
    expect(page.get_by_role("heading", name="1 file")).to_be_visible()


def test_a_list_in_which_requests_failed_says_so_and_can_be_completed(page):
    page.route("**/check", lambda route: route.abort(), times=1)
    give(page, {"a.docx": PHANTOM, "b.docx": SOUND})
    expect(page.get_by_text("This list is not complete")).to_be_visible()
    expect(page.locator("#rows .waiting")).to_have_count(1)
    page.get_by_role("button", name="Try again").click()
    expect(page.locator("#rows .count")).to_have_text(["1 error", "No findings"])
    expect(page.get_by_text("This list is not complete")).to_be_hidden()


def test_a_file_whose_opening_failed_keeps_its_row(page):
    page.route("**/open", lambda route: route.abort(), times=1)
    give(page, {"a.docx": PHANTOM, "b.docx": SOUND})
    expect(page.locator("#rows .unreadable")).to_contain_text("does not answer")
    expect(page.locator("#rows li")).to_have_count(2)
