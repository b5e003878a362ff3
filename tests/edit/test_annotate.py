import io

import docx as python_docx
import pytest
from lxml import etree

import ooxml_numbering as on
from ooxml_numbering.model.stamp import read_stamp
from tests.support.copies import anchored, annotated, audit, comments, entries, find, tree, value
from tests.support.word import BASE, NAMESPACES, NORMAL, TRACKED, bookmark, docx, field, paragraph, run, table, zipped

CLAUSES = [paragraph("Supply", level=0), paragraph(bookmark("_Ref1", run("Payment")), level=0)]
PHANTOM = docx(paragraph("Supply", level=0), paragraph(level=0), paragraph("Payment", level=0))
STALE = field(r"REF _Ref1 \r \h", "7")
W14, W15 = (f"{{{NAMESPACES[prefix]}}}" for prefix in ("w14", "w15"))
THEIRS = f'<w:comment w:id="1" w:author="Counsel"><w:p w14:paraId="0A0A0A0A">{run("Too wide?")}</w:p></w:comment>'
THEIR_RANGE = (
    f'<w:commentRangeStart w:id="1"/>{run("Supply")}<w:commentRangeEnd w:id="1"/>'
    '<w:r><w:commentReference w:id="1"/></w:r>'
)


def only_anchor(data):
    (anchor,) = anchored(data).values()
    return anchor


def text_box(content):
    box = f"<v:textbox><w:txbxContent>{content}</w:txbxContent></v:textbox>"
    return f"<w:r><w:pict><v:shape>{box}</v:shape></w:pict></w:r>"


def saved_by_word(data, *, reply=False, done=False):
    """The copy with the three parts in which Word keeps more about its one comment, and perhaps a reply."""
    parts = entries(data)
    root = etree.fromstring(parts["word/comments.xml"])
    find(root, "p")[-1].set(W14 + "paraId", "1111AAAA")
    extended = f'<w15:commentEx w15:paraId="1111AAAA" w15:done="{int(done)}"/>'
    if reply:
        answer = THEIRS.replace('w:id="1"', f'xmlns:w="{NAMESPACES["w"]}" xmlns:w14="{NAMESPACES["w14"]}" w:id="77"')
        root.append(etree.fromstring(answer))
        extended += '<w15:commentEx w15:paraId="0A0A0A0A" w15:paraIdParent="1111AAAA" w15:done="0"/>'
        mark = b'<w:r><w:commentReference w:id="77"/></w:r><w:commentRangeEnd'
        parts["word/document.xml"] = parts["word/document.xml"].replace(b"<w:commentRangeEnd", mark)
    parts["word/comments.xml"] = etree.tostring(root)
    office = "http://schemas.microsoft.com/office"
    extras = {
        "commentsExtended": f'<w15:commentsEx xmlns:w15="{NAMESPACES["w15"]}">{extended}</w15:commentsEx>',
        "commentsIds": f'<c:commentsIds xmlns:c="{office}/word/2016/wordml/cid">'
        '<c:commentId c:paraId="1111AAAA" c:durableId="2222BBBB"/></c:commentsIds>',
        "commentsExtensible": f'<c:commentsExtensible xmlns:c="{office}/word/2018/wordml/cex">'
        '<c:commentExtensible c:durableId="2222BBBB"/></c:commentsExtensible>',
    }
    links = "".join(f'<Relationship Id="{kind}" Type="{office}/x/{kind}" Target="{kind}.xml"/>' for kind in extras)
    name = "word/_rels/document.xml.rels"
    parts[name] = parts[name].replace(b"</Relationships>", links.encode() + b"</Relationships>")
    return zipped(parts | {f"word/{kind}.xml": content for kind, content in extras.items()})


def test_a_comment_says_what_is_wrong_why_and_how_to_mend_it():
    (finding,) = on.check(PHANTOM).findings
    (lines,) = comments(annotated(PHANTOM)).values()
    assert lines[:3] == [f"Error: {finding.message}", f"Why: {finding.cause}", f"To mend: {finding.advice}"]


def test_the_report_is_that_of_check():
    assert on.annotate(PHANTOM, io.BytesIO()) == on.check(PHANTOM)


def test_python_docx_reads_the_comment_and_its_author():
    (comment,) = python_docx.Document(io.BytesIO(annotated(PHANTOM, author="Review <Desk> & Co"))).comments
    assert comment.author == "Review <Desk> & Co"
    assert comment.timestamp is not None


