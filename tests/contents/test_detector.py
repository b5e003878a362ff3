import json

import pytest
from click.testing import CliRunner

from ooxml_numbering import SettingsError, UnreadableDocument
from ooxml_numbering.cli import main
from ooxml_numbering.toc import TOCComprehensiveDetector, run_request
from tests.contents.tables import entry
from tests.support.word import docx, paragraph

EXAMPLE = r"""\contentsline {chapter}{\numberline {\LRE {1}}פתיחה}{1}{chapter.1}%
\contentsline {chapter}{\texthebrew {מקורות}}{18}{chapter*.5}%
\contentsline {subsubsection}{דוגמה}{47}{subsubsection*.9}%
"""
GAP = entry("chapter", 1, "Soil") + entry("chapter", 3, "Water")
BASIL = "\\selectlanguage *{hebrew}\n" + entry("chapter", 1, "גידול Basil") + entry("chapter", 2, "ערך f(x)")


@pytest.fixture(autouse=True)
def write(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def write_file(name, content):
        (tmp_path / name).write_text(content if isinstance(content, str) else json.dumps(content), "utf-8")
        return name

    return write_file


def found(path, **options):
    return [(issue.rule, issue.severity) for issue in TOCComprehensiveDetector(**options).detect_in_file(path)]


def toc(*arguments, **options):
    return CliRunner().invoke(main, ["toc", *arguments], **options)


def test_the_worked_example_gives_exactly_its_report(write):
    report = run_request({"toc_path": write("book.toc", EXAMPLE)})
    assert all(issue.pop("message") and issue.pop("fix") for issue in report["issues"])
    assert report == {
        "summary": {
            "total_issues": 2, "critical": 0, "warning": 1, "info": 1, "total_entries": 3, "numbered": 1,
            "unnumbered_expected": 1, "unnumbered_starred": 0, "unnumbered_unexpected": 1,
        },
        "issues": [
            {"rule": "toc-unnumbered-entry-expected", "severity": "INFO", "file": "book.toc", "line": 2,
             "content": "מקורות", "classification": "BIBLIOGRAPHY"},
            {"rule": "toc-subsubsection-no-numberline", "severity": "WARNING", "file": "book.toc", "line": 3,
             "content": "דוגמה"},
        ],
    }  # fmt: skip


def test_unnumbered_entries_come_with_their_classification(write):
    entries = TOCComprehensiveDetector().get_unnumbered_entries(write("book.toc", EXAMPLE))
    assert [(e.entry_type, e.title, e.classification, e.kind, e.line, e.page, e.anchor) for e in entries] == [
        ("chapter", "מקורות", "UNNUMBERED-EXPECTED", "BIBLIOGRAPHY", 2, "18", "chapter*.5"),
        ("subsubsection", "דוגמה", "UNNUMBERED-UNEXPECTED", None, 3, "47", "subsubsection*.9"),
    ]


@pytest.mark.parametrize(
    ("log", "expected"),
    [
        ("This is XeTeX, Version 3", []),
        ("This is LuaHBTeX, Version 1", ["toc-math-parens-in-hebrew"]),
        ("This is LuaHBTeX\n(/tex/luabi\ndi.sty)", ["toc-english-text-not-ltr", "toc-math-parens-in-hebrew"]),
    ],
)
def test_the_log_gives_the_engine(write, log, expected):
    write("book.log", log)
    issues = found(write("book.toc", BASIL))
    assert [rule for rule, severity in issues if severity != "INFO"] == [rule for rule, _ in issues] == expected


def test_the_aux_and_the_preamble_add_evidence_only_for_a_file(write):
    write("book.aux", "\\bibcite{soil}{1}")
    preamble = "% \\def\\contentsname{}\n\\setcounter{secnumdepth}{0}\n\\def\\contentsname{}\n"
    write("book.tex", preamble + "\\begin{document}\n\\def\\@dotsep{10000}")
    content = entry("chapter", 1, "Soil") + entry("section", "", "Clay")
    detector = TOCComprehensiveDetector()
    assert [(issue.rule, issue.file, issue.line) for issue in detector.detect_in_file(write("book.toc", content))] == [
        ("toc-bibliography-missing", "book.toc", 0),
        ("toc-title-missing", "book.tex", 3),
    ]
    assert [issue.rule for issue in detector.detect_in_content(content, "book.toc")] == ["toc-section-no-numberline"]
    assert set(detector.not_run) == {"toc-missing-chapter", "toc-bibliography-missing"}


def test_missing_and_foreign_files_are_refused_with_their_cause(write):
    with pytest.raises(FileNotFoundError):
        found("none.toc")
    with pytest.raises(UnreadableDocument, match="LaTeX source"):
        found(write("book.tex", "\\documentclass{book}"))


def test_a_word_file_without_a_table_says_so(tmp_path):
    (tmp_path / "plain.docx").write_bytes(docx(paragraph("Words.")))
    result = toc("plain.docx")
    assert (result.exit_code, result.stdout) == (0, "0 entries: nothing to check.\n")
    assert "no TOC field" in result.stderr


@pytest.mark.parametrize(
    "options", [{"engine": "tex"}, {"direction": "up"}, {"expected_chapters": "3"}, {"strict": 1}, {"config_dir": "x"}]
)
def test_a_bad_option_is_refused(options):
    with pytest.raises(SettingsError):
        TOCComprehensiveDetector(**options)


def test_rule_data_is_overridden_key_by_key_and_only_for_that_detector(write):
    write("toc_rules_config.json", {"toc-chapter-gap": {"severity": "INFO"}, "toc-empty-title": {"enabled": False}})
    write("toc_patterns.json", {"expected_titles": {"FRONT_MATTER": ["Colophon"]}})
    write("toc_fixer_mapping.json", {"toc-chapter-gap": {"latex": "Ask the editor."}})
    book = write("book.toc", GAP + entry("chapter", 4, "") + entry("chapter", "", "Colophon"))
    assert found(book, config_dir=".") == [("toc-chapter-gap", "INFO"), ("toc-unnumbered-entry-expected", "INFO")]
    assert TOCComprehensiveDetector(config_dir=".").detect_in_file(book)[0].fix == "Ask the editor."
    assert [severity for _, severity in found(book)] == ["CRITICAL", "CRITICAL", "WARNING"]


@pytest.mark.parametrize(
    ("name", "content", "words"),
    [
        ("rules_config", {"toc-nothing": {}}, 'no key "toc-nothing"'),
        ("fixer_mapping", {"toc-nothing": {}}, 'no key "toc-nothing"'),
        ("rules_config", {"toc-chapter-gap": {"severty": "INFO"}}, 'no key "severty"'),
        ("rules_config", {"toc-chapter-gap": {"severity": "BAD"}}, "CRITICAL, WARNING, INFO"),
        ("rules_config", {"toc-page-number-jump": {"pages": "ten"}}, "a whole number"),
        ("rules_config", {"schema_version": 2}, "schema_version 2"),
        ("patterns", {"expressions": {"year": "("}}, "not a regular expression"),
        ("patterns", [], "must be an object"),
        ("rules_config", {"toc-chapter-gap": {"engines": {"bare": ["tex"]}}}, "xetex, luabidi"),
        ("patterns", "{", "cannot be read as JSON"),
    ],
)
def test_bad_rule_data_is_refused_with_its_cause(write, name, content, words):
    write(f"toc_{name}.json", content)
    with pytest.raises(SettingsError, match=words):
        TOCComprehensiveDetector(config_dir=".")


def test_the_command_prints_each_issue_with_its_fix_and_fails_on_a_critical_one(write):
    result = toc(write("book.toc", GAP))
    assert result.exit_code == 1
    assert result.stdout.startswith(
        "book.toc:2: CRITICAL toc-chapter-gap\n  2 is missing: 1 is followed by 3.\n  Fix: "
    )
    assert "Not run: toc-missing-chapter" in result.stderr
    assert toc("book.toc", "--fail-on", "never").exit_code == 0
    assert toc("book.toc", "--fail-on", "WARNING").exit_code == 1


def test_a_request_is_answered_in_json_like_the_same_options(write):
    write("request.json", {"toc_path": write("book.toc", GAP), "expected_chapters": 3})
    answer = json.loads(toc("--request", "request.json").stdout)
    assert answer == json.loads(toc("book.toc", "--expected-chapters", "3", "--format", "json").stdout)
    assert answer["summary"]["critical"] == 2


@pytest.mark.parametrize(
    ("arguments", "given", "words"),
    [
        ([], "", "either a FILE or --request"),
        (["none.toc"], "", "none.toc"),
        (["--request", "-"], "[]", "toc_path"),
        (["--request", "-"], '{"toc_path": "a.toc", "chapters": 3}', 'unknown key "chapters"'),
        (["--request", "-"], "{", "not valid JSON"),
    ],
)
def test_a_wrong_call_exits_with_2_and_says_why(arguments, given, words):
    result = toc(*arguments, input=given)
    assert (result.exit_code, words in result.stderr) == (2, True)


def test_text_from_the_file_cannot_command_the_terminal(write):
    assert "\x1b" not in toc(write("book.toc", entry("chapter", 1, "\x1b[2JSoil", "??"))).stdout
