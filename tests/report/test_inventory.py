"""The CSV and the HTML report of a data room account for each of its files."""

import csv
import io

from lxml import html

from tests.support.folders import PHANTOM, SOUND, fill, invoke

FILES = {"a.docx": SOUND, "b.docx": PHANTOM, "copy.docx": PHANTOM, "cut.docx": b"PK", "logo.png": b"x", "p.xlsx": b"x"}


def test_every_file_has_a_row_and_a_place_in_the_totals(tmp_path, monkeypatch):
    monkeypatch.chdir(fill(tmp_path, FILES))
    rows = list(csv.DictReader(io.StringIO(invoke("check", ".", "--format", "csv").stdout.removeprefix("\ufeff"))))
    assert sorted(row["path"].removeprefix(".").lstrip("/\\") for row in rows) == sorted(FILES)
    assert sum(row["severity"] == "error" for row in rows) == 1
    page = html.fromstring(invoke("check", ".", "--format", "html").stdout)
    assert sum(map(int, page.xpath("//ul[@class='totals']//b/text()"))) == len(FILES)
    assert len(page.xpath("//article")) == 1
