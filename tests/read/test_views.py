"""Tracked changes, accepted and rejected."""

import pytest

import ooxml_numbering as on
from ooxml_numbering.model.document import Trait
from tests.support.reading import HIDDEN, deleted, in_list, inserted, item, main_of, text_box, tracked_mark
from tests.support.word import TRACKED, bookmark, docx, paragraph, run, table


def both_views(*blocks):
    source = docx(*blocks)
    return tuple(
        [(each.index, each.label and each.label.text, each.text) for each in main_of(source, view=view).paragraphs]
        for view in ("accepted", "rejected")
    )


def test_each_view_has_its_own_words():
    assert both_views(item(content=run("Pay ") + deleted("10") + inserted("20"))) == (
        [(0, "1.", "Pay 20")],
        [(0, "1.", "Pay 10")],
    )


def test_a_paragraph_that_was_inserted_and_then_deleted_is_in_neither_view():
    mark = f"<w:rPr><w:ins {TRACKED}/><w:del {TRACKED}/></w:rPr>"
    gone = item(content=f"<w:ins {TRACKED}>{deleted('Gone')}</w:ins>", properties=mark)
    assert both_views(gone, item()) == ([(1, "1.", "Text")],) * 2


def test_text_before_a_deleted_mark_joins_the_next_paragraph():
    assert both_views(item(0, content="One ", properties=tracked_mark("del")), item(1, content="two")) == (
        [(1, "1.1", "One two")],
        [(0, "1.", "One "), (1, "1.1", "two")],
    )


def test_bookmarks_and_page_breaks_move_with_joined_text():
    first = paragraph(
        bookmark("start", run("One")) + '<w:r><w:br w:type="page"/></w:r>', properties=tracked_mark("del")
    )
    part = main_of(docx(first, paragraph(bookmark("end", run("two"), 2))))
    assert [(each.paragraph_index, each.start, each.end) for each in part.bookmarks] == [(1, 0, 3), (1, 4, 7)]
    assert part.paragraphs[0].traits == Trait.JOINED | Trait.PAGE_BREAK


def test_a_join_does_not_run_into_a_table_or_out_of_a_cell():
    struck = tracked_mark("del")
    accepted, _ = both_views(
        item(content="a", properties=struck), table([item(content="b", properties=struck), item()])
    )
    assert accepted == [(0, None, "a"), (1, None, "b"), (2, "1.", "Text")]


def test_deleting_only_the_words_leaves_the_number():
    (only,) = main_of(docx(item(content=deleted("Gone")))).paragraphs
    assert (only.label.text, only.text, only.traits) == ("1.", "", Trait.REMOVED_TEXT)


def test_a_deleted_row_takes_its_nested_table_with_it():
    rows = table([table([item()]) + item()], [item()]).replace(
        "<w:tr>", f"<w:tr><w:trPr><w:del {TRACKED}/></w:trPr>", 1
    )
    assert both_views(rows) == ([(2, "1.", "Text")], [(0, "1.", "Text"), (1, "2.", "Text"), (2, "3.", "Text")])


def test_the_paragraphs_of_a_deleted_text_box_still_take_indices():
    accepted, _ = both_views(paragraph(f"<w:del {TRACKED}>{text_box(item())}</w:del>"), item())
    assert accepted == [(0, None, ""), (3, "1.", "Text")]


def test_earlier_paragraph_properties_replace_the_present_ones_whole():
    def changed(old):
        return item(1, properties=f"<w:pPrChange {TRACKED}><w:pPr>{old}</w:pPr></w:pPrChange>")

    assert both_views(changed(in_list(1, 0)), changed("")) == (
        [(0, "1.1", "Text"), (1, "1.2", "Text")],
        [(0, "1.", "Text"), (1, None, "Text")],
    )


def test_hiding_text_is_a_change_that_can_be_rejected():
    def changed(new, old):
        return f"{new}<w:rPrChange {TRACKED}><w:rPr>{old}</w:rPr></w:rPrChange>"

    source = docx(
        item(content=run("now hidden", changed(HIDDEN, "")), properties=f"<w:rPr>{changed(HIDDEN, '')}</w:rPr>"),
        item(content=run("once hidden", changed("", HIDDEN))),
    )
    assert [(each.display, each.text) for each in on.labels(source)] == [(None, ""), ("2.", "once hidden")]
    assert [(each.display, each.text) for each in on.labels(source, view="rejected")] == [
        ("1.", "now hidden"),
        ("2.", ""),
    ]


def test_an_unknown_view_is_refused():
    with pytest.raises(ValueError, match="accepted"):
        on.labels(docx(item()), view="final")
