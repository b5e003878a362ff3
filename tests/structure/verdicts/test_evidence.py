"""Every row of the evidence table has an example in docs/judging.md, and the example shows that fact."""

import re
from itertools import count
from pathlib import Path

import pytest

import ooxml_numbering as on
from ooxml_numbering import evidence
from ooxml_numbering.model.decisions import VETO, Evidence, Question
from tests.support.word import NORMAL, abstract, bookmark, docx, field, num, paragraph, run, table

QUESTIONS = {
    each.name: each for each in vars(evidence).values() if isinstance(each, Question) and each is not evidence.REFERENCE
}
PAGE = (Path(__file__).parents[3] / "docs" / "judging.md").read_text(encoding="utf-8")
ROWS = {
    (question, name): (weight, example.split("<br>"))
    for question, section in re.findall(r"### `(\w+)`(.*?)(?=\n##|\Z)", PAGE, re.DOTALL)
    for name, weight, example in re.findall(r"^\| `(\w+)` \| (.*?) \| .*? \| (.*) \|$", section, re.MULTILINE)
}
NUMBERING = (
    abstract()
    + abstract(2, [("none", ""), ("lowerLetter", "(%2)")])
    + abstract(3, [("lowerLetter", "(%1)")])
    + abstract(4, [("decimal", "Table %1")])
    + num(5, 3)
    + num(6, 4)
    + num()
    + num(2, 2)
    + num(3, 1, {0: 9})
    + num(4, 2, {0: 1})
)
STYLES = NORMAL + "".join(
    f'<w:style w:type="paragraph" w:styleId="{name}"><w:name w:val="{name}"/></w:style>'
    for name in ("heading 1", "Quote")
)
BORDERS = [f'<w:{side} w:val="single" w:sz="12"/>' for side in ("left", "top", "bottom", "right")]
SETTINGS = {
    "list": {"level": 0},
    "list from 9": {"level": 0, "num": 3},
    "limb": {"level": 1, "num": 2},
    "limb of a new list": {"level": 1, "num": 4},
    "unseen": {"level": 0, "num": 2},
    "hidden": {"level": 0, "properties": "<w:rPr><w:vanish/></w:rPr>"},
    "indent": {"left": 720},
    "heading": {"style": "heading 1", "properties": '<w:outlineLvl w:val="0"/>'},
    "page": {"properties": "<w:pageBreakBefore/>"},
    "quote": {"style": "Quote"},
    "bar": {"properties": f"<w:pBdr>{BORDERS[0]}</w:pBdr>"},
    "box": {"properties": f"<w:pBdr>{''.join(BORDERS)}</w:pBdr>"},
    "frame": {"properties": '<w:framePr w:w="2000" w:x="100" w:y="100"/>'},
    "inset": {"properties": '<w:ind w:left="720" w:right="720"/>'},
    "marked": {"level": 0},
    "caption list": {"level": 0, "num": 6},
    "marked on": {"level": 0},
    "marked limb": {"level": 0, "num": 5},
}


class Example:
    """Writes the lines of one example as a document."""

    def __init__(self, lines):
        self.fields, self.bookmarks, self.pending, self.notes = count(1), count(1), "", {}
        body = "".join(map(self.block, lines))
        self.body = re.sub(r"</w:tbl><w:tbl><w:tblPr/><w:tblGrid>.*?</w:tblGrid>", "", body)

    def block(self, line):
        setting, text = re.fullmatch(r"(?:⟨(.*?)⟩ ?)?(.*)", line).groups("")
        if setting == "row":
            return table(list(map(paragraph, text.split(" ¦ "))))
        if setting == "unread":
            return "<w:altChunk/>"
        if setting == "note":
            self.notes["footnotes"] = f'<w:footnote w:id="2">{paragraph(text)}</w:footnote>'
            return paragraph(run("It is paid.") + '<w:r><w:footnoteReference w:id="2"/></w:r>')
        pieces = re.split(r"(↵|\{[#\d].*?\})", " " * (setting == "space") + text)
        content = "".join(self.piece(each, "<w:b/>" * (setting == "bold")) for each in pieces if each) + self.pending
        self.pending = ""
        if setting.startswith("marked"):
            number = next(self.bookmarks)
            content = bookmark(f"_Ref{number}", content, number)
            if setting == "marked on":
                content, edge, end = content.partition("<w:bookmarkEnd")
                self.pending = edge + end
        content = "<m:oMath><m:r><m:t>x</m:t></m:r></m:oMath>" * (setting == "equation") + content
        return paragraph(content, **SETTINGS.get(setting, {}))

    def piece(self, text, look):
        if text == "↵":
            return "<w:r><w:br/></w:r>"
        if text.startswith("{#"):
            value = text.strip("{#=}")
            return field("SEQ Table" + rf" \r {value}" * ("=" in text), value)
        return field(rf"REF _Ref{next(self.fields)} \w", text[1:-1]) if re.match(r"\{\d", text) else run(text, look)


def decisions_on(lines, monkeypatch):
    made, decide, example = [], Question.decide, Example(lines)
    monkeypatch.setattr(Question, "decide", lambda self, **facts: made.append(decide(self, **facts)) or made[-1])
    on.check(docx(example.body, numbering=NUMBERING, styles=STYLES, **example.notes))
    return made


def test_the_page_gives_every_row_with_its_weight():
    printed = {
        (question.name, name): "veto" if row.weight == VETO else f"{row.weight:+}" + ", doubts" * row.doubts
        for question in QUESTIONS.values()
        for name, row in question.evidence.items()
    }
    assert {key: weight for key, (weight, _) in ROWS.items()} == printed


@pytest.mark.parametrize(("question", "name"), ROWS)
def test_the_example_shows_its_fact(question, name, monkeypatch):
    decisions = [each for each in decisions_on(ROWS[question, name][1], monkeypatch) if each.question.name == question]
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
