"""Files that are refused with their cause, and odd ones that are read."""

import io
import zipfile

import pytest

import ooxml_numbering as on
from ooxml_numbering.read.word import condense, limits, stream
from tests.support.flat_opc import flat_opc
from tests.support.reading import abstract_of, in_list, item, labels_of, list_level, main_of, style, texts_of
from tests.support.word import NORMAL, abstract, docx, field, num, paragraph, parts, run, zipped

MAIN = "word/document.xml"
OLE = bytes.fromhex("d0cf11e0a1b11ae1") + bytes(504)
SOUND = docx(item())
STREAMED = item() * 2000


def with_part(name, content, *blocks):
    return zipped({key: value for key, value in (parts(*blocks) | {name: content}).items() if value is not None})


def stored(method):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", method) as archive:
        for name, content in parts(item()).items():
            archive.writestr(name, content)
    return buffer.getvalue()


def flagged_as_encrypted():
    data = bytearray(SOUND)
    start = 0
    while (start := data.find(b"PK\x01\x02", start + 1)) > 0:
        data[start + 8] |= 1
    return bytes(data)


def assert_refused(source, cause):
    for read in (on.labels, on.check):
        with pytest.raises(on.UnreadableDocument, match=cause):
            read(source)


REFUSED = {
    "empty": b"",
    "protected by a password; remove": OLE + "EncryptedPackage".encode("utf-16-le"),
    "protected by a password; unpack": flagged_as_encrypted(),
    "Word 97-2003 .doc file": OLE + "WordDocument".encode("utf-16-le"),
    "Excel 97-2003": OLE + "Workbook".encode("utf-16-le"),
    "old binary Office file": OLE,
    "RTF": b"{\\rtf1\\ansi Lease}",
    "PDF": b"%PDF-1.7\n",
    "HTML": b"<!DOCTYPE html><html></html>",
    "Git LFS": b"version https://git-lfs.github.com/spec/v1\n",
    "lock file": b"\x07Counsel".ljust(162, b"\0"),
    "Word 2003 XML": b'<wordDocument xmlns="http://schemas.microsoft.com/office/word/2003/wordml"/>',
    "not a Word document. Save it": b"1. Rent",
    "Excel workbook": with_part(MAIN, "<workbook/>"),
    "PowerPoint": with_part(MAIN, "<presentation/>"),
    "OpenDocument": zipped({"mimetype": "", "content.xml": ""}),
    "zip archive": zipped({"lease.docx": SOUND}),
    "main part cannot be found": with_part(MAIN, None),
    "damaged or incomplete": SOUND[:-100],
    "damaged.*CRC": stored(zipfile.ZIP_STORED).replace(b">Text<", b">Next<"),
    "method that Word cannot read": stored(zipfile.ZIP_BZIP2),
    "XML of word/document.xml is damaged": with_part(MAIN, "<depth></huge>"),
    "XML of word/numbering.xml is damaged": with_part("word/numbering.xml", ""),
}


@pytest.mark.parametrize("cause", REFUSED)
def test_a_refusal_names_its_cause(cause):
    assert_refused(REFUSED[cause], cause)


def test_a_path_that_cannot_be_read_is_refused(tmp_path):
    assert_refused(tmp_path / "absent.docx", "no such file")
    assert_refused(tmp_path, "folder")
    assert_refused("nul\0.docx", "cannot be opened")


def test_labels_says_that_a_text_file_is_the_wrong_kind(tmp_path):
    (tmp_path / "terms.txt").write_text("1. Rent")
    with pytest.raises(on.UnreadableDocument, match="This is a text file"):
        on.labels(tmp_path / "terms.txt")


@pytest.mark.parametrize("padding", ["", STREAMED], ids=["whole", "streamed"])
@pytest.mark.parametrize("declaration", ['[<!ENTITY name "Rent">]', '[<!ENTITY name SYSTEM "{}">]', 'SYSTEM "{}"'])
def test_a_dtd_is_refused(tmp_path, declaration, padding):
    (tmp_path / "outside").write_text('<!ENTITY name "Rent">')
    doctype = f"<!DOCTYPE document {declaration.format((tmp_path / 'outside').as_uri())}>"
    named = parts(padding, "<w:p><w:r><w:t>&name;</w:t></w:r></w:p>")
    assert_refused(with_part(MAIN, named[MAIN].replace("?>", "?>" + doctype, 1)), "DTD")
    assert_refused((doctype + flat_opc(named)).encode(), "DTD")


@pytest.mark.parametrize("padding", ["", STREAMED], ids=["whole", "streamed"])
@pytest.mark.parametrize("depth", [limits.NESTING, 5000])
def test_deep_nesting_is_refused(padding, depth):
    named = parts(padding, "<w:sdt>" * depth + item() + "</w:sdt>" * depth)
    assert_refused(zipped(named), "limit.*nested")
    assert_refused(flat_opc(named).encode(), "limit.*nested")


