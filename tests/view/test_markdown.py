"""Markdown keeps every label and every word, whatever they are made of."""

import re

from hypothesis import given, settings
from hypothesis import strategies as st

import ooxml_numbering as on
from ooxml_numbering.model.outline import Block
from ooxml_numbering.view.markdown import to_markdown
from tests.support.word import NORMAL, docx, paragraph
from tests.view.helpers import html, laid_out, seen, squeezed

PIECES = [
    *"\\`*_[]<>|~#$&!-+=:.()\n\t\r\xa0\u2028 a1", "    ", "1. ", "2) ", "---", "```", "&amp;", "&#35;", "<script>",
    "<!--", "[a](b)", "![a](b)", "[a]: b", "<http://example.com>", "**bold**", "שלום", "条",
]  # fmt: skip
TEXTS = st.lists(st.sampled_from(PIECES), max_size=7).map("".join)
LABELS = st.sampled_from(
    ["0.", "1.", "1.", "2.", "2.", "3.", "5.", "01.", "12A.", "1)", "1.2", "(a)", "§ 3", "[1]", "١."]
)
KINDS = st.sampled_from(["clause", "clause", "clause", "item", "continuation", "quotation", "text"])


@st.composite
def outlines(draw):
    blocks = []
    for index in range(draw(st.integers(1, 12))):
        kind = draw(KINDS)
        holders = [block.paragraph_index for block in blocks if block.kind in ("clause", "item")]
        wrapped = kind == "continuation" and draw(st.booleans())
        blocks.append(
            Block(
                paragraph_index=index,
                kind=kind,
                label=draw(LABELS) if kind == "clause" else "•" if kind == "item" else None,
                parent=None if kind == "text" else draw(st.sampled_from([None, *holders[-3:]])),
                text=draw(TEXTS),
                heading_level=draw(st.sampled_from([None] * 5 + [1, 9])) if kind in ("clause", "text") else None,
                evidence=("wrapped",) if wrapped else (),
            )
        )
    return blocks


@settings(derandomize=True, max_examples=300, deadline=None)
@given(outlines())
def test_a_reader_sees_exactly_the_labels_and_words_and_no_markup_of_the_documents(blocks):
    markdown = to_markdown(blocks)
    assert seen(markdown) == squeezed("".join((b.label if b.kind == "clause" else "") + b.text for b in blocks))
    assert set(re.findall(r"<(\w+)", html(markdown))) <= {"p", "ol", "ul", "li", "br", "blockquote", "h1", "h6"}


def markdown_of(*paragraphs, **options):
    return on.outline(docx(*paragraphs, **options)).to_markdown()


def test_list_syntax_is_used_only_where_a_renderer_would_count_the_same():
    markdown = markdown_of(*(laid_out(f"{number}.\tText.", left=720, hanging=720) for number in (1, 2, 5, 6)))
    assert markdown == "1. Text.\n\n2. Text.\n\n5\\. Text.\n\n6. Text.\n"


def test_children_prose_and_quotations_stay_inside_their_item():
    markdown = markdown_of(
        laid_out("1.\tThe sign must read:", left=720, hanging=720),
        laid_out("“No boat may be moored here after dark.\nBy order.”", left=1440, right=720),
        laid_out("(a)\tIt must be lit.", left=1440, hanging=720),
        laid_out("A lantern will do.", left=1440),
    )
    assert markdown == (
        "1. The sign must read:\n\n"
        "   > “No boat may be moored here after dark.\\\n   > By order.”\n\n"
        "   - (a) It must be lit.\n\n"
        "     A lantern will do.\n"
    )


def test_tasks_keep_their_state():
    assert markdown_of(paragraph("☐\tLock up"), paragraph("☒\tSweep")) == "- [ ] Lock up\n\n- [x] Sweep\n"


def test_a_heading_style_makes_a_heading_only_of_a_title():
    style = '<w:style w:type="paragraph" w:styleId="H"><w:name w:val="heading 1"/><w:pPr><w:outlineLvl w:val="0"/>'
    markdown = markdown_of(
        paragraph("Payment", level=0, style="H"),
        paragraph("The Buyer shall pay for the goods on delivery.", level=0, style="H"),
        styles=f"{NORMAL}{style}</w:pPr></w:style>",
    )
    assert markdown == "# 1\\. Payment\n\n2. The Buyer shall pay for the goods on delivery.\n"


def test_nothing_is_lost_from_a_list_deeper_than_a_renderer_goes():
    blocks = [
        Block(paragraph_index=depth, kind="clause", label="1.", parent=depth - 1 if depth else None, text="x")
        for depth in range(30)
    ]
    assert seen(to_markdown(blocks)) == "1.x" * 30


def test_a_quoted_label_survives_after_an_unfinished_sentence():
    opening = paragraph("“A complaint is not admissible, and no officer may hear it, if-")
    markdown = markdown_of(paragraph("The Act provides:"), opening, paragraph("it is late.”", level=2))
    assert markdown.endswith("> (a) it is late.”\n")
