import json
import os
from pathlib import Path

import pytest
from click.testing import CliRunner

from ooxml_numbering.cli import main
from tests.support.copies import comments, find, seen, tree, value
from tests.support.word import docx, paragraph

BOTH_COMMANDS = pytest.mark.parametrize("command", ["annotate", "fix"])


def faulty(title="Supply"):
    return docx(paragraph(title, level=0), paragraph(level=0), paragraph("Payment", level=0))


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ("a/lease.docx", "a/old/loan.docx", "b/Lease.docx"):
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_bytes(faulty(name))


def run(*arguments):
    return CliRunner().invoke(main, arguments, catch_exceptions=False)


def files(top):
    return sorted(path.relative_to(top).as_posix() for path in Path(top).rglob("*") if path.is_file())


def test_annotate_writes_one_file_under_the_authors_name():
    result = run("annotate", "a/lease.docx", "--output", "copy.docx", "--author", "Review Desk")
    assert (result.exit_code, result.stdout) == (0, "a/lease.docx: 1 finding marked; wrote copy.docx\n")
    (comment,) = find(tree(Path("copy.docx").read_bytes(), "comments"), "comment")
    assert value(comment, "author") == "Review Desk"


@pytest.mark.parametrize(("options", "deletions"), [([], 1), (["--no-track-changes"], 0)])
def test_fix_tracks_its_changes_unless_told_not_to(options, deletions):
    assert run("fix", "a/lease.docx", "--output", "copy.docx", *options).exit_code == 0
    copy = Path("copy.docx").read_bytes()
    assert (seen(copy)[1], len(find(tree(copy), "del"))) == ("2. Payment", deletions)


@pytest.mark.parametrize("options", [[], ["--output", "out"]])
def test_a_dry_run_prints_each_old_and_new_number_and_writes_nothing(options):
    before = sorted(Path().rglob("*"))
    lines = [line.split() for line in run("fix", "a/lease.docx", "--dry-run", *options).stdout.splitlines()]
    assert lines[-2:] == [["number", "2.", "->", "removed"], ["number", "3.", "->", "2.", "Payment"]]
    assert sorted(Path().rglob("*")) == before


def test_fix_lists_what_it_leaves_with_the_reason():
    Path("typed.docx").write_bytes(docx(*(paragraph(f"{number}.\tThe Supplier shall act.") for number in "1324")))
    output = run("fix", "typed.docx", "--dry-run").stdout
    assert "1 left" in output and "Decide which should move" in output


@BOTH_COMMANDS
@pytest.mark.parametrize("options", [[], ["--output", "-"], ["--output", ""]])
def test_an_output_is_required(command, options):
    assert run(command, "a", *options).exit_code == 2


@BOTH_COMMANDS
def test_a_folder_keeps_its_layout_and_names_do_not_collide(command):
    assert run(command, "a", "b", "--output", "out").exit_code == 0
    assert files("out") == ["Lease (2).docx", "lease.docx", "old/loan.docx"]
    assert seen(Path("out/Lease (2).docx").read_bytes())[0] == "1. b/Lease.docx"


@pytest.mark.parametrize("output", ["out", "out.d/"])
def test_one_file_can_go_into_a_new_folder(output):
    run("annotate", "a/lease.docx", "--output", output)
    assert files(output) == ["lease.docx"]


def test_the_copies_of_an_earlier_run_are_not_taken_for_inputs():
    for _ in range(2):
        assert run("annotate", "a", "--output", "a/reviewed").exit_code == 0
    assert files("a/reviewed") == ["lease.docx", "old/loan.docx"]


@BOTH_COMMANDS
@pytest.mark.parametrize(
    "arguments",
    [["a", "--output", "a"], ["a/lease.docx", "--output", "a"], ["a/lease.docx", "--output", "./a/lease.docx"]],
)
def test_no_input_is_overwritten(command, arguments):
    result = run(command, *arguments)
    assert result.exit_code == 2 and "never changed" in result.stderr
    assert Path("a/lease.docx").read_bytes() == faulty("a/lease.docx")


