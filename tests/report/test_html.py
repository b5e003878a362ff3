import json
import os
import re
import shutil
import subprocess
from dataclasses import replace

import pytest
from lxml import html

from ooxml_numbering import Report
from ooxml_numbering.model.findings import ContextLine
from tests.report.samples import DOUBT, DUPLICATE, REPORTS, render, saying

MARKUP = "</script>\"'><img src=x onerror=\"document.title='run'\"><script>document.title='run'</script>{{ 7*7 }}"
HEBREW = replace(DUPLICATE, context=(ContextLine(41, "(a)", "Acme תשלם את דמי השכירות בכל חודש"),))
CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome")
FLAGS = (
    "--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking "
    "--disable-component-update --disable-sync --allow-file-access-from-files --dump-dom"
).split()
# The page allows no script but its own, so a second page holds it in a frame and acts as the reader.
READER = """<!DOCTYPE html><iframe src="report.html" width="1100"></iframe><pre></pre><script>
onload = () => {
  const page = frames[0].document;
  const visible = (selector) => [...page.querySelectorAll(selector)].filter((element) => element.offsetHeight);
  const after = (selector) => {
    page.querySelector(selector).click();
    return [visible(".finding").map((finding) => finding.dataset.type), visible("tbody tr").length];
  };
  const [label, words] = [...page.querySelector("blockquote[dir=rtl] p").children].map((span) => span.offsetLeft);
  document.querySelector("pre").textContent = JSON.stringify({
    title: page.title,
    images: page.images.length,
    headings: visible("h3").map((heading) => heading.textContent),
    styled: frames[0].getComputedStyle(page.querySelector(".finding")).display,
    labelOnRight: label > words,
    withoutErrors: after("input[value=error]"),
    withoutSkips: after("input[value='Number missing']"),
    allTypes: after("button[value=all]"),
    status: page.getElementById("shown").textContent,
  });
};
</script>"""


def test_it_opens_with_totals_and_the_worst_contracts_and_accounts_for_every_file_once():
    worst = Report("worst.docx", findings=[DUPLICATE, DUPLICATE], digest="1")
    page = html.fromstring(render("html", [*REPORTS, worst, replace(worst, path="copy.docx")], ["plan.xlsx"]))
    assert page.get_element_by_id("summary").text_content().split() == (
        "7 files. Checked 4: 3 errors, 1 for information.".split()
    )
    assert page.xpath("//ul[@class='totals']/li[not(@hidden)]/a//text()") == [
        *("2", " with errors", "1", " with notes only", "1", " with no findings", "1", " could not be read"),
        *("1", " identical to another", "1", " in other formats, not checked"),
    ]
    assert page.xpath("//tbody//a/text()") == page.xpath("//h3//text()") == ["worst.docx", "lease.docx", "terms #1.txt"]
    assert page.xpath("//tbody/tr[1]//span[@class='copies']/bdi/text()") == ["copy.docx"]
    assert page.xpath("//h2")[0].text == "Contracts, the worst first"
    for group, name in {"unreadable": "old.doc", "sound": "a sound.docx", "passed": "plan.xlsx"}.items():
        assert name in page.get_element_by_id(f"first-{group}").getnext().text_content()


def test_a_finding_stands_amid_its_neighbours():
    lines = html.fromstring(render("html", REPORTS)).xpath("//blockquote/p")
    assert [(line.get("class"), line.text_content()) for line in lines] == [
        (None, "4.3 The Tenant shall repair"),
        ("here", "4.3 The Tenant shall insure"),
    ]


def test_words_that_lie_beyond_the_opening_of_their_paragraph_are_quoted():
    late = replace(DUPLICATE, excerpt="…as clause 9 requires.")
    assert "as clause 9 requires" in render("html", [Report("a.docx", findings=[late])])
    assert "<dt>Text" not in render("html", REPORTS)


def test_the_page_refers_to_nothing_outside_itself_and_markup_stays_text():
    source = render("html", [*REPORTS, saying(MARKUP), Report(MARKUP), Report(MARKUP, "unreadable", MARKUP)])
    page = html.fromstring(source)
    assert all(link.startswith("#") for link in page.xpath("//@href | //@src"))
    assert (len(page.xpath("//script")), page.xpath("//img")) == (1, [])
    assert not re.search(r"url\(|@import", source)


@pytest.mark.skipif(CHROMIUM is None, reason="Chromium is not installed")
def test_in_a_browser_the_filters_work_hebrew_runs_from_the_right_and_markup_does_nothing(tmp_path):
    reports = [saying(MARKUP), Report("חוזה.docx", findings=[HEBREW]), Report("terms.txt", findings=[DOUBT])]
    (tmp_path / "report.html").write_bytes(render("html", reports).encode())
    (tmp_path / "reader.html").write_text(READER)
    as_root = ["--no-sandbox"] if hasattr(os, "geteuid") and os.geteuid() == 0 else []
    command = [
        CHROMIUM,
        *FLAGS,
        *as_root,
        f"--user-data-dir={tmp_path / 'profile'}",
        (tmp_path / "reader.html").as_uri(),
    ]
    shown = subprocess.run(command, capture_output=True, encoding="utf-8", timeout=120, check=True).stdout
    assert json.loads(html.fromstring(shown).findtext(".//pre")) == {
        "title": "Numbering report",
        "images": 0,
        "headings": ["חוזה.docx", MARKUP, "terms.txt"],
        "styled": "grid",
        "labelOnRight": True,
        "withoutErrors": [["Number missing"], 2],  # the file with a note stays
        "withoutSkips": [[], 1],
        "allTypes": [["Number missing"], 2],
        "status": "Showing 1 of 3 findings.",
    }
