"""Masters, fragments and templates for the tests of composing."""

import base64
import io
import zipfile

from lxml import etree
from openxml_audit import OpenXmlValidator

import ooxml_numbering as on
from ooxml_numbering.compose import Composer
from tests.support.word import CLAUSE_LEVELS, NAMESPACES, NORMAL, abstract, docx, num, paragraph

W = f"{{{NAMESPACES['w']}}}"
SHAPE = (0, 1, 2, 1)
"""The levels of one clause: 1., 1.1, (a), 1.2."""
FIRST, SECOND, THIRD = ([f"{n}.", f"{n}.1", "(a)", f"{n}.2"] for n in (1, 2, 3))
PIXEL = base64.b64decode(
    "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg=="
)
RECITALS = (("upperLetter", "(%1)"),)


def definition(number=1, levels=CLAUSE_LEVELS, *, nsid=None, linked=()):
    """A list and its one ``num``, both with this number. ``linked`` names a style for each level."""
    written = abstract(number, levels)
    if nsid:
        written = written.replace("<w:lvl ", f'<w:nsid w:val="{nsid}"/><w:lvl ', 1)
    for level, style_id in enumerate(linked):
        head, tail = written.split(f'<w:lvl w:ilvl="{level}">')
        tail = tail.replace("<w:lvlText", f'<w:pStyle w:val="{style_id}"/><w:lvlText', 1)
        written = f'{head}<w:lvl w:ilvl="{level}">{tail}'
    return written, num(number, number)


def numbering(*definitions, more=""):
    return "".join(written for written, _ in definitions) + "".join(own for _, own in definitions) + more


def style(style_id, name=None, *, level=None, number=1, outline=None, based_on=None, layout="", look=""):
    own = "" if level is None else f'<w:numPr><w:ilvl w:val="{level}"/><w:numId w:val="{number}"/></w:numPr>'
    own += layout + ("" if outline is None else f'<w:outlineLvl w:val="{outline}"/>')
    base = f'<w:basedOn w:val="{based_on}"/>' if based_on else ""
    return (
        f'<w:style w:type="paragraph" w:styleId="{style_id}"><w:name w:val="{name or style_id}"/>{base}'
        f"<w:pPr>{own}</w:pPr><w:rPr>{look}</w:rPr></w:style>"
    )


def headings(number=1, *, prefix="Heading", look=""):
    """The parts of a document whose heading styles are numbered."""
    ids = [f"{prefix}{level + 1}" for level in range(3)]
    styles = (
        style(key, f"heading {level + 1}", level=level, number=number, outline=level, look=look)
        for level, key in enumerate(ids)
    )
    return {"styles": NORMAL + "".join(styles), "numbering": numbering(definition(number, linked=ids))}


def clause(word="Fees", number=1, levels=SHAPE):
    return "".join(paragraph(f"{word} text {n}.", level=level, num=number) for n, level in enumerate(levels))


def styled_clause(word="Fees", prefix="Heading", levels=SHAPE):
    return "".join(paragraph(f"{word} text {n}.", style=f"{prefix}{level + 1}") for n, level in enumerate(levels))


def one_clause(word="Fees", number=1, **options):
    """A document whose one list has this id."""
    return docx(clause(word, number), numbering=numbering(definition(number, **options)))


def text_box(content):
    inner = f"<v:textbox><w:txbxContent>{content}</w:txbxContent></v:textbox>"
    return f"<w:r><w:pict><v:shape>{inner}</v:shape></w:pict></w:r>"


def composed(master, *fragments, **options):
    composer = Composer(master)
    for fragment in fragments:
        composer.append(fragment, **options)
    return composer


def saved(composer, **options):
    buffer = io.BytesIO()
    composer.save(buffer, **options)
    return buffer.getvalue()


def numbers(source, part="document"):
    source = saved(source) if hasattr(source, "append_index") else source
    return [item.label for item in on.labels(source) if item.part == part]


def parts_of(data):
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def tree(data, part="document"):
    return etree.fromstring(parts_of(data)[f"word/{part}.xml"])


def texts(data, part="document"):
    return ["".join(text.text or "" for text in each.iter(W + "t")) for each in tree(data, part).iter(W + "p")]


def values(root, tag, attribute="val"):
    return [element.get(W + attribute) for element in root.iter(W + tag)]


def new_errors(folder, composer, *sources):
    """What openxml-audit finds in the result and in none of these python-docx documents."""

    def errors(document):
        document.save(folder / "audited.docx")
        return {error.description for error in OpenXmlValidator().validate(folder / "audited.docx").errors}

    return errors(composer).difference(*map(errors, sources))
