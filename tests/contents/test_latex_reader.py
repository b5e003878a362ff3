import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ooxml_numbering import UnreadableDocument
from ooxml_numbering.contents.config import load_config
from ooxml_numbering.read.latex.reader import read_contents
from ooxml_numbering.toc import TOCComprehensiveDetector
from tests.contents.tables import entry

DIALECT = load_config().patterns
SEEDED = settings(derandomize=True, deadline=None, max_examples=150, database=None)
BOOK = entry("chapter", 1, "Soil") + entry("section", "1.1", "Clay", 2) + entry("section", "1.2", "Sand", 3)


def read(source):
    return [
        (line.entry_type, line.heading.number.plain, line.heading.title.plain, line.page.plain)
        for line in read_contents(source, DIALECT).entries
    ]


@pytest.mark.parametrize(
    ("text", "number", "title"),
    [
        (r"\numberline {1.2}Clay", "1.2", "Clay"),
        (r"\numberline{2}Caf\IeC {\'e} grounds", "2", "Café grounds"),
        (r"\numberline {2}Gar\c {c}on na\IeC {\"\i }f", "2", "Garçon naïf"),
        (r"\numberline {2}K\active@dq \dq@prtct {o}rper", "2", "Körper"),
        (r"II\hspace {1em}Water", "II", "Water"),
        (r"\textenglish {3.1}\hskip 1em\relax השקיה", "3.1", "השקיה"),
        (r"3\hskip .5em plus 1fil\relax 24 hours", "3", "24 hours"),
        (r"3\hskip \parindent Water", "3", "Water"),
        (r"\@mypartnumtocformat {I}{Soil}", "I", "Soil"),
        (r"\chapternumberline {A}Tables", "A", "Tables"),
        (r"\nonumberline Index", "", "Index"),
        (r"\tocsection {Appendix}{A}{Tables}", "A", "Tables"),
        (r"\tocsection {}{}{Notes}", "", "Notes"),
        (r"\numberline {第一章\hspace {.3em}}土壤", "第一章", "土壤"),
        (r"\numberline {\@Hebrew@numeral {1}.1}מידות", "א.1", "מידות"),
        (r"\numberline {\@@number {1}}\IeC {\hebgimel }\IeC {\hebfinalnun } \pL {Figs}", "1", "גן Figs"),
        (r"\foreignlanguage {english}{\numberline {4}Figs}", "4", "Figs"),
        (r"\textbf {Sets} \{a\} of $x^{2}$ and \gls {ph}", "", r"Sets {a} of $x^{2}$ and \gls{ph}"),
        (r"\textcolor {red}{50\%} of \L {}\'od\'z", "", "50% of Łódź"),
        (r"\url {a.org/x%20y}", "", "a.org/x%20y"),
    ],
)
def test_each_dialect_gives_its_number_and_its_visible_title(text, number, title):
    assert read(f"\\contentsline {{section}}{{{text}}}{{7}}{{}}%") == [("section", number, title, "7")]


def test_beamer_gives_its_numbers_as_leading_arguments():
    source = "\\beamer@sectionintoc {2}{Hoses}{6}{0}{2}\r\n\\beamer@subsectionintoc {2}{1}{Taps}{7}{0}{2}\r\n"
    assert read(source) == [("section", "2", "Hoses", "6"), ("subsection", "2.1", "Taps", "7")]


def test_entries_may_share_a_line_or_be_wrapped_over_two():
    source = "\\addvspace {1em}\\contentsline {part}{A}{1}\\contentsline {part}{B}{2}\n\\contentsline {part}{C\n D}{3}"
    assert [title for _, _, title, _ in read(source)] == ["A", "B", "C D"]


def test_comments_and_odd_layout_lines_are_never_errors():
    file = read_contents("% \\contentsline {part}{A}{1}\n}}{\n\\let \\old \\contentsline \n" + BOOK, DIALECT)
    assert (len(file.entries), file.problems) == (3, [])


@pytest.mark.parametrize(
    ("opening", "closing"),
    [
        ("\\begin {english}", "\\end {english}"),
        ("\\begin {otherlanguage*}[variant=us]{english}", "\\end {otherlanguage*}"),
        ("{\\select@language {english}", "}"),
        ("\\begin {LTR}", "\\end {LTR}"),
    ],
)
def test_a_group_restores_the_direction(opening, closing):
    source = f"\\xpg@aux {{}}{{hebrew}}\n{opening}\n{entry('part', '', 'A')}{closing}\n{entry('part', '', 'B')}"
    states = [line.state for line in read_contents(source, DIALECT).entries]
    assert [state.language == "rtl" and state.turned_by is None for state in states] == [False, True]


