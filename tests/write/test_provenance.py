"""Only what is provably our own untouched copy may be replaced."""

import io

import pytest

import ooxml_numbering as on
from ooxml_numbering.write.provenance import is_our_copy, seal_copy
from tests.support.copies import entries
from tests.support.flat_opc import flat_opc
from tests.support.word import docx, paragraph, zipped

WRITERS = pytest.mark.parametrize("write", [on.annotate, on.fix])


def faulty(title="Supply"):
    return docx(paragraph(title, level=0), paragraph(level=0), paragraph("Payment", level=0))


def copy_of(source, write, **options):
    write(source, buffer := io.BytesIO(), **options)
    return buffer.getvalue()


def edited(data, old, new):
    return zipped({name: content.replace(old, new) for name, content in entries(data).items()})


@WRITERS
def test_a_copy_is_known_and_another_document_is_not(write):
    copy = copy_of(faulty(), write, author="Review desk")
    assert is_our_copy(copy, faulty())
    assert not is_our_copy(copy, faulty("Rent"))
    assert not is_our_copy(faulty("Rent"), faulty())
    assert not is_our_copy(b"no package", faulty())


@WRITERS
def test_a_copy_is_known_after_its_source_has_been_edited(write, tmp_path):
    source = tmp_path / "lease.docx"
    source.write_bytes(faulty())
    copy = copy_of(source, write)
    source.write_bytes(faulty("Rent"))
    assert is_our_copy(copy, source)


@WRITERS
def test_a_copy_from_the_first_release_has_no_seal(write):
    assert is_our_copy(zipped(entries(copy_of(faulty(), write))), faulty())


@WRITERS
@pytest.mark.parametrize(
    "change",
    [
        (b"Payment", b"Fees"),
        (b'<w:t xml:space="preserve">Pay', b"<w:rPr><w:b/></w:rPr><w:t>Pay"),
        (b'"Normal"/>', b'"Normal"/><w:qFormat/>'),
    ],
)
def test_a_copy_that_somebody_has_worked_on_is_theirs(write, change):
    assert not is_our_copy(edited(copy_of(faulty(), write), *change), faulty())


def test_a_comment_that_somebody_has_typed_in_makes_the_copy_theirs():
    assert not is_our_copy(edited(copy_of(faulty(), on.annotate), b"To mend", b"No need"), faulty())


def test_an_unchanged_copy_can_be_sealed_afterwards(tmp_path):
    source, copy = tmp_path / "lease.docx", tmp_path / "copy.docx"
    source.write_bytes(faulty())
    copy.write_bytes(faulty())
    seal_copy(copy, source)
    assert entries(copy.read_bytes()) == entries(faulty())
    source.write_bytes(faulty("Rent"))
    assert is_our_copy(copy, source)


def test_a_flat_copy_is_sealed_too():
    source = flat_opc({name: content.decode() for name, content in entries(faulty()).items()}).encode()
    copy = copy_of(source, on.fix, track_changes=False)
    assert is_our_copy(copy, source)
    assert not is_our_copy(copy.replace(b"Payment", b"Fees"), source)
