"""XML for the odder corners of a Word file, and short ways to see what the reader makes of one."""

from dataclasses import astuple

import ooxml_numbering as on
from ooxml_numbering.read.load import load
from tests.support.word import TRACKED, paragraph, run

HIDDEN = "<w:vanish/>"
HIDDEN_MARK = "<w:rPr><w:vanish/></w:rPr>"
SECTION_BREAK = "<w:sectPr/>"


def item(level=0, num=1, content="Text", **options):
    return paragraph(content, level=level, num=num, **options)


def list_level(level, pattern=None, *, number_format="decimal", start=1, extra=""):
    """A ``w:lvl``, which by default shows all its parents: 1.2.3."""
    pattern = ".".join(f"%{outer + 1}" for outer in range(level + 1)) if pattern is None else pattern
    return (
        f'<w:lvl w:ilvl="{level}"><w:start w:val="{start}"/><w:numFmt w:val="{number_format}"/>'
        f'<w:lvlText w:val="{pattern}"/>{extra}</w:lvl>'
    )


def abstract_of(*children, number=1, attributes=""):
    return f'<w:abstractNum w:abstractNumId="{number}" {attributes}>{"".join(children)}</w:abstractNum>'


def style(style_id, properties="", *, run_properties="", based_on=None, kind="paragraph"):
    base = f'<w:basedOn w:val="{based_on}"/>' if based_on else ""
    return (
        f'<w:style w:type="{kind}" w:styleId="{style_id}"><w:name w:val="{style_id}"/>{base}'
        f"<w:pPr>{properties}</w:pPr><w:rPr>{run_properties}</w:rPr></w:style>"
    )


def in_list(num=1, level=0):
    return f'<w:numPr><w:ilvl w:val="{level}"/><w:numId w:val="{num}"/></w:numPr>'


def tracked_mark(change):
    return f"<w:rPr><w:{change} {TRACKED}/></w:rPr>"


def inserted(text):
    return f"<w:ins {TRACKED}>{run(text)}</w:ins>"


def deleted(text):
    return f"<w:del {TRACKED}><w:r><w:delText>{text}</w:delText></w:r></w:del>"


def text_box(*blocks):
    """A run with a text box, written twice as Word writes it."""
    content = f"<w:txbxContent>{''.join(blocks)}</w:txbxContent>"
    return (
        f'<w:r><mc:AlternateContent><mc:Choice Requires="wps"><w:drawing><wps:txbx>{content}</wps:txbx></w:drawing>'
        f"</mc:Choice><mc:Fallback><w:pict><v:textbox>{content}</v:textbox></w:pict></mc:Fallback>"
        "</mc:AlternateContent></w:r>"
    )


def labels_of(source, **options):
    """The labels in one string, with a question mark after each that is uncertain."""
    return " ".join(each.label + "?" * each.uncertain for each in on.labels(source, **options))


def main_of(source, **options):
    return load(source, **options).main


def texts_of(source, **options):
    return [each.text for each in main_of(source, **options).paragraphs]


def plain_values(document):
    """All that was read, in a form that can be compared."""
    return [
        (
            [
                (each.index, each.text, each.traits, astuple(each.format), astuple(each.container), _label(each.label))
                for each in part.paragraphs
            ],
            [(each.instruction, each.paragraph_index, each.start, each.end_index, each.end) for each in part.fields],
            [astuple(each) for each in (*part.bookmarks, *part.note_marks)],
            part.right_to_left_spans,
        )
        for part in document.parts
    ]


def _label(label):
    return label and (label.text, label.display, label.values, label.uncertain)
