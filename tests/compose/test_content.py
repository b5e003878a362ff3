"""Bookmarks, fields, notes, comments and pictures come through composing."""

import io
import shutil
import subprocess
import zipfile

import docx as python_docx
import pytest
from docxtpl import DocxTemplate

import ooxml_numbering as on
from ooxml_numbering.compose import Composer
from tests.compose.documents import (
    PIXEL,
    RECITALS,
    W,
    composed,
    definition,
    new_errors,
    numbering,
    numbers,
    one_clause,
    parts_of,
    saved,
    style,
    texts,
    tree,
    values,
)
from tests.support.word import NAMESPACES, TRACKED, bookmark, docx, field, paragraph, run, table

W15 = f"{{{NAMESPACES['w15']}}}"


def target(name, text="Fees"):
    return paragraph(bookmark(name, run(text)), level=0)


def citing(name, stored="1"):
    return paragraph(run("See clause ") + field(f"REF {name} \\r \\h", stored))


def bookmark_names(data):
    return [name for name in values(tree(data), "bookmarkStart", "name") if not name.startswith("_onf")]


def with_note(text, content=None, kind="footnote", **options):
    note = f'<w:{kind} w:id="1">{content or paragraph(f"On {text}")}</w:{kind}>'
    rule = f'<w:{kind} w:type="separator" w:id="0"><w:p><w:r><w:separator/></w:r></w:p></w:{kind}>'
    body = paragraph(run(text) + f'<w:r><w:{kind}Reference w:id="1"/></w:r>', level=0)
    return docx(body, **{f"{kind}s": rule + note}, **options)


def with_comment(text):
    document = python_docx.Document()
    document.add_comment(document.add_paragraph(text).runs, text=f"About {text}", author="Counsel")
    return document


def test_clashing_bookmarks_are_renamed_with_their_fields():
    document = docx(target("_Ref100"), citing("_Ref100"))
    data = saved(composed(document, document, docx(target("_REF100"), citing("_ref100"))))
    assert bookmark_names(data) == ["_Ref100", "_Ref100_2", "_REF100_3"]
    assert texts(data)[1::2] == ["See clause 1", "See clause 2", "See clause 3"]
    assert on.check(data).findings == []


@pytest.mark.parametrize(
    ("pieces", "expected"),
    [
        ([" REF Fe", "es \\h"], " REF Fees_2 \\h"),
        ([" PAGEREF ", "Fees", " \\h"], " PAGEREF Fees_2 \\h"),
        (['NOTEREF "Fees"'], 'NOTEREF "Fees_2"'),
        (['HYPERLINK \\l "Fees" \\o "Fees"'], 'HYPERLINK \\l "Fees_2" \\o "Fees"'),
        (['TOC \\t "Fees,1" \\b Fees'], 'TOC \\t "Fees,1" \\b Fees_2'),
        (["SEQ Fees Fees"], "SEQ Fees Fees_2"),
        ([" Fees \\h"], " Fees_2 \\h"),
        (["REF Ref"], "REF Ref_2"),
        (['HYPERLINK "other.docx" \\l "Fees"'], 'HYPERLINK "other.docx" \\l "Fees"'),
        (["SEQ Fees \\* ARABIC"], "SEQ Fees \\* ARABIC"),
        (["MERGEFIELD Fees"], "MERGEFIELD Fees"),
        (["REF FeesDue"], "REF FeesDue"),
    ],
)
def test_only_the_bookmarks_name_changes_in_an_instruction(pieces, expected):
    code = "".join(f'<w:r><w:instrText xml:space="preserve">{piece}</w:instrText></w:r>' for piece in pieces)
    begin, end = (f'<w:r><w:fldChar w:fldCharType="{kind}"/></w:r>' for kind in ("begin", "end"))
    targets = paragraph(bookmark("Fees", run("Fees")) + bookmark("Ref", run("Ref"), 2))
    data = saved(composed(docx(targets), docx(targets, paragraph(begin + code + end))))
    assert "".join(piece.text or "" for piece in tree(data).iter(W + "instrText")) == expected


def test_links_and_simple_fields_follow_a_renamed_bookmark():
    uses = f'<w:hyperlink w:anchor="Fees">{run("x")}</w:hyperlink>'
    uses += f'<w:fldSimple w:instr="REF Fees \\r">{run("1")}</w:fldSimple>'
    composer = composed(docx(target("Fees")), docx(target("Fees"), paragraph(uses)), name="b")
    body = tree(saved(composer))
    assert values(body, "hyperlink", "anchor") + values(body, "fldSimple", "instr") == ["Fees_2", "REF Fees_2 \\r"]
    assert composer.notes == ["In b, the bookmark Fees was already in use, and is now Fees_2."]


def test_a_new_name_fits_the_40_characters_that_word_allows():
    document = docx(target("x" * 40))
    assert bookmark_names(saved(composed(document, document))) == ["x" * 40, "x" * 38 + "_2"]


