"""What is done only for speed must not show in the results."""

import gc
import random
import re

import pytest

import ooxml_numbering as on
from ooxml_numbering.read.load import load
from ooxml_numbering.read.word import condense, package, stream
from tests.support.reading import (
    HIDDEN,
    HIDDEN_MARK,
    SECTION_BREAK,
    deleted,
    in_list,
    inserted,
    item,
    plain_values,
    style,
    text_box,
    tracked_mark,
)
from tests.support.word import (
    NORMAL,
    TRACKED,
    abstract,
    bookmark,
    docx,
    field,
    num,
    paragraph,
    parts,
    run,
    table,
    zipped,
)

NUMBERED_STYLE = (
    '<w:style w:type="paragraph" w:styleId="{}"><w:name w:val="Numbered"/>'
    '<w:pPr><w:numPr><w:numId w:val="1"/></w:numPr></w:pPr></w:style>'
)


@pytest.mark.parametrize("style_id", ["Numbered", "Überschrift", "R&amp;D"])
@pytest.mark.parametrize("encoding", ["UTF-8", "UTF-16"])
def test_a_header_numbered_only_through_its_style_is_read(style_id, encoding):
    package = parts(header=paragraph("Draft", style=style_id), styles=NORMAL + NUMBERED_STYLE.format(style_id))
    package["word/header.xml"] = package["word/header.xml"].replace("UTF-8", encoding).encode(encoding)
    assert [(item.part, item.label) for item in on.labels(zipped(package))] == [("header", "1.")]


def test_the_library_never_touches_the_cycle_collector(monkeypatch):
    calls = []
    for name in ("disable", "enable", "collect", "freeze", "set_threshold"):
        monkeypatch.setattr(gc, name, lambda *arguments, name=name: calls.append(name))
    on.check(docx(paragraph("Text")))
    on.labels(docx(item()))
    assert calls == []


RUNS = [
    run("Rent "), run("is", "<w:b/>"), run("hidden", HIDDEN), run("שכר", "<w:rtl/>"), run("a\tb"), run(""),
    run("x", '<w:rStyle w:val="Unseen"/>'), run("\n"), run("]]"), "<w:r><w:t>></w:t></w:r>",
    inserted("new"), deleted("old"),
    '<w:proofErr w:type="spellStart"/>', field("REF a", "1"), bookmark("a", run("b")), text_box(item()),
    '<w:r><w:footnoteReference w:customMarkFollows="1" w:id="2"/><w:t>*</w:t></w:r>', run("Un", '<w:lang w:val="fr"/>'),
    run("y", f"<w:b/><w:rPrChange {TRACKED}><w:rPr>{HIDDEN}</w:rPr></w:rPrChange>"),
    run("left", '<w:rtl w:val="0"/>'), run("\x7f0\x7f"), "<w:r><w:t>&#x7F;0&#127;</w:t></w:r>",
    text_box(item() + paragraph("Boxed") + item()),
    "<w:r><!-- <w:p> --><w:t>a<!-- b --></w:t></w:r>", "<w:r><w:t><![CDATA[<w:p><w:r w:a='1'>]]></w:t></w:r>",
]  # fmt: skip
PROPERTIES = [
    "", in_list(), in_list(2), '<w:ind w:left="720"/><w:jc w:val="center"/>', HIDDEN_MARK, SECTION_BREAK,
    '<w:pStyle w:val="a>b"/>', in_list() + tracked_mark("del"), in_list(2) + '<w:rPr><w:lang w:val="de"/></w:rPr>',
    f"<w:pPrChange {TRACKED}><w:pPr>{in_list()}</w:pPr></w:pPrChange>",
]  # fmt: skip
CELLS = ["", "<w:tcPr><w:tcW/></w:tcPr>", "<w:tcPr><w:vMerge/></w:tcPr>", f"<w:tcPr><w:cellDel {TRACKED}/></w:tcPr>"]


@pytest.mark.parametrize("seed", range(120))
def test_condensing_a_part_changes_nothing_that_is_read(monkeypatch, seed):
    chance = random.Random(seed)
    runs = chance.sample(RUNS, 5)

    def block():
        content = "".join(chance.choices(runs, k=chance.choice((0, 1, 4))))
        written = paragraph(content, properties=chance.choice(PROPERTIES))
        return table([chance.choice(CELLS) + written]) if chance.random() < 0.2 else written

    styles = NORMAL + style("Unseen", run_properties=HIDDEN, kind="character") * (seed % 2)
    numbering = abstract() + abstract(2, [("ordinalText" if seed % 3 else "decimal", "%1")]) + num() + num(2, 2)
    body = "".join(block() for _ in range(30))
    if seed % 4 == 0:
        body = re.sub(r">(?=<(?!/w:t>|!))", ">\n  ", body)
    source = docx(body, styles=styles, numbering=numbering)
    monkeypatch.setattr(stream, "WHOLE_BELOW", 2**30 if seed % 5 else 0)
    monkeypatch.setattr(package, "CHUNK_BYTES", 3000)
    for view in ("accepted", "rejected"):
        monkeypatch.setattr(condense, "SMALLEST", 2**30)
        plain = plain_values(load(source, view=view))
        monkeypatch.setattr(condense, "SMALLEST", 0)
        assert plain_values(load(source, view=view)) == plain


def test_a_numbered_table_style_survives_condensing(monkeypatch):
    monkeypatch.setattr(condense, "SMALLEST", 0)
    styles = NORMAL + style("Grid", in_list(), kind="table") + style("Plain", based_on="Grid", kind="table")
    styled = table([paragraph("Rent")]).replace("<w:tblPr/>", '<w:tblPr><w:tblStyle w:val="Plain"/></w:tblPr>')
    assert [each.label for each in on.labels(docx(styled, styles=styles))] == ["1."]
