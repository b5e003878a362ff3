"""Whatever the source and the destination, no file is harmed."""

import errno
import io
import os
import stat
import zipfile

import docx as python_docx
import pytest
from lxml import etree

import ooxml_numbering as on
from ooxml_numbering.read.word import limits
from tests.support.copies import annotated, comments, entries, fixed, seen
from tests.support.flat_opc import flat_opc
from tests.support.word import BASE, docx, paragraph, parts, zipped

BODY = paragraph("Supply", level=0), paragraph(level=0), paragraph("Payment", level=0)
PHANTOM = docx(*BODY)
BOTH_ACTIONS = pytest.mark.parametrize("action", [on.annotate, on.fix])
POSIX = pytest.mark.skipif(os.name != "posix", reason="needs links and permissions as POSIX has them")
DOCUMENT = "application/vnd.openxmlformats-officedocument.wordprocessingml.document.main+xml"
MACROS = "application/vnd.ms-word.document.macroEnabled.main+xml"


@pytest.fixture
def source(tmp_path):
    path = tmp_path / "lease.docx"
    path.write_bytes(PHANTOM)
    return path


def written(action, data):
    buffer = io.BytesIO()
    action(data, buffer)
    return buffer.getvalue()


def of_type(content_type):
    named = parts(*BODY) | {"word/vbaProject.bin": bytes(range(256))}
    named["[Content_Types].xml"] = named["[Content_Types].xml"].replace(DOCUMENT, content_type)
    return zipped(named)


@BOTH_ACTIONS
@pytest.mark.parametrize("content_type", [MACROS, DOCUMENT.replace("document.main", "template.main")])
def test_macro_files_and_templates_keep_their_format(action, content_type):
    copy = entries(written(action, of_type(content_type)))
    assert content_type.encode() in copy["[Content_Types].xml"]
    assert copy["word/vbaProject.bin"] == bytes(range(256))


@BOTH_ACTIONS
def test_a_name_that_word_would_not_open_is_refused(action, tmp_path):
    with pytest.raises(on.WriteError, match=r"End the name in \.docm"):
        action(of_type(MACROS), tmp_path / "copy.docx")
    assert list(tmp_path.iterdir()) == []


def test_a_strict_file_stays_strict():
    data = docx(*BODY, strict=True)
    for copy in (annotated(data), fixed(data)[0]):
        assert copy != data
        for content in entries(copy).values():
            assert f"{BASE}/wordprocessingml".encode() not in content
            assert f"{BASE}/officeDocument/2006/relationships".encode() not in content


def test_flat_opc_stays_flat_and_keeps_the_instruction_that_names_word():
    data = ('<?mso-application progid="Word.Document"?>' + flat_opc(parts(*BODY))).encode()
    assert seen(written(on.fix, data)) == ["1. Supply", "2. Payment"]
    copy = written(on.annotate, written(on.annotate, data))
    assert b'<?mso-application progid="Word.Document"?>' in copy
    assert len(list(etree.fromstring(copy).iter("{*}comment"))) == 1
    assert b'pkg:name="/word/comments.xml" pkg:contentType="application/vnd' in copy


def test_a_main_part_of_another_name_is_found():
    named = {
        name.replace("document.xml", "document2.xml"): text.replace("document.xml", "document2.xml")
        for name, text in parts(*BODY).items()
    }
    assert len(python_docx.Document(io.BytesIO(annotated(zipped(named)))).comments) == 1


def test_xml_comments_survive_in_a_changed_part():
    data = docx("<!-- clause library 4 -->", *BODY)
    for copy in (annotated(data), fixed(data)[0], fixed(data, track_changes=False)[0]):
        assert b"<!-- clause library 4 -->" in entries(copy)["word/document.xml"]


def test_an_xml_comment_inside_a_text_hides_none_of_it():

    named = entries(PHANTOM)
    named["word/document.xml"] = named["word/document.xml"].replace(b"Payment", b"Pay<!-- x -->ment")
    assert seen(fixed(zipped(named))[0]) == ["1. Supply", "2. Payment"]


def test_entries_keep_their_dates_and_stay_stored():
    buffer = io.BytesIO(PHANTOM)
    with zipfile.ZipFile(buffer, "a") as archive:
        archive.writestr(zipfile.ZipInfo("word/media/image1.png", (2020, 5, 4, 3, 2, 0)), b"picture")
    entry = zipfile.ZipFile(io.BytesIO(annotated(buffer.getvalue()))).getinfo("word/media/image1.png")
    assert (entry.date_time, entry.compress_type) == ((2020, 5, 4, 3, 2, 0), zipfile.ZIP_STORED)


