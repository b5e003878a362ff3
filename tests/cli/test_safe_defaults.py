"""With default settings, no command loses work or calls clean what it did not look at."""

import os
import re
from pathlib import Path

import pytest

import ooxml_numbering as on
from tests.support.copies import comments
from tests.support.flat_opc import flat_opc
from tests.support.folders import LEGACY_DOC, PHANTOM, SKIP_TEXT, SOUND, contract, fill, invoke, zip_of
from tests.support.word import docx, paragraph, parts

HERE = Path()
POSIX = pytest.mark.skipif(os.name != "posix", reason="needs links")
REPORTERS = pytest.mark.parametrize("command", ["check a.docx", "compare a.docx a.docx", "outline a.docx"])
CLAUSES = ["The Buyer shall pay the price.", "Interest runs on late sums.", "Nothing in clause 1.2 is a penalty."]
EARLIER, LATER = contract(*CLAUSES), contract("The Seller shall send an invoice.", *CLAUSES)


@REPORTERS
def test_a_dash_is_standard_output(command):
    fill(HERE, {"a.docx": SOUND})
    assert invoke(*command.split(), "-o", "-").stdout == invoke(*command.split()).stdout != ""
    assert os.listdir() == ["a.docx"]


@REPORTERS
@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("terms.md", SKIP_TEXT),
        ("terms.txt", b"\xef\xbb\xbf" + SKIP_TEXT),
        ("terms.html", b"<!DOCTYPE html><p>1. The Buyer shall pay."),
        ("lease", PHANTOM),
        ("prices.csv", b"\xef\xbb\xbfitem,price,tax\r\n"),
        ("triage.csv", b"\xef\xbb\xbfpath,status,severity,type,location,scope,part,Who mends it\r\n"),
        ("baseline.json", b'{"baseline_version": 1, "files": {}}'),
        ("notes", b"Ring the landlord."),
        ("lease.bak", LEGACY_DOC),
        ("lease.xml", flat_opc(parts(paragraph("Terms"))).encode()),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_report_replaces_a_document_only_by_force(command, name, content):
    fill(HERE, {"a.docx": SOUND, name: content})
    command += " --format json"
    refused = invoke(*command.split(), "-o", name)
    assert (refused.exit_code, Path(name).read_bytes()) == (2, content) and "--force" in refused.stderr
    assert invoke(*command.split(), "-o", name, "--force").exit_code == 0
    assert Path(name).read_bytes() != content


@pytest.mark.parametrize(
    "command",
    [
        "check a.docx -o out.txt",
        "check a.docx -o out.html",
        "check a.docx -o out.txt --format csv",
        "check a.docx -o out.txt --format sarif",
        "check a.docx -o out.log",
        "check a.docx -o out.json",
        "check a.docx -o out.jsonl",
        "compare a.docx a.docx -o out.csv",
        "compare a.docx a.docx -o out.json",
        "outline a.docx -o out.json",
        "outline a.docx -o out.csv --references",
        "outline a.docx -o out.csv --terms",
        "outline a.docx -o out.html --references",
        "outline a.docx -o out.jsonl --references",
        "compare a.docx a.docx -o out.html",
        "compare a.docx a.docx -o out.txt",
        "outline a.docx -o out.md",
        "outline a.docx -o out.txt --format jsonl",
    ],
)
def test_a_report_replaces_the_one_from_an_earlier_draft(command):
    for draft in (EARLIER, SOUND):
        fill(HERE, {"a.docx": draft})
        assert invoke(*command.split()).exit_code == 0


def test_markdown_that_somebody_has_edited_is_kept():
    fill(HERE, {"a.docx": SOUND})
    invoke("outline", "a.docx", "-o", "a.md")
    Path("a.md").write_bytes(edited := Path("a.md").read_bytes().replace(b"price", b"fees"))
    assert (invoke("outline", "a.docx", "-o", "a.md").exit_code, Path("a.md").read_bytes()) == (2, edited)


@POSIX
@pytest.mark.parametrize("link", [os.symlink, os.link])
@pytest.mark.parametrize("command", ["check in/deal.zip", "outline in", "check lease.docx --against in"])
def test_not_even_force_replaces_a_zip_that_is_being_read(link, command):
    fill(HERE, {"in/deal.zip": (data := zip_of({"lease.docx": SOUND})), "lease.docx": SOUND})
    link("in/deal.zip", "latest")
    result = invoke(*command.split(), "-o", "latest", "--force")
    assert "never changed" in result.stderr and Path("latest").read_bytes() == data


def test_not_even_force_replaces_a_text_that_is_being_checked():
    fill(HERE, {"in/terms.txt": SKIP_TEXT})
    assert "never changed" in invoke("check", "in", "-o", "in/terms.txt", "--force").stderr


