"""Each reason that rules a fault out, or holds it in doubt, has an example in evidence_examples.txt that shows it."""

import re
from pathlib import Path

import pytest

import ooxml_numbering as on
from ooxml_numbering.evidence import BREAK, CAPTION_REFERENCE, EMPTY, LABEL, QUOTATION, RESTART, SECOND_LABEL
from ooxml_numbering.model.decisions import VETO, Evidence, Question
from tests.support.word import NORMAL, abstract, docx, field, num, paragraph, run, table

REASONS = [
    (question.name, name)
    for question in (LABEL, SECOND_LABEL, RESTART, BREAK, EMPTY, QUOTATION, CAPTION_REFERENCE)
    for name, row in question.evidence.items()
    if row.weight == VETO or row.doubts
]
LINES = Path(__file__).with_name("evidence_examples.txt").read_text(encoding="utf-8").splitlines()
EXAMPLES = {
    tuple(key.split(".")): example.split("|")
    for key, _, example in (line.partition(": ") for line in LINES if not line.startswith("#"))
}
NUMBERING = (
    abstract()
    + abstract(2, [("none", ""), ("lowerLetter", "(%2)")])
    + abstract(4, [("decimal", "Table %1")])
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
    "caption list": {"level": 0, "num": 6},
}


class Example:
    """Writes the lines of one example as a document."""

    def __init__(self, lines):
        self.notes = {}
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
        pieces = re.split(r"(↵|\{#.*?\})", " " * (setting == "space") + text)
        content = "".join(self.piece(each, "<w:b/>" * (setting == "bold")) for each in pieces if each)
        content = "<m:oMath><m:r><m:t>x</m:t></m:r></m:oMath>" * (setting == "equation") + content
        return paragraph(content, **SETTINGS.get(setting, {}))

    def piece(self, text, look):
        if text == "↵":
            return "<w:r><w:br/></w:r>"
        if text.startswith("{#"):
            value = text.strip("{#=}")
            return field("SEQ Table" + rf" \r {value}" * ("=" in text), value)
        return run(text, look)


def decisions_on(lines, monkeypatch):
    made, decide, example = [], Question.decide, Example(lines)
    monkeypatch.setattr(Question, "decide", lambda self, **facts: made.append(decide(self, **facts)) or made[-1])
    on.check(docx(example.body, numbering=NUMBERING, styles=STYLES, **example.notes))
    return made


@pytest.mark.parametrize(("question", "name"), REASONS)
def test_the_reason_is_seen_and_prevents_an_error(question, name, monkeypatch):
    decisions = [each for each in decisions_on(EXAMPLES[question, name], monkeypatch) if each.question.name == question]
    outcomes = {decision.outcome for decision in decisions if name in decision.facts}
    assert outcomes and "error" not in outcomes, [decision.facts for decision in decisions]


def test_one_reason_is_enough_where_there_are_no_weights():
    question = Question.of_reasons("test", excuses={"no": "no"}, doubts={"maybe": "maybe"}, cautions={"odd": "odd"})
    cases = [(), ("odd",), ("odd", "maybe"), ("maybe", "no")]
    decisions = [question.decide(**dict.fromkeys(facts, True)) for facts in cases]
    assert [decision.outcome for decision in decisions] == ["error", "error", "info", "silent"]
    assert [decision.reasons_against for decision in decisions[:2]] == [[], ["odd"]]


def test_an_error_needs_positive_evidence_and_no_doubt():
    rows = {"for": Evidence(2, "it is so"), "doubt": Evidence(0, "it may not be", True), "veto": Evidence(VETO, "no")}
    question = Question("test", error=2, info=0, evidence=rows)
    cases = [(), ("for",), ("for", "doubt"), ("for", "veto")]
    decisions = [question.decide(**dict.fromkeys(facts, True)) for facts in cases]
    assert [decision.outcome for decision in decisions] == ["info", "error", "info", "silent"]
    assert [decision.doubt for decision in decisions[1:3]] == ["", "it may not be"]