def test_the_copy_of_one_input_does_not_overwrite_another():
    os.rename("b/Lease.docx", "b/lease.docx")
    assert run("fix", "a/lease.docx", "b/lease.docx", "--output", "b").exit_code == 2
    assert Path("b/lease.docx").read_bytes() == faulty("b/Lease.docx")


def test_several_inputs_need_a_folder():
    result = run("annotate", "a", "--output", "copy.docx")
    assert result.exit_code == 2 and "must name a folder" in result.stderr


@BOTH_COMMANDS
def test_an_unreadable_file_costs_that_file_only(command):
    Path("a/bad").mkdir()
    Path("a/bad/cut.docx").write_bytes(faulty()[:200])
    result = run(command, "a", "--output", "out")
    assert result.exit_code == 2 and "cut.docx" in result.stderr
    assert sorted(os.listdir("out")) == ["lease.docx", "old"]


def test_a_folder_with_no_documents_is_an_error():
    Path("empty").mkdir()
    assert run("annotate", "empty", "--output", "out").exit_code == 2


def test_annotate_marks_what_the_check_before_signing_finds():
    Path("form.docx").write_bytes(docx(paragraph("The price is [insert amount].", level=0)))
    run("annotate", "form.docx", "--output", "copy.docx", "--signing")
    assert ["placeholder" in lines[-1] for lines in comments(Path("copy.docx").read_bytes()).values()] == [True]


def test_annotate_checks_several_files_as_one_contract():
    Path("deal").mkdir()
    terms = (paragraph(text, level=0) for text in ("Supply", "Payment", "Term"))
    Path("deal/core.docx").write_bytes(docx(paragraph("Core Terms"), *terms))
    citing = paragraph("Prices are paid under Clause 4 of the Core Terms.", level=0)
    Path("deal/prices.docx").write_bytes(docx(paragraph("Schedule 1 (Prices)"), citing, paragraph("Tax", level=0)))
    for options, count in (([], 0), (["--together"], 1)):
        assert run("annotate", "deal", "--output", "out", *options).exit_code == 0
        assert len(comments(Path("out/prices.docx").read_bytes())) == count


def test_ignored_types_get_no_comment():
    run("annotate", "a/lease.docx", "--output", "copy.docx", "--ignore", "phantom")
    assert comments(Path("copy.docx").read_bytes()) == {}


def test_fix_gives_json_for_the_files_that_it_reads_and_those_that_it_cannot():
    Path("a/cut.docx").write_bytes(faulty()[:200])
    result = run("fix", "a", "--output", "out", "--format", "json")
    cut, lease, _ = json.loads(result.stdout)["files"]
    assert result.exit_code == 2 and "damaged" in cut["error"] and cut["output"] is None
    assert Path(lease["output"]) == Path("out/lease.docx") and lease["error"] is None
    assert [(each["old"], each["new"]) for each in lease["applied"][0]["changes"]] == [("2.", None), ("3.", "2.")]


@pytest.mark.parametrize(
    ("options", "total"), [(["--no-update-references"], "1 reference needs a look"), ([], "1 typed reference updated")]
)
def test_the_summary_counts_the_typed_references(options, total):
    clauses = (paragraph(text, level=0) for text in ("Supply", "", "Payment", "Term"))
    Path("cited.docx").write_bytes(docx(*clauses, paragraph("See clause 3.")))
    summary = run("fix", "cited.docx", "--output", "copy.docx", *options).stdout.splitlines()[0]
    assert summary == f"cited.docx: 1 finding repaired, 0 left, {total}; wrote copy.docx"


@BOTH_COMMANDS
def test_an_earlier_draft_belongs_to_one_document(command):
    result = run(command, "a", "--against", "b/Lease.docx", "--output", "out")
    assert result.exit_code == 2 and "one document" in result.stderr
