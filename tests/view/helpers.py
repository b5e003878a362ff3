"""Build small sources, and render Markdown as a reader would see it."""

from markdown_it import MarkdownIt

import ooxml_numbering as on
from tests.support.word import docx, paragraph, run

PROSE = "The parties met at the orchard office in the spring and settled the terms on which the land would be worked."
_SIDES = {"left": ("left",), "box": ("top", "left", "bottom", "right")}
_RENDERER = MarkdownIt("commonmark").enable(["table", "strikethrough"])


def laid_out(text, *, left=0, right=0, hanging=0, before=0, after=120, style=None, border=None, align=None, **others):
    """A paragraph with direct formatting. ``others`` may hold italic, font, section_break and page_break_before."""
    lines = "".join(f'<w:{side} w:val="single" w:sz="12"/>' for side in _SIDES.get(border, ()))
    properties = "<w:pageBreakBefore/>" if others.get("page_break_before") else ""
    properties += f"<w:pBdr>{lines}</w:pBdr>" if lines else ""
    properties += f'<w:spacing w:before="{before}" w:after="{after}"/>'
    properties += f'<w:ind w:left="{left}" w:right="{right}" w:hanging="{hanging}"/>'
    properties += f'<w:jc w:val="{align}"/>' if align else ""
    properties += "<w:sectPr/>" if others.get("section_break") else ""
    look = f'<w:rFonts w:ascii="{others["font"]}"/>' if "font" in others else "<w:i/>" if "italic" in others else ""
    content = "<w:r><w:br/></w:r>".join(run(line, look) for line in text.split("\n"))
    return paragraph(content, style=style, properties=properties)


def blocks_of(*paragraphs, **options):
    return on.outline(docx(*paragraphs, **options)).blocks


def shape(blocks):
    return [(block.kind, block.parent) for block in blocks]


def html(markdown):
    return _RENDERER.render(markdown)


def squeezed(text):
    return "".join(text.split())


def seen(markdown):
    """The rendered words without white space, with ordered lists counted as a browser counts them."""
    words, counters = [], []
    for token in _RENDERER.parse(markdown):
        if token.type in ("bullet_list_open", "ordered_list_open"):
            counters.append(int(token.attrs.get("start", 1)) if token.tag == "ol" else None)
        elif token.type in ("bullet_list_close", "ordered_list_close"):
            counters.pop()
        elif token.type == "list_item_open" and counters[-1] is not None:
            words.append(f"{counters[-1]}.")
            counters[-1] += 1
        elif token.type == "inline":
            words += [child.content for child in token.children if child.type == "text"]
    return squeezed("".join(words))
