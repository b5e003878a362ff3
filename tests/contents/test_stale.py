import pytest

import ooxml_numbering as on
from ooxml_numbering.analysis import Analysis
from ooxml_numbering.contents.stale import stale_numbers
from ooxml_numbering.read.load import load
from ooxml_numbering.rules.contents.stale import tables_of
from tests.contents.tables import STYLES, Line, document
from tests.support.word import bookmark, docx, field, paragraph, run

TERM = Line(1, "1", "Term", automatic=0)
FEES = Line(1, "2", "Fees", automatic=0)
ADDED = Line(1, "", "Payment", automatic=0, listed=False)


def stale(data):
    return on.check(data, settings=on.Settings(select=["stale-toc"])).findings


def written(entries, *body, switches="\\o"):
    """A table whose entries are given as XML."""
    opening, _, closing = field(f"TOC {switches}", "|").partition(run("|"))
    lines = [paragraph(("" if number else opening) + entry, style="T1") for number, entry in enumerate(entries)]
    return docx(paragraph("Contents"), *lines, paragraph(closing), *body, styles=STYLES)


def linked(text, name="_Toc1"):
    return run(text + "\t") + field(f"PAGEREF {name} \\h", "1")


def heading(text, name="_Toc1", **options):
    return paragraph(bookmark(name, run(text), int(name[4:])), style="H1", **options)


def test_a_current_table_gives_no_finding_at_all():
    assert on.check(document(TERM, Line(2, "1.1", "Start", automatic=1), FEES)).findings == []


def test_an_added_clause_gives_one_finding_at_the_first_wrong_entry_with_the_rest_related():
    [finding] = on.check(document(TERM, ADDED, FEES, Line(1, "3", "Notices", automatic=0))).findings
    assert (finding.type, finding.severity, finding.paragraph_index) == ("stale-toc", "warning", 2)
    assert (finding.location, finding.label, finding.expected, finding.span) == ("2", "2", "3", (0, 1))
    assert [(related.paragraph_index, related.message) for related in finding.related] == [
        (7, "It does not list “2 Payment”."),
        (3, "It lists “3 Notices”, but that heading is now “4 Notices”."),
    ]


def test_the_stale_numbers_are_given_with_their_spans_for_repair():
    data = document(TERM, ADDED, FEES, Line(1, "Schedule 1", "Rates", heading="Schedule 2 Rates"))
    analysis = Analysis(load(data), on.Settings())
    assert stale_numbers(analysis.derived(tables_of), analysis.markers) == [
        (2, (0, 1), "3"),
        (3, (0, 10), "Schedule 2"),
    ]


@pytest.mark.parametrize(
    ("line", "words"),
    [
        (Line(1, "2", "Fees", automatic=0, heading="Charges"), "now reads “2 Charges”"),
        (Line(1, "2", "Fees", heading="3\tFees"), "is now “3 Fees”"),
        (Line(1, "2", "Fees", heading="Fees"), "is now “Fees”"),
        (Line(1, "", "Fees", automatic=0), "is now “2 Fees”"),
        (Line(1, "2", "Fees", heading="Gone.", heading_style="Normal", bookmarked=False), "no longer a heading"),
        (ADDED, "does not list “2 Payment”"),
    ],
)
def test_each_kind_of_difference_is_described(line, words):
    [finding] = stale(document(TERM, line))
    assert words in finding.message


def test_moved_headings_are_reported():
    data = written([linked("Term"), linked("Fees", "_Toc2")], heading("Fees", "_Toc2"), heading("Term"))
    assert ["now comes earlier" in finding.message for finding in stale(data)] == [True]