def test_references_between_fragments_resolve_in_both_directions():
    one, two = docx(target("_Ref1"), citing("_Ref2", "9")), docx(target("_Ref2"), citing("_Ref1", "9"))
    composer = composed(docx(paragraph("The parties agree.", level=0)), one, two)
    assert composer.check().findings == []
    assert texts(saved(composer))[2::2] == ["See clause 3", "See clause 2"]


def test_a_reference_in_a_footnote_is_renamed_and_refreshed():
    marked = paragraph('<w:r><w:footnoteReference w:id="1"/></w:r>')
    fragment = docx(target("_Ref1"), marked, footnotes=f'<w:footnote w:id="1">{citing("_Ref1")}</w:footnote>')
    assert texts(saved(composed(docx(target("_Ref1")), fragment)), "footnotes") == ["See clause 2"]


def test_nested_bookmarks_keep_their_ends():
    def nested(outer, inner):
        return docx(paragraph(bookmark(outer, run("a") + bookmark(inner, run("b"), 2) + run("c"))))

    spans, names = {}, {}
    for element in tree(saved(composed(nested("A", "B"), nested("C", "D")), keep_names=False)).iter():
        if element.tag == W + "bookmarkStart":
            names[element.get(W + "id")] = element.get(W + "name")
        elif element.tag == W + "bookmarkEnd":
            del names[element.get(W + "id")]
        elif element.tag == W + "t":
            spans |= {name: spans.get(name, "") + element.text for name in names.values()}
    assert spans == {"A": "abc", "B": "b", "C": "abc", "D": "b"}


@pytest.mark.parametrize("master", [with_comment, lambda text: docx(paragraph(text))], ids=["with", "without"])
def test_comments_stay_on_their_text(master):
    data = saved(composed(master("Fees"), with_comment("Term"), with_comment("Law")))
    comments = python_docx.Document(io.BytesIO(data)).comments
    for tag in "commentRangeStart", "commentRangeEnd", "commentReference":
        assert [comments.get(int(key)).text for key in values(tree(data), tag, "id")][-2:] == [
            "About Term",
            "About Law",
        ]


def test_replies_stay_in_their_thread():
    comments = "".join(
        f'<w:comment w:id="{n}" w:author="A"><w:p w14:paraId="0000000{n}">{run("Why?")}</w:p></w:comment>'
        for n in (1, 2)
    )
    threads = '<w15:commentEx w15:paraId="00000001" w15:done="1"/>'
    threads += '<w15:commentEx w15:paraId="00000002" w15:paraIdParent="00000001"/>'
    body = paragraph("".join(f'<w:r><w:commentReference w:id="{n}"/></w:r>' for n in (1, 2)))
    fragment = docx(body, comments=comments, commentsExtended=threads)
    data = saved(composed(one_clause(), fragment, fragment))
    ids = [each.get(f"{{{NAMESPACES['w14']}}}paraId") for each in tree(data, "comments").iter(W + "p")]
    found = [(each.get(W15 + "paraId"), each.get(W15 + "paraIdParent")) for each in tree(data, "commentsExtended")]
    assert len(set(ids)) == 4
    assert found == [(ids[0], None), (ids[1], ids[0]), (ids[2], None), (ids[3], ids[2])]


@pytest.mark.parametrize("kind", ["footnote", "endnote"])
def test_notes_are_stored_in_the_order_of_their_marks(kind):
    composer = composed(docx(paragraph("Cover")), with_note("Law", kind=kind))
    composer.insert(0, with_note("Fees", kind=kind))
    data = saved(composer)
    assert texts(data, f"{kind}s") == ["", "On Fees", "On Law"]
    assert values(tree(data), f"{kind}Reference", "id") == values(tree(data, f"{kind}s"), kind, "id")[1:] == ["1", "2"]


def test_each_footnote_keeps_its_own_list():
    lists = numbering(definition(1), definition(2, RECITALS))
    fragment = with_note("Term", paragraph("one", level=0, num=2) * 2, numbering=lists)
    master = with_note("Fees", numbering=numbering(definition(1), definition(2, (("lowerRoman", "%1)"),))))
    assert numbers(composed(master, fragment, fragment), "footnotes") == ["(A)", "(B)"] * 2


def rich_fragment():
    document = with_comment("Term")
    document.add_heading("Prices")
    document.add_paragraph("First", "List Number").add_run().add_picture(io.BytesIO(PIXEL))
    document.comments.get(0).paragraphs[0].add_run().add_picture(io.BytesIO(PIXEL))
    document.add_section()
    document.styles.add_style("Small Print", 1)
    document.add_paragraph("Second", "Small Print")
    return document


def busy_composition():
    master = python_docx.Document()
    master.add_paragraph("Parties", "List Number")
    master.sections[0].footer.paragraphs[0].text = "Confidential"
    master.sections[0]._sectPr.insert(3, master.element.makeelement(W + "pgNumType", {W + "start": "1"}))
    shape = '<w:r><w:pict><v:shapetype id="_x0000_t75"/><v:shape id="_x0000_i1025" type="#_x0000_t75"/></w:pict></w:r>'
    tracked = docx(target("_Ref1"), citing("_Ref1"), paragraph(f"<w:ins {TRACKED}>{run('New')}</w:ins>{shape}"))
    composer = composed(master, *[rich_fragment(), with_note("Fees"), with_note("Law", kind="endnote"), tracked] * 2)
    composer.append(tracked, numbering="restart", name="Anlage Ü.docx")
    return composer


