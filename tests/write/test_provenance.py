"""Only an empty file or an untouched copy of ours is replaced, unless the caller says so."""

import io
import zipfile
from hashlib import sha256

import pytest

import ooxml_numbering as on
from ooxml_numbering.write.output import write_output
from ooxml_numbering.write.seal import is_intact, sealed
from tests.support.copies import entries
from tests.support.flat_opc import flat_opc
from tests.support.word import docx, paragraph, zipped

WRITERS = pytest.mark.parametrize("write", [on.annotate, on.fix, on.convert])


def faulty(title="Supply"):
    return docx(paragraph(title, level=0), paragraph(level=0), paragraph("Payment", level=0))


def sound(title="Supply"):
    return docx(paragraph(title, level=0))


def flat(data):
    return flat_opc({name: content.decode() for name, content in entries(data).items()}).encode()


def edited(data):
    return zipped({name: content.replace(b"Supply", b"Goods") for name, content in entries(data).items()})


@WRITERS
@pytest.mark.parametrize("contract", [faulty, sound])
def test_a_copy_is_replaced_even_after_its_source_has_been_edited(write, contract, tmp_path):
    (copy := tmp_path / "copy.docx").touch()
    for title in ("Supply", "Supply", "Rent"):
        write(contract(title), copy)
    assert b"Rent" in entries(copy.read_bytes())["word/document.xml"]


@WRITERS
@pytest.mark.parametrize("is_our_copy_edited", [False, True])
def test_somebodys_work_is_not_replaced(write, is_our_copy_edited, tmp_path):
    write(faulty(), copy := tmp_path / "copy.docx")
    copy.write_bytes(theirs := edited(copy.read_bytes()) if is_our_copy_edited else sound("Rent"))
    with pytest.raises(on.WriteError, match="--force"):
        write(faulty(), copy)
    assert copy.read_bytes() == theirs


def test_overwrite_replaces_any_file_but_an_input(tmp_path):
    (copy := tmp_path / "copy.docx").write_bytes(sound("Rent"))
    with pytest.raises(on.WriteError, match="never changed"):
        write_output(sound(), copy, inputs=[copy], overwrite=True)
    write_output(sound(), copy, overwrite=True)
    assert entries(copy.read_bytes()) == entries(sound())


def test_an_editor_that_keeps_the_comment_of_the_zip_still_breaks_the_seal():
    with zipfile.ZipFile(buffer := io.BytesIO(sealed(sound())), "a") as archive:
        archive.writestr("word/media/signature.png", b"picture")
    assert b"ooxml-numbering copy" in buffer.getvalue() and not is_intact(buffer.getvalue())


@pytest.mark.parametrize("data", [flat(sound()), b"%PDF-1.7\nSupply\n%%EOF"], ids=["flat", "pdf"])
def test_other_formats_are_sealed_by_a_last_comment(data):
    copy = sealed(data)
    assert copy.startswith(data) and is_intact(copy) and sealed(copy) == copy
    assert not any(map(is_intact, (data, copy.replace(b"Supply", b"Goods"), copy + b"1 0 obj\n")))


def test_flat_opc_in_utf_16_stays_readable(tmp_path):
    source = flat(sound()).decode().replace("UTF-8", "UTF-16").encode("utf-16")
    for _ in range(2):
        on.fix(source, tmp_path / "copy.xml")
    assert (tmp_path / "copy.xml").read_bytes() == source


def test_the_seal_of_an_earlier_release_is_known():
    content = flat(sound())
    digests = " ".join(sha256(each).hexdigest()[:16] for each in (content, b"the source", b"lease.xml"))
    assert is_intact(content + f"<!--[ooxml-numbering copy v1 {digests}]-->".encode())
