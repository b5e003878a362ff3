import json
from pathlib import Path

import pytest

from ooxml_numbering.contents.config import load_config
from ooxml_numbering.toc import TOCComprehensiveDetector
from tests.contents.tables import entry

CASES = [json.loads(line) for line in Path(__file__).with_name("cases.jsonl").read_text("utf-8").splitlines()]
RULES = load_config().rules
HEBREW = "\\selectlanguage *{hebrew}\n"


def issues(content, chapters=None, **options):
    return TOCComprehensiveDetector(chapters, **options).detect_in_content(content, "book.toc")


def fired(content, chapters=None, **options):
    return [issue.rule for issue in issues(content, chapters, **options)]


def chapters(*numbers):
    return "".join(entry("chapter", number, f"Topic {position}") for position, number in enumerate(numbers))


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
def test_a_case_fires_its_rules_and_keeps_the_others_quiet(case):
    rules = set(fired(case["toc"], case["expected_chapters"], **case.get("options", {})))
    assert rules >= set(case["fires"])
    assert not rules & set(case["quiet"])


@pytest.mark.parametrize("name", RULES)
def test_the_documented_examples_fail_and_pass(name):
    count = 2 if name in ("toc-missing-chapter", "toc-bibliography-missing") else None
    assert name in fired(RULES[name]["failing"], count, engine="luabidi")
    assert name not in fired(RULES[name]["passing"], count, engine="luabidi")


@pytest.mark.parametrize(
    ("numbers", "expected"),
    [
        ("1 2 4 5", [("toc-chapter-gap", 3)]),
        ("1 3 2 4", [("toc-numbering-discontinuous", 2)]),
        ("1 2 2 4", [("toc-numbering-discontinuous", 3)]),
        ("1 2 A C", [("toc-chapter-gap", 4)]),
        ("א ב ד", [("toc-chapter-gap", 3)]),
        ("I II III IV V VI", []),
        ("ט י יא", []),
        ("ט י כ", []),
        ("1 two 7 8", []),
    ],
)
def test_one_cause_in_a_sequence_gives_one_issue(numbers, expected):
    assert [(issue.rule, issue.line) for issue in issues(chapters(*numbers.split()))] == expected


@pytest.mark.parametrize(("number", "expected"), [(1, []), (3, []), (5, ["toc-chapter-gap"]), (2, ["discontinuous"])])
def test_chapters_may_restart_or_go_on_after_a_part(number, expected):
    content = (
        entry("part", "I", "Earth") + chapters(1, 2) + entry("part", "II", "Sky") + entry("chapter", number, "Rain")
    )
    assert [rule.removeprefix("toc-numbering-") for rule in fired(content)] == expected


def test_sections_may_count_in_digits_under_a_roman_chapter():
    assert fired(entry("chapter", "V", "Soil") + entry("section", "5.1", "Clay")) == []


def test_each_missing_chapter_has_an_issue_on_line_0():
    found = [issue for issue in issues(chapters(1, 3, "D"), 4) if issue.rule == "toc-missing-chapter"]
    assert [(issue.line, issue.content) for issue in found] == [(0, "2"), (0, "4")]


def test_chapters_numbered_in_words_count_as_present():
    assert "toc-missing-chapter" not in fired(chapters("第一章", "II", "Chapter 3"), 3)


def test_what_only_one_engine_prints_wrong_is_folded_when_the_engine_is_unknown():
    content = HEBREW + entry("chapter", 1, "גידול Basil") + entry("chapter", 2, "שתילת Mint")
    assert [(issue.rule, issue.severity, issue.line, issue.count) for issue in issues(content)] == [
        ("toc-english-text-not-ltr", "INFO", 2, 2)
    ]
    assert [issue.severity for issue in issues(content, engine="pdftex")] == ["WARNING", "WARNING"]
    assert issues(content, engine="xetex") == []


def test_a_harmless_trigger_does_not_hide_a_harmful_one_of_the_same_rule():
    content = HEBREW + entry("chapter", 1, "חום 30°C בשפת C\\#")
    assert [issue.message for issue in issues(content, engine="lua-babel")] == [
        "The name “C#” is not set left to right."
    ]


def test_a_wrapper_that_splits_a_pair_of_parentheses_is_reported():
    assert fired(HEBREW + entry("chapter", 1, "זרעים (\\textenglish {Red Bean)}")) == ["toc-nested-parens-bidi"]


def test_the_arguments_of_an_unknown_command_are_not_english():
    assert fired(HEBREW + entry("chapter", 1, "ראו \\ref {sec:green compost}"), engine="luabidi") == []


def test_old_babel_files_type_their_brackets_backwards_on_purpose():
    assert fired(HEBREW + entry("chapter", "\\@@number {1}", "גן )קיץ(")) == []


def test_a_slip_is_found_among_thousands_of_one_word_titles():
    words = ["".join("bcdfghjklm"[int(digit)] * 2 for digit in f"{number:04}") for number in range(2000)]
    content = "".join(entry("chapter", n, word) for n, word in enumerate(["irrigation", *words, "errigation"], 1))
    assert [issue.content for issue in issues(content) if issue.rule == "toc-similar-title"] == ["errigation"]


def test_placeholders_may_repeat():
    assert fired(entry("chapter", 1, "[Reserved]") + entry("chapter", 2, "[Reserved]")) == []
