"""For each rule, a Word document that fires it and one that does not."""

import pytest

import ooxml_numbering as on
from ooxml_numbering.rules.registry import all_rules
from ooxml_numbering.toc import TOCComprehensiveDetector
from tests.contents.tables import BIDI, NO_NUMBER, STYLES, Line, document, forced, hebrew, rtl
from tests.support.word import abstract, field, num, paragraph, run

NUMBERS = ("1", "1.1", "1.1.1", "1.1.1.1")
NEXT = ("2", "1.2", "1.1.2", "1.1.1.2")
LEVELS = ("chapter", "section", "subsection", "subsubsection")
CHAIN = [Line(n + 1, NUMBERS[n], title, automatic=n) for n, title in enumerate(("Soil", "Clay", "Drains", "Gravel"))]
TYPED = [Line(line.level, line.label, line.title) for line in CHAIN]
GARDEN = hebrew(1, "1", "גינה")
SPACED = '<w:spacing w:before="120"/>'
COURIER = '<w:rFonts w:ascii="Courier New"/>'
TO_END = BIDI + '<w:jc w:val="end"/>'
PICTURE = "<w:r><w:drawing/></w:r>"


def after(depth, *lines, **options):
    return document(*TYPED[:depth], *lines, **options)


def titled(title, **options):
    return document(GARDEN, hebrew(1, "2", title, **options))


def last_is(depth, level, bad, good):
    return after(depth, Line(level, bad, "Mulch")), after(depth, Line(level, good, "Mulch"))


def gaps(last):
    spaced = Line(2, "1.2", "Sand", properties=SPACED)
    return after(3, spaced, Line(3, "1.2.1", "Dunes"), Line(2, "1.3", "Loam", properties=last))


def indented(depth, left):
    return after(depth, Line(depth + 1, NUMBERS[depth], "Mulch", properties=f'<w:ind w:left="{left}"/>'))


def mixed(*pieces):
    """The pieces are marked right to left and left to right in turn."""
    return titled("".join((run if position % 2 else rtl)(piece) for position, piece in enumerate(pieces)))


def footer(page):
    return document(GARDEN, footer=paragraph(field("PAGE", page)))


