"""Every row of the evidence table has an example in docs/judging.md, and the example shows that fact."""

import re
from pathlib import Path

import pytest

import ooxml_numbering as on
from ooxml_numbering import evidence
from ooxml_numbering.analysis import Analysis
from ooxml_numbering.model.decisions import VETO, Evidence, Question
from ooxml_numbering.model.document import Trait
from ooxml_numbering.read.load import load
from ooxml_numbering.rules.numbering import PHANTOM, SKIP
from tests.support.word import NORMAL, abstract, docx, num, paragraph, run, table

QUESTIONS = {question.name: question for question in (evidence.LABEL, evidence.RESTART, evidence.BREAK, evidence.EMPTY)}
PAGE = (Path(__file__).parents[2] / "docs" / "judging.md").read_text(encoding="utf-8")
ROWS = {
    (question, name): (weight, example.split("<br>"))
    for question, section in re.findall(r"### `(\w+)`(.*?)(?=\n##|\Z)", PAGE, re.DOTALL)
    for name, weight, example in re.findall(r"^\| `(\w+)` \| (.*?) \| .*? \| (.*) \|$", section, re.MULTILINE)
}
NUMBERING = (
    abstract()
    + abstract(2, [("none", ""), ("lowerLetter", "(%2)")])
    + num()
    + num(2, 2)
    + num(3, 1, {0: 9})
    + num(4, 2, {0: 1})
)
STYLES = NORMAL + '<w:style w:type="paragraph" w:styleId="Heading"><w:name w:val="heading 1"/></w:style>'
SETTINGS = {
    "list": {"level": 0},
    "list from 9": {"level": 0, "num": 3},
    "limb": {"level": 1, "num": 2},
    "limb of a new list": {"level": 1, "num": 4},
    "unseen": {"level": 0, "num": 2},
    "hidden": {"level": 0, "properties": "<w:rPr><w:vanish/></w:rPr>"},
    "indent": {"left": 720},
    "heading": {"style": "Heading", "properties": '<w:outlineLvl w:val="0"/>'},
    "page": {"properties": "<w:pageBreakBefore/>"},
}


def block(line):
    setting, text = re.fullmatch(r"(?:⟨(.*?)⟩ ?)?(.*)", line).groups()
    if setting == "row":
        return table(list(map(paragraph, text.split(" ¦ "))))
    text = f" {text}" if setting == "space" else text
    look = "<w:b/>" if setting == "bold" else ""
    content = "<w:r><w:br/></w:r>".join(run(piece, look) for piece in text.split("↵") if piece)
    return paragraph(content, **SETTINGS.get(setting, {}))


def decisions_on(lines):
    body = "".join(block(line) for line in lines if line != "⟨unread⟩")
    body = re.sub(r"</w:tbl><w:tbl><w:tblPr/><w:tblGrid>.*?</w:tblGrid>", "", body)
    document = load(docx(body, numbering=NUMBERING, styles=STYLES))
    if "⟨unread⟩" in lines:
        before, after = document.main.paragraphs[lines.index("⟨unread⟩") - 1 :][:2]
        before.traits |= Trait.BEFORE_UNREAD
        after.traits |= Trait.AFTER_UNREAD
    analysis = Analysis(document, on.Settings())
    for rule in (SKIP, PHANTOM):
        list(rule.find(analysis))
    return analysis.tree.decisions.values()


def test_the_page_gives_every_row_with_its_weight():
    printed = {
        (question.name, name): "veto" if row.weight == VETO else f"{row.weight:+}" + ", doubts" * row.doubts
        for question in QUESTIONS.values()
        for name, row in question.evidence.items()
    }
    assert {key: weight for key, (weight, _) in ROWS.items()} == printed


@pytest.mark.parametrize(("question", "name"), ROWS)
def test_the_example_shows_its_fact(question, name):
    decisions = [each for each in decisions_on(ROWS[question, name][1]) if each.question.name == question]
    showing = [decision for decision in decisions if name in decision.facts]
    assert showing, [decision.facts for decision in decisions]
    row = QUESTIONS[question].evidence[name]
    if row.weight == VETO or row.doubts:
        assert "error" not in {decision.outcome for decision in showing}


def test_an_error_needs_positive_evidence_and_no_doubt():
    rows = {"for": Evidence(2, "it is so"), "doubt": Evidence(0, "it may not be", True), "veto": Evidence(VETO, "no")}
    question = Question("test", error=2, info=0, evidence=rows)
    cases = [(), ("for",), ("for", "doubt"), ("for", "veto")]
    decisions = [question.decide(**dict.fromkeys(facts, True)) for facts in cases]
    assert [decision.outcome for decision in decisions] == ["info", "error", "info", "silent"]
    assert [decision.doubt for decision in decisions[1:3]] == ["", "it may not be"]