def test_a_picture_in_a_comment_comes_along():
    data = saved(composed(one_clause(), rich_fragment()))
    assert b"media/image1.png" in parts_of(data)["word/_rels/comments.xml.rels"]
    assert [content for name, content in parts_of(data).items() if "media" in name] == [PIXEL]


def test_a_picture_bullet_comes_along():
    bullet = '<w:numPicBullet w:numPicBulletId="0"><w:pict><v:shape><v:imagedata r:id="rId1"/></v:shape></w:pict>'
    lists = numbering(definition(1, (("bullet", "•"),))).replace("<w:pPr>", '<w:lvlPicBulletId w:val="0"/><w:pPr>')
    fragment = python_docx.Document(io.BytesIO(docx(target("a"), numbering=f"{bullet}</w:numPicBullet>{lists}")))
    picture = fragment.part.package.get_or_add_image_part(io.BytesIO(PIXEL))
    fragment.part.numbering_part.relate_to(picture, NAMESPACES["r"] + "/image")
    data = saved(composed(one_clause(), fragment))
    root = tree(data, "numbering")
    assert values(root, "lvlPicBulletId") == values(root[0], "numPicBullet", "numPicBulletId") == ["1"]
    assert b"media/image1.png" in parts_of(data)["word/_rels/numbering.xml.rels"]


def test_the_master_declares_the_namespaces_that_a_fragment_names_by_prefix():
    root = tree(saved(composed(python_docx.Document(), one_clause())))
    ignorable = root.get(f"{{{NAMESPACES['mc']}}}Ignorable").split()
    assert "w15" in ignorable
    assert set(ignorable) <= set(root.nsmap)


def test_composing_adds_no_error_under_openxml_audit(tmp_path):
    assert new_errors(tmp_path, busy_composition(), python_docx.Document(), rich_fragment()) == set()


@pytest.mark.skipif(not shutil.which("soffice"), reason="LibreOffice is not installed")
def test_libreoffice_shows_the_same_numbers_and_keeps_the_names(tmp_path):
    composer = Composer(one_clause())
    composer.append(with_note("Term"))
    composer.append(with_comment("Law"))
    composer.append(docx(paragraph("One", level=0), paragraph(level=0), paragraph("Three", level=0)), name="Ü 1.docx")
    composer.append(one_clause("Prices", 3), numbering="restart")
    composer.save(tmp_path / "in.docx", keep_names=True)
    for kind in "txt:Text", "docx":
        profile = f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}"
        convert = ["soffice", profile, "--headless", "--convert-to", kind, "--outdir", "out", "in.docx"]
        subprocess.run(convert, cwd=tmp_path, check=True, capture_output=True, timeout=180)
    lines = (tmp_path / "out" / "in.txt").read_text(encoding="utf-8-sig").splitlines()
    shown = [line.split()[0] for line in lines if line.strip() not in ("", "Law")]
    assert shown == ["1.", "1.1", "(a)", "1.2", "2.", "3.", "4.", "5.", "1.", "1.1", "(a)", "1.2"]
    resaved = on.check(tmp_path / "out" / "in.docx").findings
    assert [finding.fragment for finding in resaved if finding.type == "phantom"] == ["Ü 1.docx"]


def test_a_note_says_that_comments_come_along():
    (note,) = composed(one_clause(), with_comment("Law"), name="b").check().notes
    assert note.startswith("In b, there are comments")


@pytest.mark.parametrize("index", [0, 1])
def test_two_tables_do_not_become_one(index):
    composer = Composer(only := docx(table([paragraph("Cell")])))
    composer.insert(index, only)
    assert [each.tag.removeprefix(W) for each in tree(saved(composer))[0]] == ["tbl", "p", "tbl", "sectPr"]


def test_styles_of_two_types_do_not_share_a_name():
    character = '<w:style w:type="character" w:styleId="Term"><w:name w:val="Definition"/></w:style>'
    fragment = docx(paragraph("Price", style="Def"), styles=style("Def", "Definition"))
    data = saved(composed(docx(styles=character), fragment))
    assert values(tree(data, "styles"), "name") == ["Definition", "Definition_1"]


@pytest.mark.parametrize("by_name", [True, False])
def test_a_picture_that_a_template_replaces_as_it_saves_is_replaced(by_name):
    (document := python_docx.Document()).add_picture(io.BytesIO(PIXEL))
    document.save(source := io.BytesIO())
    template, logo = DocxTemplate(source), io.BytesIO(PIXEL + b"logo")
    template.replace_pic("image.png", logo) if by_name else template.replace_media(io.BytesIO(PIXEL), logo)
    template.render({})
    with zipfile.ZipFile(io.BytesIO(saved(Composer(template)))) as archive:
        assert [archive.read(name) for name in archive.namelist() if "media/" in name] == [PIXEL + b"logo"]