CASES = {
    "numbering-discontinuous": last_is(2, 2, "1.3", "1.2"),
    "chapter-gap": last_is(1, 1, "3", "2"),
    "numbering-format-invalid": (document(Line(2, "0.1", "Clay")), document(Line(2, "1.1", "Clay"))),
    "section-as-subsection": last_is(2, 3, "1.2", "1.1.1"),
    "subsection-as-section": last_is(2, 2, "1.1.1", "1.2"),
    "numbering-depth-mismatch": last_is(3, 3, "1.1.1.1", "1.1.2"),
    "unnumbered-entry-starred": (
        document(CHAIN[0], Line(1, "", "Farewell", heading_properties=NO_NUMBER)),
        document(CHAIN[0], Line(1, "2", "Farewell", automatic=0)),
    ),
    "unnumbered-entry-expected": (after(1, Line(1, "", "Index")), after(1, Line(1, "2", "Index"))),
    "sources-no-number": (after(2, Line(2, "", "References")), after(2, Line(1, "", "References"))),
    "missing-chapter": (after(1), after(1, Line(1, "2", "Water"))),
    "bibliography-missing": (
        document(Line(1, "1", "Soil", after=paragraph(field("BIBLIOGRAPHY", "A book.")))),
        after(1, Line(1, "", "Bibliography", after=paragraph(field("BIBLIOGRAPHY", "A book.")))),
    ),
    "orphan-subsection": (after(1, TYPED[2]), after(3)),
    "indentation-incorrect": (after(2, TYPED[3]), after(4)),
    "indentation-chapter": (document(Line(1, "1", "Soil", lead="  ")), after(2)),
    "indentation-subsection": (indented(2, 0), indented(2, 200)),
    "indentation-subsubsection": (indented(3, 200), indented(3, 400)),
    "appendix-before-chapters": (
        after(1, Line(1, "Annex A", "Tables"), Line(1, "2", "Water")),
        after(1, Line(1, "Annex A", "Tables"), Line(1, "1", "Sizes")),
    ),
    "empty-title": (document(Line(1, "1", "", automatic=0)), document(Line(1, "1", PICTURE, automatic=0))),
    "duplicate-entry": (after(1, *[Line(1, "", "Notes")] * 2), after(1, Line(1, "", "Notes"))),
    "sequential-duplicate": (after(1, Line(1, "2", "Soil")), after(1, Line(2, "1.1", "Soil"))),
    "duplicate-title": (
        after(1, Line(1, "2", "Water"), Line(1, "3", "Soil")),
        after(1, Line(1, "2", "Water"), Line(1, "Schedule 1", "Soil")),
    ),
    "similar-title": tuple(
        document(Line(1, "1", "Drip irrigation"), Line(1, "2", title)) for title in ("Drip irigation", "Drip lines")
    ),
    "section-gap-missing": (gaps(""), gaps(SPACED)),
    "page-number-jump": tuple(
        after(2, Line(3, "1.1.1", "Drains", after=paragraph("word " * words)), Line(3, "1.1.2", "Mulch", "14"))
        for words in (1, 2000)
    ),
    "page-not-sequential": tuple(
        document(Line(1, "1", "Soil", "9", after=paragraph(properties=section)), Line(1, "2", "Water", "4"))
        for section in ("", '<w:sectPr><w:pgNumType w:start="4"/></w:sectPr>')
    ),
    "invalid-page-number": (
        document(Line(1, "1", "Soil", "Error! Bookmark not defined.")),
        document(Line(1, "1", "Soil", ""), switches='\\o \\n "1-1"'),
    ),
    "hyperref-invalid": (document(Line(1, "1", "Soil", bookmarked=False)), after(1)),
    "copyright-format-invalid": tuple(document(Line(1, "1", title)) for title in ("© Press", "© 2020 Press")),
    "title-missing": (after(1, above=""), after(1)),
    "dot-leaders-missing": tuple(
        after(2, Line(2, "1.2", "Sand", properties=f'<w:tabs><w:tab w:val="right" {leader} w:pos="8000"/></w:tabs>'))
        for leader in ("", 'w:leader="dot"')
    ),
    "header-alignment": tuple(document(GARDEN, above=paragraph(rtl("תוכן"), properties=how)) for how in (TO_END, BIDI)),
    "footer-page-not-ltr": (footer(forced("12")), footer("12")),
    "left-alignment-detected": (titled("עצים", properties=TO_END), titled("עצים")),
    "text-not-right-aligned": (titled("עצים", properties=""), titled("עצים")),
    "hebrew-text-not-rtl": (titled(run("עצים")), titled("עצים")),
    "mixed-eng-heb-eng": (mixed("", "The גינה 12, קטנה Book"), mixed("", "The ", "גינה 12, קטנה", " Book")),
    "page-number-not-ltr": (titled("עצים", page="\u202e12\u202c"), titled("עצים", page="12")),
    "roman-numeral-not-ltr": (titled("עצים", page=forced("xiv")), titled("עצים", page="xiv")),
    "english-entry-not-ltr": (titled(run("Paths"), heading_properties=""), titled(run("Paths"))),
    "parentheses-reversed": (titled("זרעים )קיץ("), titled("זרעים (קיץ)")),
    "brackets-reversed": (titled("זרעים ]קיץ["), titled("זרעים [קיץ]")),
    "curly-braces-reversed": (titled("זרעים }קיץ{"), titled("זרעים {קיץ}")),
    "angle-brackets-reversed": (titled("זרעים >קיץ<"), titled("זרעים <קיץ>")),
    "quotes-hebrew-incorrect": (titled('ספר "הגינה'), titled('צמחי התנ"ך')),
    "quotes-english-in-hebrew": (titled("ספר “הגינה”"), titled('ספר "הגינה"')),
    "url-path-not-ltr": (mixed("אתר /usr/local/bin"), mixed("אתר ", "/usr/local/bin")),
    "code-inline-not-ltr": tuple(titled(rtl("קוד ") + mark("water plants", COURIER)) for mark in (rtl, run)),
    "math-parens-in-hebrew": (mixed("ערך ", "f(x", ") בגינה"), mixed("ערך ", "f(x)", " בגינה")),
    "formula-not-ltr": (mixed("שטח 3 + 4 = 7"), mixed("שטח ", "3 + 4 = 7")),
    "percentage-not-ltr": (mixed("חיסכון ", "25", "% במים"), mixed("חיסכון 25% במים")),
    "symbol-not-ltr": (mixed("שפת ", "C", "++"), mixed("שפת ", "C++")),
    "nested-parens-bidi": (mixed("זרעים (", "Red Bean)"), mixed("זרעים (", "Red Bean", ")")),
    "english-text-naked": (mixed("דשן ", "\u202eGreen Compost\u202c"), mixed("דשן ", "Green Compost")),
    "mixed-alternating-complex": (mixed("גידול ", "Red", " ", "Basil"), mixed("גידול ", "Red Basil")),
    "acronym-not-ltr": (mixed("דשן NPK"), mixed("דשן ", "NPK")),
    "mixed-heb-eng-heb": (
        after(1, Line(1, "2", rtl("גידול ") + run("Basil") + rtl(" בעציץ"))),
        mixed("גידול ", "Basil", " בעציץ"),
    ),
    "english-text-not-ltr": (mixed("גידול Basil"), mixed("גידול ", "Basil")),
}
for depth, name in enumerate(LEVELS):
    later = Line(depth + 1, NEXT[depth], "Mulch", automatic=depth)
    CASES[f"{name}-no-numberline"] = tuple(
        document(*CHAIN[: depth + 1], Line(depth + 1, "", "Aside", heading_properties=properties), later)
        for properties in ("", NO_NUMBER)
    )
    number = ("12", *NEXT[1:])[depth]
    CASES[f"{name}-number-not-ltr"] = tuple(document(hebrew(depth + 1, x, "עצים")) for x in (forced(number), number))
    if depth < 2:
        aside = Line(depth + 1, "", "Aside", heading_properties=NO_NUMBER)
        CASES[f"unnumbered-{name}-unexpected"] = tuple(
            document(*CHAIN[: depth + 1], *lines) for lines in ((aside, later), (later, aside))
        )

