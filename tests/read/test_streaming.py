"""A large part is parsed a piece at a time. That must never show in the result."""

import io

import pytest
from lxml import etree

import ooxml_numbering as on
from ooxml_numbering.read.load import load
from ooxml_numbering.read.word import package, stream, xml
from tests.support.reading import deleted, in_list, inserted, item, plain_values, style, text_box, tracked_mark
from tests.support.word import NORMAL, TRACKED, bookmark, docx, field, paragraph, run, table

STYLES = NORMAL + style("Counted", in_list(1, 2), kind="table")
MIXED = "".join(
    [
        item(0, content=bookmark("one", run("Rent"))),
        item(1, content=run("See ") + field("REF one \\r", "1") + inserted(" now") + deleted(" then")),
        item(1, content="Joined ", properties=tracked_mark("del")),
        bookmark("two", item(2, content=field("LISTNUM") + run("שלום", "<w:rtl/>")), 2),
        paragraph(run("Around") + text_box(item(), table([item()])) + run(" a box"), left=300),
        table([table([paragraph("Inner")]) + paragraph("Outer")], [paragraph("Next")]).replace(
            "<w:tblPr/>", '<w:tblPr><w:tblStyle w:val="Counted"/></w:tblPr>', 1
        ),
        table([item(), item()], [item()]).replace("<w:tr>", f"<w:tr><w:trPr><w:del {TRACKED}/></w:trPr>", 1),
        table([item()], ["<w:tcPr><w:vMerge/></w:tcPr>" + item(content="")]),
        f"<w:sdt><w:sdtPr/><w:sdtContent>{item(1)}{item(1, content='')}</w:sdtContent></w:sdt>",
        f"<mc:AlternateContent><mc:Choice>{item()}</mc:Choice><mc:Fallback>{item()}</mc:Fallback></mc:AlternateContent>",
        paragraph(f'<w:hyperlink w:anchor="one">{run("Link")}</w:hyperlink>', properties="<w:sectPr/>"),
    ]
)
LAYOUTS = {
    "body": lambda blocks: blocks,
    "one table": lambda blocks: table(*([block + paragraph()] for block in blocks)),
    "one cell": lambda blocks: table(["".join(blocks)]),
    "one control": lambda blocks: f"<w:sdt><w:sdtContent>{''.join(blocks)}</w:sdtContent></w:sdt>",
}


MAIN = "word/document.xml"


@pytest.fixture(autouse=True)
def stream_small_parts(monkeypatch):
    monkeypatch.setattr(stream, "WHOLE_BELOW", 2**16)


@pytest.mark.parametrize("view", ["accepted", "rejected"])
@pytest.mark.parametrize("chunk_bytes", [7, 300, 5000])
@pytest.mark.parametrize("long_batch", [0, stream.LONG_BATCH])
@pytest.mark.parametrize("layout", LAYOUTS)
def test_streamed_and_whole_parsing_agree(monkeypatch, layout, long_batch, chunk_bytes, view):
    notes = "".join(f'<w:footnote w:id="{number}">{MIXED}</w:footnote>' for number in (2, 3))
    source = docx(*LAYOUTS[layout]([MIXED] * 2), styles=STYLES, footnotes=notes)
    monkeypatch.setattr(stream, "WHOLE_BELOW", 2**30)
    whole = plain_values(load(source, view=view))
    monkeypatch.setattr(stream, "WHOLE_BELOW", 0)
    monkeypatch.setattr(stream, "LONG_BATCH", long_batch)
    monkeypatch.setattr(package, "CHUNK_BYTES", chunk_bytes)
    assert plain_values(load(source, view=view)) == whole


@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_long_document_is_never_held_whole(layout):
    source = docx(*LAYOUTS[layout]([item()] * 5000))
    tag = xml.TRANSITIONAL + "p"
    chunks = package.open_package(io.BytesIO(source)).chunks(MAIN)
    held = [len(root.findall(f".//{tag}")) for root, _ in stream.batches(chunks, MAIN)]
    assert max(held) < 1000
    assert [each.label for each in on.labels(source)] == [f"{value}." for value in range(1, 5001)]


@pytest.mark.parametrize("after", [0, 10_000])
def test_a_paragraph_of_many_runs_is_read_in_full_and_then_emptied(after):
    """Removing it in one piece would take quadratic time."""
    source = docx(item(content=run("word ") * 10_000), item() * after)
    first = on.labels(source)[0]
    assert (first.label, first.text.count("word")) == ("1.", 10_000)
    batches = stream.batches(package.open_package(io.BytesIO(source)).chunks(MAIN), MAIN)
    elements = [element for root, _ in batches for element in root.iter(xml.TRANSITIONAL + "p")]
    assert len(elements[0]) == 0


def test_an_index_is_the_position_among_all_paragraph_elements():
    source = docx(MIXED * 30, paragraph("Last"), styles=STYLES)
    opened = package.open_package(io.BytesIO(source))
    elements = list(etree.fromstring(opened.read("word/document.xml")).iter(xml.TRANSITIONAL + "p"))
    assert load(source).main.paragraphs[-1].index == len(elements) - 1


@pytest.mark.parametrize("damage", ["<w:p>", "&nbsp;", "Smith & Sons", "\x00", "<x:p/>"])
@pytest.mark.parametrize("after", [0, 2000])
def test_damage_deep_in_a_streamed_part_is_refused_and_not_taken_for_the_end(damage, after):
    with pytest.raises(on.UnreadableDocument, match=r"XML of word/document\.xml is damaged"):
        on.labels(docx(item() * 2000, f"<w:p><w:r><w:t>{damage}</w:t></w:r></w:p>", item() * after))


def test_an_undefined_entity_is_named_in_a_streamed_part():
    with pytest.raises(on.UnreadableDocument, match="nbsp"):
        on.labels(docx(item() * 2000, "<w:p><w:r><w:t>&nbsp;</w:t></w:r></w:p>", item() * 2000))


def test_a_long_stretch_without_paragraphs_is_searched_seldom(monkeypatch):
    searches, search = [], stream._last_paragraph
    monkeypatch.setattr(stream, "_last_paragraph", lambda *arguments: searches.append(1) or search(*arguments))
    monkeypatch.setattr(package, "CHUNK_BYTES", 1000)
    assert len(on.labels(docx(item(), '<w:bookmarkEnd w:id="1"/>' * 10_000, item()))) == 2
    assert len(searches) < 30
