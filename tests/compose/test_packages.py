"""The formats that the composer reads, the damage that it refuses, and the parts that it carries over."""

import io
import posixpath

import docx as python_docx
import pytest
from docxcompose.properties import CustomProperties
from lxml import etree

import ooxml_numbering as on
from ooxml_numbering.compose import ComposeError, Composer
from tests.compose.documents import (
    FIRST,
    SECOND,
    W,
    clause,
    composed,
    numbers,
    one_clause,
    parts_of,
    saved,
    texts,
    tree,
    values,
)
from tests.support.flat_opc import flat_opc
from tests.support.word import BASE, NAMESPACES, TRACKED, docx, field, paragraph, parts, run, zipped

MAIN, LINKS, TYPES = "word/document.xml", "word/_rels/document.xml.rels", "[Content_Types].xml"
R = NAMESPACES["r"]


def links(*rows):
    written = (
        f'<Relationship Id="{key}" Type="{kind if ":" in kind else f"{R}/{kind}"}" Target="{to}"/>'
        for key, kind, to in rows
    )
    return f'<Relationships xmlns="{BASE}/package/2006/relationships">{"".join(written)}</Relationships>'


def package(body, *rows, source=LINKS, more=None):
    """With further links from the main part, or from the package, and further parts."""
    named = parts(body) | (more or {})
    named[source] = named[source].replace("</Relationships>", links(*rows).split(">", 1)[1])
    return zipped(named)


def edited(name, old, new):
    named = parts(clause())
    assert old in named[name]
    return zipped(named | {name: named[name].replace(old, new)})


def follow(data, part, key):
    """The name of the part that a link leads to."""
    folder, name = posixpath.split(part)
    (link,) = (
        each for each in etree.fromstring(parts_of(data)[f"{folder}/_rels/{name}.rels"]) if each.get("Id") == key
    )
    return posixpath.normpath(posixpath.join(folder, link.get("Target")))


FORMATS = {
    "strict": docx(clause(), strict=True),
    "flat": flat_opc(parts(clause())).encode(),
    "macros": edited(
        TYPES, "openxmlformats-officedocument.wordprocessingml.document.main", "ms-word.document.macroEnabled.main"
    ),
    "no final section": edited(MAIN, "<w:sectPr></w:sectPr>", ""),
    "no content types": zipped({name: each for name, each in parts(clause()).items() if name != TYPES}),
    "a link to nothing": package(clause(), ("rId7", "image", "NULL")),
}


@pytest.mark.parametrize("keep_section", [False, True])
@pytest.mark.parametrize("form", FORMATS)
def test_any_word_format_serves_on_either_side(form, keep_section):
    for pair in (FORMATS[form], one_clause()), (one_clause(), FORMATS[form]):
        data = saved(composed(*pair, keep_section=keep_section))
        assert numbers(data) == FIRST + SECOND
        assert len(python_docx.Document(io.BytesIO(data)).paragraphs) == 8
        assert not any(b"purl.oclc" in content for content in parts_of(data).values())


@pytest.mark.parametrize(
    ("name", "text"),
    [("term.txt", "1. Term\n\n1.1 It lasts.\n"), ("term.md", "## 1. Term\n\n**1.1** It lasts.\n")],
)
def test_text_and_markdown_are_adopted(tmp_path, name, text):
    (tmp_path / name).write_text(text)
    data = saved(composed(one_clause(), tmp_path / name, numbering="adopt"))
    assert (numbers(data)[4:], texts(data)[4:]) == (["2.", "2.1"], ["Term", "It lasts."])
    assert texts(saved(Composer(tmp_path / name))) == ["1. Term", "1.1 It lasts."]


DAMAGED = {
    "no body": edited(MAIN, "w:body", "w:background"),
    "no target": edited(LINKS, 'Target="styles.xml"', ""),
    "no type": edited(LINKS, f'Type="{R}/styles"', ""),
    "broken links": edited(LINKS, "</Relationships>", ""),
    "broken styles": edited("word/styles.xml", "</w:styles>", ""),
    "a DTD": edited(MAIN, "<w:document", "<!DOCTYPE x []><w:document"),
    "a workbook": edited(MAIN, "w:document", "workbook"),
    "cut short": one_clause()[:-40],
}


@pytest.mark.parametrize("damage", DAMAGED)
def test_a_damaged_package_is_refused_by_name(damage):
    with pytest.raises(on.UnreadableDocument, match=r"^The master: "):
        Composer(DAMAGED[damage])
    composer = Composer(one_clause())
    before = saved(composer)
    with pytest.raises(on.UnreadableDocument, match=r"^fees: "):
        composer.append(DAMAGED[damage], name="fees")
    assert saved(composer) == before


def test_a_master_whose_picture_is_missing_does_not_get_a_fragments():
    with pytest.raises(ComposeError, match="The master is damaged"):
        Composer(
            package(paragraph('<w:r><w:drawing><a:blip r:embed="rId1"/></w:drawing></w:r>'), ("rId1", "image", "a.png"))
        )


@pytest.mark.parametrize(
    ("source", "kind", "word"),
    [
        ("_rels/.rels", f"{BASE}/package/2006/relationships/digital-signature/origin", "signature"),
        (LINKS, "http://schemas.microsoft.com/office/2006/relationships/vbaProject", "macros"),
    ],
)
def test_a_signature_and_macros_are_left_out_with_a_note(source, kind, word):
    composer = composed(package(clause(), ("rId9", kind, "/x.bin"), source=source, more={"x.bin": "x"}), one_clause())
    assert "x.bin" not in parts_of(saved(composer))
    assert [word in note for note in composer.check().notes] == [True]


