import io
import zipfile

import pytest

import ooxml_numbering as on
from ooxml_numbering.batch import zips
from tests.support.folders import PHANTOM, SKIP_TEXT, SOUND, fill, invoke, zip_of


@pytest.fixture(autouse=True)
def in_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def outcomes(data, **options):
    with open("deal.zip", "wb") as stream:
        stream.write(data)
    return [
        (report.path.replace("\\", "/"), report.error or [finding.type for finding in report.findings])
        for report in on.scan("deal.zip", **options)
    ]


def test_a_zip_is_read_as_a_folder_and_nothing_is_unpacked(tmp_path):
    inner = zip_of({"terms.txt": SKIP_TEXT})
    files = {"b/lease.docx": PHANTOM, "a.docx": SOUND, "old.zip": inner, "__MACOSX/._a.docx": b"x", "~$a.docx": b"x"}
    assert outcomes(zip_of(files)) == [
        ("deal.zip/a.docx", []),
        ("deal.zip/b/lease.docx", ["phantom"]),
        ("deal.zip/old.zip/terms.txt", ["skip"]),
    ]
    assert [path.name for path in tmp_path.iterdir()] == ["deal.zip"]


def test_exclusions_reach_into_a_zip():
    assert outcomes(zip_of({"a.docx": SOUND, "old/b.docx": PHANTOM}), exclude=["old"]) == [("deal.zip/a.docx", [])]


def test_a_zip_in_a_folder_is_opened_and_what_is_passed_over_is_named(tmp_path):
    fill(tmp_path, {"in/deal.zip": zip_of({"lease.docx": PHANTOM, "letter.pages": b"Pages"})})
    result = invoke("check", "in")
    assert result.exit_code == 1 and "letter.pages" in result.stdout


def test_no_name_leads_out_of_the_zip_or_hides_another():
    found = outcomes(zip_of({"../a.docx": SOUND, "/a.docx": PHANTOM}))
    assert sorted(types for _, types in found) == [[], ["phantom"]]
    assert all(path.startswith("deal.zip/a") for path, _ in found)


@pytest.mark.parametrize(
    ("name", "encoding"),
    [("別表.docx", "cp932"), ("Kündigung.docx", "cp850"), ("Договор.docx", "cp866"), ("Bail été.docx", "utf-8")],
)
def test_a_name_is_read_as_utf_8_or_in_the_code_page_of_the_system(name, encoding, monkeypatch):
    monkeypatch.setattr(zips, "_CODE_PAGE", encoding.replace("utf-8", "cp437"))
    assert outcomes(with_stored_name(name.encode(encoding))) == [(f"deal.zip/{name}", ["phantom"])]


@pytest.mark.parametrize("stored", ["別表.docx".encode("cp932"), b"\x81\\.docx", b"\xff\\~$\xfe\\.docx"])
def test_no_file_vanishes_where_half_a_character_looks_like_a_backslash(stored):
    assert [types for _, types in outcomes(with_stored_name(stored))] == [["phantom"]]


def with_stored_name(stored):
    stand_in = "@" * len(stored)
    return zip_of({stand_in: PHANTOM}).replace(stand_in.encode(), stored)


def test_a_word_file_named_as_a_zip_is_a_word_file():
    assert outcomes(PHANTOM) == [("deal.zip", ["phantom"])]


@pytest.mark.parametrize(
    ("limit", "value", "words"), [("MOST_FILES", 2, "more than 2 files"), ("LARGEST_TOTAL", 100, "unpacks to more")]
)
def test_a_zip_over_a_limit_is_refused_as_a_whole(monkeypatch, limit, value, words):
    monkeypatch.setattr(zips, limit, value)
    ((path, error),) = outcomes(zip_of({"a.docx": SOUND, "b.zip": zip_of({"c.docx": SOUND})}))
    assert path == "deal.zip" and words in error


def test_a_file_that_is_too_large_too_deep_or_damaged_costs_only_itself(monkeypatch):
    monkeypatch.setattr(zips, "LARGEST_FILE", 50_000)
    deep = zip_of({"3.zip": zip_of({"4.zip": zip_of({"a.docx": SOUND})})})
    found = dict(outcomes(zip_of({"a.docx": SOUND, "big.docx": bytes(60_000), "2.zip": deep, "cut.zip": deep[:40]})))
    assert found["deal.zip/a.docx"] == []
    assert "unpacks to more" in found["deal.zip/big.docx"]
    assert "inside 3 other zips" in found["deal.zip/2.zip/3.zip/4.zip"]
    assert "damaged" in found["deal.zip/cut.zip"]


def test_a_method_that_unpacks_without_bound_is_refused():
    with zipfile.ZipFile(buffer := io.BytesIO(), "w", zipfile.ZIP_BZIP2) as archive:
        archive.writestr("a.docx", SOUND)
    assert "unusual method" in outcomes(buffer.getvalue())[0][1]


def test_a_baseline_keeps_the_findings_of_a_zip_that_an_update_did_not_check(tmp_path):
    fill(tmp_path, {"deal.zip": zip_of({"lease.docx": PHANTOM}), "other.docx": SOUND})
    for path in ("deal.zip", "other.docx"):
        invoke("check", path, "--baseline", "b.json", "--update-baseline")
    assert invoke("check", "deal.zip", "--baseline", "b.json").exit_code == 0
