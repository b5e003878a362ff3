import os
from pathlib import Path

import pytest

from ooxml_numbering import Settings
from ooxml_numbering.batch.paths import Expansion
from ooxml_numbering.settings.path_patterns import matches_path
from tests.support.folders import LEGACY_DOC, fill

posix_only = pytest.mark.skipif(os.name != "posix", reason="needs links and pipes")


@pytest.fixture(autouse=True)
def in_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def create(*names):
    fill(Path(), dict.fromkeys(names, "x"))


def found(paths, **options):
    return [Path(target.path).as_posix() for target in Expansion(paths, **options)]


def test_a_folder_gives_its_documents_at_any_depth_and_in_any_letter_case():
    names = ["d/a.DOCX", "d/b/c/deep.dotm", "d/b/terms.txt", "d/book.toc", "d/lease.md", "d/old.Doc", "d/z.rtf"]
    create(*names)
    assert found("d") == names


def test_a_folder_leaves_out_what_is_no_document_and_counts_it():
    create("d/~$ease.docx", "d/._lease.docx", "d/.venv/default.docx", "d/__MACOSX/a.docx", "d/node_modules/p/a.md")
    create("d/README.md", "d/LICENSE.txt", "d/mail.msg", "d/pom.xml", "d/graph.dot", "d/Licence.txt")
    fill(Path("d"), {"empty.txt": ""})
    documents = Expansion("d")
    assert [target.relative for target in documents] == ["Licence.txt"]
    assert [Path(path).name for path in documents.unread_documents] == ["mail.msg"]
    assert len(documents.other_files) == 5


def test_a_document_whose_name_starts_with_a_period_is_not_hidden():
    create("d/.Lease.docx", "d/...and more.PDF", "d/.~lock.Lease.docx#", "d/.notes.txt")
    assert found("d") == ["d/...and more.PDF", "d/.Lease.docx"]


def test_xml_and_dot_files_are_taken_by_their_content():
    flat = '<pkg:package xmlns:pkg="http://schemas.microsoft.com/office/2006/xmlPackage"/>'
    fill(Path("d"), {"a.xml": flat, "b.xml": flat.encode("utf-16"), "c.dot": LEGACY_DOC})
    assert found("d") == ["d/a.xml", "d/b.xml", "d/c.dot"]


def test_word_only_leaves_out_text_files():
    create("d/a.docx", "d/b.txt", "d/c.toc")
    assert found("d", word_only=True) == ["d/a.docx"]


def test_a_file_that_is_named_is_taken_whatever_it_is():
    create("README.md", "~$ease.docx", "Lease [draft].docx")
    names = ["Lease [draft].docx", "README.md", "missing.docx", "~$ease.docx"]
    assert found(names) == names


def test_overlapping_paths_give_each_file_once_in_path_order():
    create("b/2.docx", "a/1.docx", "a.docx", "a b/3.docx")
    assert found(["b", "a.docx", "a/1.docx", "a b", "a", "./b"]) == ["a/1.docx", "a b/3.docx", "a.docx", "b/2.docx"]


@pytest.mark.parametrize(
    ("pattern", "expected"),
    [
        ("*.docx", ["top.docx"]),
        ("d/*.docx", ["d/a.DOCX"]),
        ("**/*.docx", ["d/a.DOCX", "d/e/b.docx", "top.docx"]),
        ("d/*/b.doc?", ["d/e/b.docx"]),
        ("d*", ["d/a.DOCX", "d/e/b.docx", "d/e/c.txt"]),
    ],
)
def test_a_glob_is_expanded(pattern, expected):
    create("top.docx", "d/a.DOCX", "d/~$a.docx", "d/e/b.docx", "d/e/c.txt")
    assert found(pattern) == expected


@pytest.mark.parametrize(("path", "words"), [("*.docx", "No document matches"), ("", "path is empty")])
def test_a_path_that_can_name_nothing_is_an_error(path, words):
    (target,) = Expansion(path)
    assert words in target.error


@pytest.mark.parametrize("pattern", ["old", "old/", "d/old", "old/*.docx", "**/old/**", "B.*"])
def test_an_exclusion_can_name_a_file_or_a_folder(pattern):
    create("d/a.docx", "d/old/b.docx")
    assert found("d", exclude=[pattern]) == ["d/a.docx"]


def test_the_exclusions_of_the_settings_start_at_their_root_and_cover_named_files():
    create("d/a.docx", "d/old/b.docx", "d/new/old/c.docx")
    settings = Settings(exclude=["./old"], root="d")
    assert found(["d", "d/old/b.docx"], settings=settings) == ["d/a.docx", "d/new/old/c.docx"]


def test_a_pattern_does_not_match_the_folders_above_its_root():
    assert not matches_path(["drafts"], "drafts/matter/a.docx", "drafts/matter")
    assert matches_path(["Lease [1].docx"], "x/lease [1].docx")


@pytest.mark.parametrize(
    ("pattern", "path", "matches"),
    [
        (".*", "../other/a.docx", False),
        (".*", ".", False),
        ("other", "../other/a.docx", True),
        ("../other", "../other/a.docx", True),
        ("other/*.docx", "../other/a.docx", False),
        (".", "a/b.docx", True),
        ("#1", "#1/a.docx", True),
        ("!final", "!final/a.docx", True),
        ("v[12].docx", "a/V2.docx", True),
        ("leases\\2019", "leases/2019/a.docx", True),
        ("leases/**/draft-*", "leases/draft-1.docx", True),
    ],
)
def test_patterns_read_as_a_user_means_them(pattern, path, matches):
    assert matches_path([pattern], path) is matches


def test_an_absolute_pattern_matches_wherever_the_root_is():
    assert matches_path([os.path.abspath("old")], "old/a.docx", "elsewhere")


@posix_only
def test_link_loops_end_and_linked_folders_are_read_once():
    create("d/sub/a.docx", "elsewhere/b.docx", "outside.docx")
    links = {"d/alias": "sub", "d/sub/up": "..", "d/top": "..", "d/x": "../elsewhere", "d/y": "../elsewhere"}
    for link, target in (links | {"elsewhere/back": "../d", "elsewhere/self": ".", "d/knot": "knot"}).items():
        os.symlink(target, link)
    assert found("d") == found("d/**/*.docx") == ["d/sub/a.docx", "d/x/b.docx"]


@posix_only
def test_a_pipe_in_a_folder_is_reported_and_never_opened():
    os.mkfifo("a.docx")
    os.mkfifo("b.xml")
    (target,) = Expansion(".")
    assert "pipe" in target.error


def test_a_folder_that_cannot_be_opened_is_reported(monkeypatch):
    def refuse(path):
        raise PermissionError(13, "Permission denied")

    create("d/a.docx")
    monkeypatch.setattr(os, "listdir", refuse)
    (target,) = Expansion("d")
    assert "Permission denied" in target.error