DRAWN_CORRECTLY = """hebrew-text-not-rtl mixed-eng-heb-eng english-entry-not-ltr code-inline-not-ltr
    math-parens-in-hebrew percentage-not-ltr nested-parens-bidi mixed-alternating-complex acronym-not-ltr
    english-text-not-ltr""".split()
"""LibreOffice 7.4 draws the failing documents of these rules as their authors meant them."""


@pytest.fixture
def detect(tmp_path):
    def issues(data, chapters=None):
        (tmp_path / "book.docx").write_bytes(data)
        return TOCComprehensiveDetector(chapters).detect_in_file(tmp_path / "book.docx")

    return issues


def test_every_rule_has_a_pair_of_documents():
    assert {f"toc-{name}" for name in CASES} == set(TOCComprehensiveDetector().get_all_rules())


@pytest.mark.parametrize("name", CASES)
def test_a_rule_fires_on_the_faulty_document_alone(name, detect):
    chapters = 2 if name == "missing-chapter" else None
    faulty, sound = ({issue.rule: issue.severity for issue in detect(data, chapters)} for data in CASES[name])
    usual = next(rule for rule in all_rules() if rule.name == f"toc-{name}").severity
    expected = (
        "INFO"
        if name in {*DRAWN_CORRECTLY, "duplicate-entry", "title-missing"}
        else {"error": "CRITICAL"}.get(usual, usual.upper())
    )
    assert faulty.get(f"toc-{name}") == expected
    assert f"toc-{name}" not in sound