@pytest.mark.parametrize("key", ["rId1", "rId3", "R4f9a", "book"])
def test_a_chart_keeps_its_workbook(key):
    def chart(data):
        more = {
            "word/charts/chart1.xml": f'<chartSpace xmlns:r="{R}"><externalData r:id="{key}"/></chartSpace>',
            "word/charts/_rels/chart1.xml.rels": links(
                (key, "package", "../embeddings/Book%201.xlsx"), ("self", "chart", "chart1.xml")
            ),
            "word/embeddings/Book%201.xlsx": data,
        }
        drawing = '<w:r><w:drawing><a:chart r:id="c"/></w:drawing></w:r>'
        return package(paragraph(drawing), ("c", "chart", "charts/chart1.xml"), more=more)

    data = saved(composed(chart("one"), chart("two"), chart("three")))
    charts = [follow(data, MAIN, each.get(f"{{{R}}}id")) for each in tree(data).iter("{*}chart")]
    assert [parts_of(data)[follow(data, each, key)] for each in charts] == [b"one", b"two", b"three"]


def test_a_diagram_keeps_its_drawing():
    def diagram(drawing):
        kind = "http://schemas.microsoft.com/office/2007/relationships/diagramDrawing"
        more = {"word/data1.xml": '<dataModel><dataModelExt relId="rId2"/></dataModel>', "word/drawing1.xml": drawing}
        body = paragraph('<w:r><w:drawing><a:relIds r:dm="rId1"/></w:drawing></w:r>')
        return package(body, ("rId1", "diagramData", "data1.xml"), ("rId2", kind, "drawing1.xml"), more=more)

    data = saved(composed(diagram("<one/>"), diagram("<two/>")))
    named = parts_of(data)
    models = [
        etree.fromstring(named[follow(data, MAIN, each.get(f"{{{R}}}dm"))]) for each in tree(data).iter("{*}relIds")
    ]
    assert [named[follow(data, MAIN, model[0].get("relId"))] for model in models] == [b"<one/>", b"<two/>"]


CUSTOM_XML = f"{BASE}/officeDocument/2006/customXml"
STORE = "{11111111-1111-1111-1111-111111111111}"


def priced(value, store=STORE):
    binding = f'<w:dataBinding w:xpath="/price" w:storeItemID="{store}"/>'
    control = f"<w:sdt><w:sdtPr>{binding}<w:text/></w:sdtPr><w:sdtContent>{run(value)}</w:sdtContent></w:sdt>"
    more = {
        "customXml/item1.xml": f"<price>{value}</price>",
        "customXml/_rels/item1.xml.rels": links(("rId1", "customXmlProps", "itemProps1.xml")),
        "customXml/itemProps1.xml": f'<d:datastoreItem xmlns:d="{CUSTOM_XML}" d:itemID="{STORE}"/>',
    }
    return package(paragraph(control), ("x", "customXml", "../customXml/item1.xml"), more=more)


def test_each_mapped_control_opens_with_its_own_value():
    data = saved(composed(priced("100"), priced("250"), priced("100"), priced("250")))
    named = parts_of(data)
    stores = {
        etree.fromstring(named[follow(data, name, "rId1")]).values()[0]: etree.fromstring(content).text
        for name, content in named.items()
        if content.endswith(b"</price>")
    }
    assert [stores[key] for key in values(tree(data), "dataBinding", "storeItemID")] == ["100", "250", "100", "250"]
    assert len(stores) == 2


def test_data_that_no_control_shows_stays_behind():
    named = parts_of(priced("100"))
    named[MAIN] = named[MAIN].replace(b'"/price"', b'"/deal/price"')
    named["customXml/item1.xml"] = b'<deal by="secret"><price>100</price><floor>secret</floor></deal>'
    assert b"<deal><price>100</price><floor/></deal>" in parts_of(saved(composed(one_clause(), zipped(named)))).get(
        "customXml/item1.xml"
    )


def test_a_control_mapped_to_the_title_keeps_its_text():
    data = saved(composed(one_clause(), priced("Lease", store="{6C3C8BC8-F283-45AE-878A-BAB7291924A1}")))
    assert (texts(data)[-1], values(tree(data), "dataBinding")) == ("Lease", [])


@pytest.mark.parametrize("remove", [True, False])
def test_a_property_field_becomes_its_text(remove):
    value = f'<lpwstr xmlns="{BASE}/officeDocument/2006/docPropsVTypes">Acme</lpwstr>'
    listed = "".join(f'<property name="{name}" pid="2">{value}</property>' for name in ("Client Name", "Matter"))
    more = {"custom.xml": f'<Properties xmlns="{BASE}/officeDocument/2006/custom-properties">{listed}</Properties>'}
    body = paragraph(field('DOCPROPERTY "Client Name" \\* MERGEFORMAT', "Acme"))
    fragment = package(body, ("p", "custom-properties", "custom.xml"), source="_rels/.rels", more=more)
    data = saved(composed(one_clause(), fragment, remove_property_fields=remove))
    assert (texts(data)[-1], len(values(tree(data), "instrText"))) == ("Acme", not remove)
    assert CustomProperties(python_docx.Document(io.BytesIO(data))).items() == [("Client Name", "Acme")] * (not remove)


def test_each_move_has_a_name_of_its_own():
    ends = (
        f'<w:{end}RangeStart w:name="move1" {TRACKED}/><w:{end} {TRACKED}>{run("Moved.")}</w:{end}>'
        f'<w:{end}RangeEnd w:id="900"/>'
        for end in ("moveFrom", "moveTo")
    )
    moved = docx(*map(paragraph, ends))
    body = tree(saved(composed(moved, moved, moved)))
    assert len(set(names := values(body, "moveFromRangeStart", "name"))) == 3
    assert names == [each.get(W + "name") for each in body.iter(W + "moveToRangeStart")]