@BOTH_ACTIONS
def test_a_package_that_unpacks_beyond_the_limit_is_refused(action, monkeypatch):
    monkeypatch.setattr(limits, "UNPACKED_BYTES", 100_000)
    with pytest.raises(on.UnreadableDocument, match="safety limit"):
        written(action, zipped(parts(*BODY) | {"word/media/blank.bin": bytes(1_000_000)}))


@BOTH_ACTIONS
def test_a_signed_input_brings_a_warning(action):
    named = parts(*BODY) | {"_xmlsignatures/origin.sigs": ""}
    kind = f"{BASE}/package/2006/relationships/digital-signature/origin"
    link = f'<Relationship Id="s" Type="{kind}" Target="_xmlsignatures/origin.sigs"/>'
    named["_rels/.rels"] = named["_rels/.rels"].replace("</Relationships>", link + "</Relationships>")
    (note,) = action(zipped(named), io.BytesIO()).notes
    assert "digitally signed" in note and "break the signature" in note


def test_a_python_docx_document_is_a_source_and_is_left_as_it_was():
    document = python_docx.Document(io.BytesIO(PHANTOM))
    before = document.element.xml
    assert len(comments(written(on.annotate, document))) == 1
    assert seen(written(on.fix, document)) == ["1. Supply", "2. Payment"]
    assert document.element.xml == before


@BOTH_ACTIONS
def test_text_is_refused_with_the_cure(action, tmp_path):
    (tmp_path / "terms.txt").write_text("1. Supply\n3. Payment\n")
    with pytest.raises(on.UnreadableDocument, match="Only a Word file"):
        action(tmp_path / "terms.txt", tmp_path / "copy.docx")


def test_with_no_destination_fix_only_reports(source):
    assert len(on.fix(source, None).applied) == 1
    assert list(source.parent.iterdir()) == [source]


@BOTH_ACTIONS
@pytest.mark.parametrize("link", [None, pytest.param(os.symlink, marks=POSIX), pytest.param(os.link, marks=POSIX)])
def test_the_input_is_never_overwritten(action, link, source):
    destination = source.parent / "nowhere" / ".." / source.name
    if link:
        link(source, destination := source.with_name("other.docx"))
    with pytest.raises(on.WriteError, match="never changed"):
        action(source, destination)
    assert source.read_bytes() == PHANTOM


@BOTH_ACTIONS
def test_nor_is_an_open_input_overwritten(action, source):
    buffer = io.BytesIO(PHANTOM)
    with source.open("r+b") as stream:
        for pair in ((stream, source), (source, stream), (buffer, buffer)):
            with pytest.raises(on.WriteError, match="never changed"):
                action(*pair)
    assert source.read_bytes() == buffer.getvalue() == PHANTOM


@BOTH_ACTIONS
@pytest.mark.parametrize(
    ("call", "code", "cure"), [("fsync", errno.ENOSPC, "Free some space"), ("replace", errno.EACCES, "may write to")]
)
def test_a_failed_write_leaves_the_old_file_and_no_other(action, call, code, cure, source, monkeypatch):
    def fail(*arguments):
        raise OSError(code, os.strerror(code))

    old = source.with_name("copy.docx")
    old.write_bytes(earlier := annotated(PHANTOM, author="Earlier"))
    monkeypatch.setattr(os, call, fail)
    with pytest.raises(on.WriteError, match=f"copy.docx: .*{cure}"):
        action(source, old)
    assert old.read_bytes() == earlier
    assert sorted(source.parent.iterdir()) == [old, source]


@pytest.mark.skipif(os.name != "posix" or os.geteuid() == 0, reason="permissions do not bind this user")
def test_a_read_only_folder_gives_a_clear_error(source):
    folder = source.with_name("closed")
    folder.mkdir(0o500)
    with pytest.raises(on.WriteError, match="Permission denied"):
        on.annotate(source, folder / "copy.docx")
    assert list(folder.iterdir()) == []


@pytest.mark.parametrize(("name", "cure"), [("missing/copy.docx", "Create its folder"), (".", "Name a file|may write")])
def test_a_destination_that_cannot_be_a_file_is_explained(source, name, cure):
    with pytest.raises(on.WriteError, match=cure):
        on.annotate(source, source.parent / name)


@POSIX
def test_a_replaced_file_keeps_its_permissions_and_a_link_to_it_stays_a_link(source):
    old, link = source.with_name("old.docx"), source.with_name("link.docx")
    old.touch(0o600)
    link.symlink_to(old)
    on.annotate(source, link)
    assert link.is_symlink() and comments(old.read_bytes())
    assert stat.S_IMODE(old.stat().st_mode) == 0o600