@pytest.mark.parametrize(
    "data",
    [
        pytest.param(written([linked("1.\tTERM  AND END")], heading("Term and end.", level=0)), id="case and spacing"),
        pytest.param(written([linked("1.Term")], heading("Term", level=0)), id="no tab after the number"),
        pytest.param(written([linked("\u200f1\u200f.\tמבוא")], heading("מבוא", level=0)), id="direction marks"),
        pytest.param(written([run("1.\tTerm\t4")], heading("Term", level=0)), id="no bookmarks"),
        pytest.param(written([linked("Term", "_Toc9")], heading("Term")), id="bookmark lost"),
        pytest.param(written([run("1.\t") + field("PAGEREF _Toc1", "Term\t3")], heading("Term", level=0)), id="Google"),
        pytest.param(
            written(
                [linked("Term")],
                paragraph('<w:bookmarkStart w:id="1" w:name="_Toc1"/>'),
                paragraph(run("Term") + '<w:bookmarkEnd w:id="1"/>', style="H1"),
            ),
            id="bookmark starts a paragraph early",
        ),
        pytest.param(
            written([linked("Term")], paragraph(bookmark("_Toc1", run("Term")) + run(". It lasts a year."))),
            id="run-in heading",
        ),
        pytest.param(
            written([linked("The term")], paragraph(run("Duration") + field('TC "The term"')), switches="\\f"),
            id="TC field",
        ),
        pytest.param(
            written(
                [linked("Term")], paragraph(run("Term") + bookmark("_Toc1", field('TC "Old words"'))), switches="\\f"
            ),
            id="entry agrees with the visible heading",
        ),
        pytest.param(
            written([linked("Term")], heading("Term"), paragraph("Detail", style="H2"), switches='\\o "1-1"'),
            id="level not collected",
        ),
        pytest.param(
            written([linked("Term")], heading("Term"), heading("Other", "_Toc2"), switches="\\o \\b _Toc1"),
            id="limited to a bookmark",
        ),
        pytest.param(written([linked("Term")], heading("Term. It lasts a year.")), id="entry cut to the heading"),
        pytest.param(written([linked("Annex A - Fees")], heading("Annex A"), paragraph("Fees")), id="subtitle added"),
        pytest.param(written([linked("Term")], heading("Term"), heading(" ", "_Toc2")), id="blank heading"),
    ],
)
def test_a_sound_table_is_silent_however_it_was_written(data):
    assert stale(data) == []


@pytest.mark.parametrize("switches", ['\\t "Heading 1,1"', '\\t "x;2;heading 1;1"', "\\u", "\\h"])
def test_each_switch_collects_its_headings(switches):
    assert len(stale(document(TERM, ADDED, switches=switches))) == 1


def test_a_table_of_figures_is_compared_with_the_captions():
    caption = paragraph(bookmark("_Toc1", run("Figure ") + field("SEQ Figure", "1") + run(": Roots")))
    [finding] = stale(written([linked("Figure 2: Roots")], caption, switches='\\c "Figure"'))
    assert finding.message.startswith("The table of figures is out of date.")


def test_a_table_that_was_never_filled_is_only_info():
    data = docx(paragraph(field("TOC \\o", "Update this field.")), heading("Term"), styles=STYLES)
    assert [finding.severity for finding in stale(data)] == ["info"]


def test_in_joined_documents_an_unlisted_heading_is_put_to_its_own_table_alone():
    opening, _, closing = field("TOC \\o", "|").partition(run("|"))
    joined = []
    for number, name in enumerate(("_Toc1", "_Toc2", "_Toc3")):
        joined += [
            paragraph(opening + linked(f"Term {name}", name) + closing, style="T1"),
            paragraph(bookmark(name, run(f"Term {name}"), number), style="H1"),
            paragraph(f"Added {name}", style="H1"),
        ]
    findings = stale(docx(*joined, styles=STYLES))
    assert [(finding.paragraph_index, finding.related) for finding in findings] == [(0, ()), (3, ()), (6, ())]
    assert "does not list “Added _Toc2”" in findings[1].message


def test_a_table_of_figures_may_leave_out_the_labels():
    def caption(title):
        return paragraph(bookmark("_Toc1", run("Figure ") + field("SEQ Figure", "1") + run(f": {title}"), 1))

    assert stale(written([linked("Site plan")], caption("Site plan"), switches='\\a "Figure"')) == []
    [finding] = stale(written([linked("Site plan")], caption("Floor plan"), switches='\\a "Figure"'))
    assert finding.expected == "Floor plan"


def test_entries_from_another_file_are_noted_and_not_called_gone():
    entries, other_file = [linked("Term"), run("Prices\t7")], paragraph(field('RD "part2.docx" \\f', ""))
    report = on.check(written(entries, heading("Term"), other_file))
    assert (report.findings, list(report.notes)) == (
        [],
        ["Contents entries that lead to other files were not compared: 1 in all."],
    )
    assert len(stale(written(entries, heading("Term")))) == 1


def test_a_signature_line_in_a_heading_style_need_not_be_listed():
    assert stale(written([linked("Term")], heading("Term"), heading("Director\t\tDate", "_Toc2"))) == []