@pytest.mark.parametrize("later", ["v2", "v2.zip", "wrapped2.zip", "v2/lease.docx"])
@pytest.mark.parametrize("earlier", ["v1", "v1.zip", "wrapped1.zip"])
def test_drafts_are_paired_by_name_in_folders_and_zips(earlier, later):
    for number, data in enumerate((EARLIER, LATER), 1):
        files = {"lease.docx": data, "other/lease.docx": SOUND}
        fill(Path(f"v{number}"), files)
        wrapped = {f"Draft {number}/{name}": content for name, content in files.items()}
        fill(HERE, {f"v{number}.zip": zip_of(files), f"wrapped{number}.zip": zip_of(wrapped)})
    result = invoke("check", later, "--against", earlier, "--jobs", 1)
    assert result.stdout.count("outdated-reference") == 1 and "checked alone" not in result.stderr


@pytest.mark.parametrize(("content", "words"), [(zip_of({"v1.docx": EARLIER}), "none is its draft"), (b"x", "damaged")])
def test_a_check_against_drafts_that_compares_nothing_fails(content, words):
    fill(HERE, {"v2.docx": LATER, "old.zip": content})
    result = invoke("check", "v2.docx", "--against", "old.zip")
    assert result.exit_code == 2 and words in result.stderr


def test_earlier_drafts_may_lie_in_a_folder_that_the_settings_exclude():
    fill(HERE, {"a.docx": LATER, "archive/a.docx": EARLIER, "ooxml-numbering.toml": "exclude = ['archive']"})
    assert "outdated-reference" in invoke("check", "a.docx", "--against", "archive").stdout


@pytest.mark.parametrize(
    ("name", "content"),
    [("2.md", b"# Schedule 2\n\n1. Pay.\n"), ("more.zip", zip_of({"2.docx": docx(paragraph("Schedule 2"))}))],
    ids=["markdown", "zip"],
)
@pytest.mark.parametrize("is_named", [False, True])
def test_annotate_together_reads_the_schedules_that_it_cannot_annotate(name, content, is_named):
    core = docx(paragraph("Core Terms"), paragraph("The prices are in Schedule 2.", level=0), paragraph("Law", level=0))
    fill(Path("deal"), {"core.docx": core, name: content})
    paths = ["deal/core.docx", f"deal/{name}"] if is_named else ["deal"]
    result = invoke("annotate", *paths, "--together", "-o", "out")
    assert (result.exit_code, os.listdir("out")) == (0, ["core.docx"]) and "gets no copy" in result.stderr
    assert comments(Path("out/core.docx").read_bytes()) == {}


def test_the_files_passed_over_are_counted_once():
    fill(HERE, {"a.docx": SOUND, "mail.msg": "x", "logo.png": "x", "plan.dwg": "x"})
    counts = re.findall(r"Passed over \d.*?\.", invoke("check", ".").output)
    assert counts == ["Passed over 1 document in other formats and 2 other files."]


def test_only_the_command_names_its_option_for_old_formats():
    fill(HERE, {"old.doc": LEGACY_DOC})
    assert "--via-libreoffice" in invoke("check", "old.doc").stdout
    assert "--" not in next(on.scan("old.doc")).error


def test_identical_files_have_one_digest():
    fill(HERE, {"a.docx": SOUND, "b.zip": zip_of({"a.docx": SOUND}), "c.docx": b"x", "d.docx": b"x"})
    a, b, c, d = (report.digest for report in on.scan(".", jobs=1))
    assert a == b != c == d is not None


def test_a_command_offers_only_the_options_that_apply_and_accepts_those_of_earlier_releases():
    fill(HERE, {"a.docx": SOUND})
    assert not re.search("--signing|--select|--terms", invoke("convert", "--help").stdout)
    assert "--signing" in invoke("check", "--help").stdout
    assert invoke("convert", "a.docx", "--dry-run", "--signing").exit_code == 0


@pytest.mark.parametrize("version", ['"1"', "true", "0", "null"])
def test_a_baseline_with_no_proper_version_is_called_damaged(version):
    fill(HERE, {"a.docx": SOUND, "b.json": f'{{"baseline_version": {version}, "files": {{}}}}'})
    assert "damaged" in invoke("check", "a.docx", "--baseline", "b.json").stderr


@POSIX
@REPORTERS
def test_a_report_on_a_private_document_is_private(command):
    fill(HERE, {"a.docx": SOUND})
    os.chmod("a.docx", 0o600)
    invoke(*command.split(), "-o", "report.json")
    assert os.stat("report.json").st_mode & 0o777 == 0o600


def test_a_baseline_does_not_replace_a_document():
    fill(HERE, {"lease.docx": SOUND})
    with pytest.raises(on.WriteError):
        on.Baseline("lease.docx").save()
    assert Path("lease.docx").read_bytes() == SOUND


@pytest.mark.parametrize(
    ("name", "content", "status"),
    [("b.docx", "\r\n".encode("utf-16"), 0), ("b.docx", SKIP_TEXT, 2), ("b.docx", SOUND[:300], 2), ("pin", b"4711", 2)],
    ids=["echo", "text", "cut short", "another name"],
)
def test_only_a_word_file_too_short_to_hold_anything_counts_as_empty(name, content, status):
    fill(HERE, {"a.docx": PHANTOM, name: content})
    assert invoke("fix", "a.docx", "-o", name).exit_code == status