@pytest.mark.parametrize(("look", "expected"), [("", ["toc-section-number-not-ltr"]), ("<w:rPr><w:rtl/></w:rPr>", [])])
def test_a_level_text_in_descending_order_needs_rtl_and_upsets_no_sequence(look, expected, detect):
    levels = abstract(levels=(("decimal", "%1"), ("decimal", "%2.%1"))).replace("</w:lvl>", look + "</w:lvl>")
    sections = [hebrew(2, label, title, automatic=1) for label, title in (("1.1", "מים"), ("2.1", "עצים"))]
    data = document(hebrew(1, "1", "גינה", automatic=0), *sections, numbering=levels + num())
    assert [issue.rule for issue in detect(data)] == expected


@pytest.mark.parametrize(
    "lines",
    [
        [Line(1, "", "Introduction"), Line(1, "1", "Scope"), Line(1, "2", "Terms"), Line(1, "", "History")],
        [Line(1, "1", "Fees"), Line(1, "Schedule 1", ""), Line(1, "Schedule 2", "Fees"), Line(1, "1", "Rates")],
        [Line(1, "", "2019 results"), Line(1, "", "2021 results"), Line(1, "", "2024")],
        [Line(1, "ARTICLE I", "Sale"), Line(2, "Section 1.01", "Price"), Line(1, "ARTICLE II", "Closing")],
        [Line(1, "1.0", "Scope"), Line(2, "1.1", "Aims"), Line(1, "2.0", "Terms"), Line(2, "2.1", "Words")],
        [Line(1, "A.1", "Scope"), Line(1, "A.2", "Terms"), Line(1, "A.3", "Fees")],
        [
            *TYPED[:2],
            Line(1, "Schedule 1", "Fees"),
            Line(2, "Part 1", "Rates"),
            Line(3, "1", "Day"),
            Line(4, "1.1", "Am"),
        ],
        [Line(1, "1", "Sale"), Line(2, "1.1", "Price", after=paragraph("1.2\tTax is extra.")), Line(2, "1.3", "Risk")],
        [*TYPED[:2], Line(3, "Schedule 1", "Fees", properties='<w:ind w:left="0"/>')],
        [GARDEN, hebrew(2, "1.1", rtl("דשן ") + run("NPK") + rtl(" (ביתי)"), page="12")],
    ],
)
def test_common_sound_layouts_give_no_contents_finding(lines):
    findings = on.check(document(*lines), settings=on.Settings(ignore=["skip", "reset", "duplicate", "order"])).findings
    assert [finding.type for finding in findings if "toc" in finding.type and finding.severity != "info"] == []


def test_a_cross_heading_in_its_own_style_is_only_info(detect):
    cross = '<w:style w:type="paragraph" w:styleId="X"><w:pPr><w:outlineLvl w:val="0"/></w:pPr></w:style>'
    lines = (CHAIN[0], Line(1, "", "Care", heading_style="X"), Line(1, "2", "Water", automatic=0))
    issues = detect(document(*lines, switches="\\o \\u", styles=STYLES + cross))
    assert [(issue.rule, issue.severity, issue.line) for issue in issues] == [
        ("toc-unnumbered-chapter-unexpected", "INFO", 3)
    ]


@pytest.mark.parametrize(
    "lines",
    [
        [Line(1, "1", "Officers"), Line(2, "A.", "Duties"), Line(1, "2", "Adviser"), Line(2, "A.", "Duties")],
        [Line(2, "1.1", "Duties"), Line(2, "2.1", "Duties")],
        [Line(2, "A.", "Duties"), Line(2, "B.", "Pay"), Line(2, "A.", "Pay"), Line(2, "B.", "Duties")],
    ],
)
def test_one_subheading_may_stand_under_different_parents(lines):
    findings = on.check(document(*lines), settings=on.Settings(select=["toc-*duplicate*"])).findings
    assert findings == []
