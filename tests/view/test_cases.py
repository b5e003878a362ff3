"""The made-up documents of structure.json: kinds, labels, parents, inline lists and Markdown."""

import json
from pathlib import Path

import pytest

import ooxml_numbering as on
from tests.support.word import NORMAL, docx
from tests.view.helpers import html, laid_out, seen, squeezed

CASES = json.loads((Path(__file__).parent / "structure.json").read_text(encoding="utf-8"))["cases"]
each_case = pytest.mark.parametrize("specs", [pytest.param(case["paragraphs"], id=case["name"]) for case in CASES])


def outline_of(specs):
    styles = NORMAL + "".join(
        f'<w:style w:type="paragraph" w:styleId="{name}"><w:name w:val="{name}"/></w:style>'
        for name in {spec["style"] for spec in specs if "style" in spec}
    )
    paragraphs = (laid_out(**{key: value for key, value in spec.items() if key != "expect"}) for spec in specs)
    return on.outline(docx(*paragraphs, styles=styles))


@each_case
def test_each_paragraph_has_its_kind_label_parent_and_inline_items(specs):
    for spec, block in zip(specs, outline_of(specs).blocks, strict=True):
        labels = [item.label for item in block.inline]
        found = {"kind": block.kind, "label": block.label, "parent": block.parent, "inline": labels}
        assert {key: found[key] for key in spec["expect"]} == spec["expect"], spec["text"]
        assert all(block.text[item.start : item.end].startswith(item.label) for item in block.inline)
        assert ("quote-bar" in block.evidence) == (spec.get("border") == "left")


@each_case
def test_the_markdown_shows_clauses_as_printed_and_quotes_only_quotations(specs):
    markdown = outline_of(specs).to_markdown()
    assert ("<blockquote>" in html(markdown)) == any(spec["expect"]["kind"] == "quotation" for spec in specs)
    assert "<pre>" not in html(markdown)
    assert all(squeezed(spec["text"]) in seen(markdown) for spec in specs if spec["expect"]["kind"] == "clause")