def test_a_blank_author_is_refused():
    with pytest.raises(ValueError, match="blank"):
        on.annotate(PHANTOM, io.BytesIO(), author=" ")


def test_a_sound_document_is_copied_as_it_is():
    assert annotated(docx(*CLAUSES)) == docx(*CLAUSES)


def test_ignored_types_get_no_comment():
    assert annotated(PHANTOM, settings=on.Settings(ignore=["phantom"])) == PHANTOM


def test_an_empty_phantom_holds_its_own_comment():
    assert only_anchor(annotated(PHANTOM)) == (1, "")


def test_a_phantom_in_a_cell_holds_its_own_comment():
    cell = paragraph("Supply", level=0) + paragraph(level=0) + paragraph("Payment", level=0)
    assert only_anchor(annotated(docx(table([cell]), paragraph()))) == (1, "")


def test_a_span_is_marked_on_its_own_words_across_runs():
    words = run("Subject to clause ") + run("9", "<w:b/>") + run(".4 above, pay.")
    data = docx(*CLAUSES, paragraph("See clause 1 above and this clause 3.", level=0), paragraph(words, level=0))
    (finding,) = on.check(data).findings
    assert only_anchor(annotated(data)) == (3, "Subject to clause 9.4 above, pay."[slice(*finding.span)])


@pytest.mark.parametrize("stale", [STALE, f'<w:fldSimple w:instr="REF _Ref1 \\r">{run("7")}</w:fldSimple>'])
def test_a_field_is_marked_from_outside_so_that_updating_it_keeps_the_comment(stale):
    copy = annotated(docx(*CLAUSES, paragraph(run("See clause ") + stale + run(" too."))))
    assert only_anchor(copy) == (2, "7")
    holder = find(tree(copy), "p")[2]
    start, end = (holder.index(find(holder, name)[0]) for name in ("commentRangeStart", "commentRangeEnd"))
    outside = holder[:start] + holder[end:]
    assert not [item for child in outside for item in child.iter("{*}fldChar", "{*}fldSimple")]


def test_a_field_with_no_result_is_marked_too():
    assert only_anchor(annotated(docx(*CLAUSES, paragraph(run("See ") + field(r"REF _Gone \r") + run(" too."))))) == (
        2,
        "",
    )


def test_splitting_a_tracked_run_repeats_no_id_and_leaves_the_comment_outside_the_insertion():
    changed = f"<w:b/><w:rPrChange {TRACKED.replace('900', '901')}><w:rPr/></w:rPrChange>"
    data = docx(
        paragraph("1. Supply"),
        paragraph(f"<w:ins {TRACKED}>{run('1. Payment', changed)}</w:ins>"),
        paragraph("3. Term"),
    )
    copy = annotated(data)
    assert only_anchor(copy) == (1, "1.")
    assert find(tree(copy), "commentReference")[0].getparent().getparent().tag.endswith("}p")
    assert not audit(copy) - audit(data)


def test_a_finding_in_a_footnote_is_anchored_at_its_mark():
    marked = run("Term") + '<w:r><w:footnoteReference w:id="5"/></w:r>' + run(" and notice")
    note = f'<w:footnote w:id="5">{paragraph(run("See clause ") + STALE)}</w:footnote>'
    data = docx(*CLAUSES, paragraph(marked, level=0), footnotes=note)
    copy = annotated(data)
    assert only_anchor(copy) == (2, "[mark]")
    assert "In this footnote: “See clause 7”" in next(iter(comments(copy).values()))
    assert entries(copy)["word/footnotes.xml"] == entries(data)["word/footnotes.xml"]


def test_a_finding_in_a_header_is_anchored_where_its_section_starts():
    cover = paragraph("Cover", properties="<w:sectPr/>")
    copy = annotated(docx(cover, *CLAUSES, header=paragraph(run("Clause ") + STALE)))
    assert only_anchor(copy) == (1, "Supply")


def test_a_finding_in_a_text_box_is_anchored_at_the_paragraph_that_holds_it():
    copy = annotated(docx(*CLAUSES, paragraph(run("Figure") + text_box(paragraph(run("See ") + STALE)))))
    assert only_anchor(copy)[0] == 2