@pytest.mark.parametrize(
    ("damaged", "reason"),
    [
        ("\\contentsline {section}{\\numberline {1.3 Loam}{4}{}%", "a { is never closed"),
        ("\\contentsline {section}{\\numberline {1.3}Loam}}{4}{}%", "a } closes nothing"),
        ("\\contentsline {section}{\\numberline {1.3}Loam}%", "lacks its text or its page"),
    ],
)
def test_a_damaged_entry_is_named_by_line_and_causes_no_gap_while_the_rest_is_checked(damaged, reason):
    detector = TOCComprehensiveDetector()
    issues = detector.detect_in_content(f"{BOOK}{damaged}\n{entry('section', '1.4', 'Peat', '??')}")
    assert [(issue.rule, issue.line) for issue in issues] == [("toc-invalid-page-number", 5)]
    [note] = detector.notes
    assert note.startswith("Line 4 was not checked") and reason in note
    assert detector.generate_report(issues)["notes"] == [note]


def test_a_file_cut_anywhere_in_its_last_entry_says_so(tmp_path):
    last = entry("section", "1.3", "\\texthebrew {חול}", 4, "section.1.3").encode()
    detector = TOCComprehensiveDetector()
    for length in range(1, len(last) - 2):
        (tmp_path / "cut.toc").write_bytes(BOOK.encode() + last[:length])
        assert detector.detect_in_file(tmp_path / "cut.toc") == []
        whole = last[:length].endswith(b"{4}")  # three arguments make an entry
        assert detector.notes == ([] if whole else ["Line 4 was not checked: the file ends in the middle of an entry."])


@pytest.mark.parametrize("content", [b"", b"\\babel@toc {english}{}\\relax\n"])
def test_a_file_with_no_entries_says_so(tmp_path, content):
    (tmp_path / "empty.toc").write_bytes(content)
    detector = TOCComprehensiveDetector(3)
    assert detector.detect_in_file(tmp_path / "empty.toc") == []
    assert "no contents entries" in detector.notes[0]
    assert len(detector.not_run) == 67


def test_deep_nesting_is_refused():
    with pytest.raises(UnreadableDocument, match="Line 4 has braces nested more than 64 deep"):
        read(BOOK + entry("section", "1.3", "{" * 50_000 + "}" * 50_000))


@pytest.mark.parametrize(
    ("title", "encoding"), [("גינה", "cp1255"), ("Größe", "latin-1"), ("גינה", "utf-8-sig"), ("גינה", "utf-16")]
)
def test_old_and_marked_encodings_are_read(tmp_path, title, encoding):
    (tmp_path / "book.cot").write_bytes(entry("chapter", "", title).encode(encoding))
    assert [found.title for found in TOCComprehensiveDetector().get_unnumbered_entries(tmp_path / "book.cot")] == [
        title
    ]


WORDS = st.lists(st.text("abcXYZאבג019", min_size=1, max_size=6), min_size=1, max_size=4)
WRAPPERS = st.lists(st.sampled_from(["", "\\textbf ", "\\textenglish ", "\\texthebrew ", "\\LRE ", "\\texttt "]))
FRAGMENTS = [
    *"{ } { } $ % ~ * [ ] ( ) \\ \\( \\) \\' \" `` 1 1.2 .. IV אב ab +".split(),
    *"\\contentsline \\numberline \\tocsection \\hskip \\hspace \\textenglish \\foreignlanguage \\L \\textdir".split(),
    *"\\begin \\end \\egroup \\selectlanguage \\cfoot \\texttt \\ensuremath \\@Hebrew@numeral TLT {hebrew}".split(),
    " ",
    "\n",
]
SOUP = st.lists(st.sampled_from(FRAGMENTS), max_size=25).map("".join)


@SEEDED
@given(WORDS, WRAPPERS, st.sampled_from(["\n", "\r\n", "\r"]), st.sampled_from(["", " "]))
def test_wrappers_spacing_and_line_ends_do_not_change_what_is_read(words, wrappers, line_end, space):
    text = " ".join(words)
    for wrapper in wrappers[:10]:
        text = f"{wrapper}{{{text}}}"
    line = f"\\contentsline{space}{{section}}{space}{{\\numberline{space}{{1.2}}{text}}}{{7}}%{line_end}"
    assert read(line * 2) == [("section", "1.2", " ".join(words), "7")] * 2


@SEEDED
@given(SOUP, SOUP, SOUP, SOUP, st.booleans())
def test_no_text_crashes_the_rules_or_hides_a_later_sound_entry(layout, number, title, page, strict):
    source = f"{layout}\n{entry('section', number, title, page)}{entry('chapter', 7, 'Last', '??')}"
    issues = TOCComprehensiveDetector(2, direction="rtl", strict=strict).detect_in_content(source)
    assert ("toc-invalid-page-number", source.count("\n")) in [(issue.rule, issue.line) for issue in issues]