def test_a_single_text_of_over_ten_megabytes_is_refused():
    assert_refused(docx(paragraph("a" * 11_000_000)), "limit.*single text")


@pytest.mark.parametrize(
    ("limit", "value", "source", "cause"),
    [
        ("UNPACKED_BYTES", 100_000, docx(STREAMED), "its text unpacks"),
        ("WHOLE_PART_BYTES", 100_000, docx(item(), styles=NORMAL * 2000), "styles.xml unpacks"),
        ("WHOLE_PART_BYTES", 100_000, docx(paragraph(run("a") * 5000)), "one paragraph"),
        ("WHOLE_PART_BYTES", 10_000, flat_opc(parts(STREAMED)).encode(), "one XML file"),
        ("PARAGRAPHS", 10, docx(item() * 11), "more than 10 paragraphs"),
        ("PARAGRAPHS", 10, docx(item() * 6, header=item() * 5), "more than 10 paragraphs"),
    ],
    ids=["package", "part", "paragraph", "flat", "count", "count over parts"],
)
def test_a_file_over_a_limit_is_refused(monkeypatch, limit, value, source, cause):
    monkeypatch.setattr(limits, limit, value)
    monkeypatch.setattr(stream, "WHOLE_BELOW", 2**16)
    monkeypatch.setattr(condense, "SMALLEST", 2**30)
    assert_refused(source, f"safety limit.*{cause}")


def test_a_file_at_the_limit_on_paragraphs_is_read(monkeypatch):
    monkeypatch.setattr(limits, "PARAGRAPHS", 10)
    assert len(on.labels(docx(item() * 5, header=item() * 5))) == 10


def test_two_hundred_thousand_paragraphs_are_within_the_limits():
    (last,) = on.labels(docx("<w:p/>" * 199_999, item()))
    assert last.paragraph_index == 199_999


@pytest.mark.parametrize(
    ("opening", "closing"),
    [('<w:fldSimple w:instr="X">', "</w:fldSimple>"), ('<w:hyperlink w:anchor="x">', "</w:hyperlink>")],
)
def test_links_and_simple_fields_may_nest_up_to_their_limit(opening, closing):
    def nested(depth):
        return docx(paragraph(opening * depth + run("Deep") + closing * depth) * 2)

    assert texts_of(nested(limits.INLINE_NESTING)) == ["Deep", "Deep"]
    with pytest.raises(on.UnreadableDocument, match=r"limit.*nested"):
        on.check(nested(limits.INLINE_NESTING + 1))


def test_the_last_of_many_repeated_properties_wins():
    indents = "".join(f'<w:ind w:left="{left}"/>' for left in range(500))
    assert main_of(docx(paragraph("Text", properties=indents))).paragraphs[0].format.left == 499


def test_fields_nested_past_their_limit_are_read():
    content = run("Deep")
    for _ in range(limits.FIELD_NESTING + 50):
        content = field("QUOTE", content)
    assert texts_of(docx(paragraph(content), paragraph("After"))) == ["Deep", "After"]


def test_styles_based_on_each_other_are_read():
    styles = NORMAL + style("A", in_list(), based_on="B") + style("B", based_on="A")
    assert labels_of(docx(paragraph("Text", style="A"), paragraph("Text", style="Absent"), styles=styles)) == "1."


def test_lists_linked_to_each_other_give_no_labels():
    links = "".join(abstract_of(f'<w:numStyleLink w:val="S{3 - own}"/>', number=own) for own in (1, 2))
    styles = NORMAL + "".join(style(f"S{own}", in_list(own), kind="numbering") for own in (1, 2))
    assert labels_of(docx(item(), numbering=links + num(1, 1) + num(2, 2), styles=styles)) == ""


def test_dangling_ids_and_absurd_levels_give_no_label_and_use_no_number():
    odd = (item(0, 9), item(0, 2), item(0, "x"), item(0, -1), item(9), item(-1), item(0, 10**30))
    assert labels_of(docx(item(), *odd, item(), numbering=abstract() + num() + num(2, 7))) == "1. 2."


@pytest.mark.parametrize("number_format", ["upperRoman", "lowerLetter", "cardinalText", "dollarText", "hebrew1"])
@pytest.mark.parametrize("start", [2**31, 10**30, "x"])
def test_an_absurd_start_gives_a_label_of_bounded_length(number_format, start):
    numbering = abstract_of(list_level(0, "%1" * 5000, number_format=number_format, start=start)) + num()
    assert len(on.labels(docx(item(), numbering=numbering))[0].label) < 5000


def test_a_package_needs_only_its_main_part():
    named = parts(item())
    report = on.check(zipped({name: named[name] for name in ("_rels/.rels", MAIN)}))
    assert (report.status, report.findings, report.notes) == ("checked", [], [])


def test_a_part_that_is_linked_but_missing_is_noted():
    (note,) = on.check(with_part("word/numbering.xml", None, item())).notes
    assert "numbering part" in note