def test_other_comments_and_tracked_changes_survive():
    struck = f"<w:del {TRACKED}><w:r><w:delText>Gone</w:delText></w:r></w:del>"
    data = docx(
        paragraph(THEIR_RANGE, level=0), paragraph(struck, level=0), paragraph("Payment", level=0), comments=THEIRS
    )
    copy = annotated(data)
    assert comments(copy)["1"] == ["Too wide?"]
    assert anchored(copy)["1"] == (0, "Supply")
    assert len(comments(copy)) == 2
    assert [value(deletion, "author") for deletion in find(tree(copy), "del")] == ["Counsel"]


def test_a_second_run_replaces_our_comments_whoever_their_author_was():
    again = annotated(annotated(PHANTOM, author="First"), author="Second")
    assert [value(comment, "author") for comment in find(tree(again, "comments"), "comment")] == ["Second"]
    assert len(find(tree(again), "commentRangeStart")) == 1


def test_the_comment_on_a_mended_fault_is_removed_from_every_part():
    copy = annotated(saved_by_word(annotated(PHANTOM)), settings=on.Settings(ignore=["phantom"]))
    for name in ("comments", "commentsExtended", "commentsIds", "commentsExtensible"):
        assert len(tree(copy, name)) == 0
    assert etree.tostring(tree(copy), method="c14n") == etree.tostring(tree(PHANTOM), method="c14n")


@pytest.mark.parametrize("answer", [{"reply": True}, {"done": True}])
def test_an_answered_or_resolved_comment_stays_and_is_not_repeated(answer):
    answered = saved_by_word(annotated(PHANTOM), **answer)
    assert annotated(answered) == answered
    assert annotated(answered, settings=on.Settings(ignore=["phantom"])) == answered


def test_a_comment_that_somebody_typed_in_stays():
    parts = entries(annotated(PHANTOM))
    parts["word/comments.xml"] = parts["word/comments.xml"].replace(b"Why:", b"Keep this number. Why:")
    assert annotated(zipped(parts)) == zipped(parts)


def test_the_stamp_of_version_1_is_a_stored_format():
    # 0x5fe6 is the low half of the CRC-32 of "Error:2hasnotext."
    assert read_stamp("Error: 2 has no text.[ooxml-numbering v1 phantom 5fe6]") == (("phantom", "5fe6"), True)
    assert read_stamp("Error: 2 has no text.[ooxml-numbering v2 phantom 5fe6]") is None


def test_the_comment_styles_are_found_by_name_and_never_added():
    style = '<w:style w:type="paragraph" w:styleId="Kommentartext"><w:name w:val="annotation text"/></w:style>'
    body = paragraph("Supply", level=0), paragraph(level=0), paragraph("Payment", level=0)
    root = tree(annotated(docx(*body, styles=NORMAL + style)), "comments")
    assert {value(item, "val") for item in find(root, "pStyle") + find(root, "rStyle")} == {"Kommentartext"}


def test_a_link_to_a_missing_comments_part_is_replaced():
    parts = entries(PHANTOM)
    link = f'<Relationship Id="c" Type="{BASE}/officeDocument/2006/relationships/comments" Target="gone.xml"/>'
    name = "word/_rels/document.xml.rels"
    parts[name] = parts[name].replace(b"</Relationships>", link.encode() + b"</Relationships>")
    assert entries(annotated(zipped(parts)))[name].count(b"relationships/comments") == 1


def test_a_document_with_no_relationships_of_its_own_gets_them():
    parts = entries(docx(paragraph("1. Supply"), paragraph("2. Price"), paragraph("2. Payment"), paragraph("3. Term")))
    del parts["word/_rels/document.xml.rels"]
    assert len(python_docx.Document(io.BytesIO(annotated(zipped(parts)))).comments) == 1


def test_the_comment_on_a_break_does_not_list_the_neighbour_that_its_message_names():
    data = docx(*map(paragraph, ["1.\tSupply", "2.\tPayment", "2.\tLiability", "3.\tNotices", "4.\tLaw"]))
    (finding,) = on.check(data).findings
    assert [each.same_fault for each in finding.related] == [False]
    (lines,) = comments(annotated(data)).values()
    assert not [line for line in lines if line.startswith("See ")]


def test_the_comment_on_a_repeat_within_a_sentence_points_at_the_first():
    words = "2.\tThe Buyer shall (a) pay the price, (b) take the goods, (b) insure them, and (c) keep records."
    copy = annotated(docx(*map(paragraph, ["1.\tSupply", words, "3.\tLaw"])))
    assert "See 2(b): The first (b), in the same paragraph." in next(iter(comments(copy).values()))
