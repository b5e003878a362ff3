"""Build small Word packages from XML fragments."""

import io
import zipfile
from xml.sax.saxutils import escape, quoteattr

BASE = "http://schemas.openxmlformats.org"
NAMESPACES = {
    "w": f"{BASE}/wordprocessingml/2006/main",
    "r": f"{BASE}/officeDocument/2006/relationships",
    "m": f"{BASE}/officeDocument/2006/math",
    "a": f"{BASE}/drawingml/2006/main",
    "wp": f"{BASE}/drawingml/2006/wordprocessingDrawing",
    "mc": f"{BASE}/markup-compatibility/2006",
    "v": "urn:schemas-microsoft-com:vml",
    "w14": "http://schemas.microsoft.com/office/word/2010/wordml",
    "w15": "http://schemas.microsoft.com/office/word/2012/wordml",
    "wps": "http://schemas.microsoft.com/office/word/2010/wordprocessingShape",
}
STRICT_NAMESPACES = NAMESPACES | {
    "w": "http://purl.oclc.org/ooxml/wordprocessingml/main",
    "r": "http://purl.oclc.org/ooxml/officeDocument/relationships",
}
ROOTS = {"header": "hdr", "footer": "ftr"}
CLAUSE_LEVELS = (("decimal", "%1."), ("decimal", "%1.%2"), ("lowerLetter", "(%3)"), ("lowerRoman", "(%4)"))
NORMAL = '<w:style w:type="paragraph" w:default="1" w:styleId="Normal"><w:name w:val="Normal"/></w:style>'
TRACKED = 'w:id="900" w:author="Counsel" w:date="2024-01-01T00:00:00Z"'


def run(text, properties=""):
    pieces = "<w:tab/>".join(f'<w:t xml:space="preserve">{escape(piece)}</w:t>' for piece in text.split("\t"))
    return f"<w:r>{f'<w:rPr>{properties}</w:rPr>' if properties else ''}{pieces}</w:r>"


def paragraph(content="", *, level=None, num=1, style=None, left=None, properties=""):
    """``content`` is XML if it opens with a tag, and text otherwise. Give ``level`` to number the paragraph."""
    head = f'<w:pStyle w:val="{style}"/>' if style else ""
    head += "" if level is None else f'<w:numPr><w:ilvl w:val="{level}"/><w:numId w:val="{num}"/></w:numPr>'
    head += "" if left is None else f'<w:ind w:left="{left}"/>'
    body = content if not content or content.startswith(("<w:", "<mc:", "<m:")) else run(content)
    return f"<w:p><w:pPr>{head}{properties}</w:pPr>{body}</w:p>"


def field(instruction, result=None):
    def character(kind):
        return f'<w:r><w:fldChar w:fldCharType="{kind}"/></w:r>'

    code = f'<w:r><w:instrText xml:space="preserve"> {escape(instruction)} </w:instrText></w:r>'
    stored = "" if result is None else character("separate") + (result if result.startswith("<w:") else run(result))
    return character("begin") + code + stored + character("end")


def bookmark(name, content, number=1):
    return f'<w:bookmarkStart w:id="{number}" w:name="{name}"/>{content}<w:bookmarkEnd w:id="{number}"/>'


def table(*rows):
    """Each row is a list of cells, and each cell the XML of its paragraphs."""
    grid = '<w:gridCol w:w="3000"/>' * max(map(len, rows))
    cells = "".join("<w:tr>" + "".join(f"<w:tc>{cell}</w:tc>" for cell in row) + "</w:tr>" for row in rows)
    return f"<w:tbl><w:tblPr/><w:tblGrid>{grid}</w:tblGrid>{cells}</w:tbl>"


def abstract(number=1, levels=CLAUSE_LEVELS):
    """A list definition from pairs of number format and level text."""
    written = "".join(
        f'<w:lvl w:ilvl="{level}"><w:start w:val="1"/><w:numFmt w:val="{name}"/><w:lvlText w:val={quoteattr(text)}/>'
        f'<w:pPr><w:ind w:left="{720 * (level + 1)}" w:hanging="720"/></w:pPr></w:lvl>'
        for level, (name, text) in enumerate(levels)
    )
    return f'<w:abstractNum w:abstractNumId="{number}">{written}</w:abstractNum>'


def num(number=1, abstract_number=1, start_at=None):
    """``start_at`` maps levels to start overrides."""
    overrides = "".join(
        f'<w:lvlOverride w:ilvl="{level}"><w:startOverride w:val="{value}"/></w:lvlOverride>'
        for level, value in (start_at or {}).items()
    )
    return f'<w:num w:numId="{number}"><w:abstractNumId w:val="{abstract_number}"/>{overrides}</w:num>'


def parts(*blocks, numbering=None, styles=NORMAL, strict=False, **others):
    """The parts by name. ``others`` gives the content of ``footnotes``, ``header``, ``comments`` and the like."""
    namespaces = STRICT_NAMESPACES if strict else NAMESPACES
    declared = " ".join(f'xmlns:{prefix}="{uri}"' for prefix, uri in namespaces.items())
    contents = {"numbering": abstract() + num() if numbering is None else numbering, "styles": styles, **others}

    def part(root, content):
        return f'<?xml version="1.0" encoding="UTF-8"?><w:{root} {declared} mc:Ignorable="w14 w15">{content}</w:{root}>'

    def links(targets):
        rows = (f'<Relationship Id="{kind}" Type="{namespaces["r"]}/{kind}" Target="{to}"/>' for kind, to in targets)
        return f'<Relationships xmlns="{BASE}/package/2006/relationships">{"".join(rows)}</Relationships>'

    types = "".join(
        f'<Override PartName="/word/{name}.xml" ContentType="application/vnd.openxmlformats-officedocument.'
        f'wordprocessingml.{"document.main" if name == "document" else name}+xml"/>'
        for name in ("document", *contents)
    )
    margins = "".join(f'<w:{kind}Reference w:type="default" r:id="{kind}"/>' for kind in ROOTS if kind in others)
    return {
        "[Content_Types].xml": f'<Types xmlns="{BASE}/package/2006/content-types"><Default Extension="rels" '
        'ContentType="application/vnd.openxmlformats-package.relationships+xml"/>'
        f'<Default Extension="xml" ContentType="application/xml"/>{types}</Types>',
        "_rels/.rels": links([("officeDocument", "word/document.xml")]),
        "word/document.xml": part("document", f"<w:body>{''.join(blocks)}<w:sectPr>{margins}</w:sectPr></w:body>"),
        "word/_rels/document.xml.rels": links((kind, f"{kind}.xml") for kind in contents),
    } | {f"word/{kind}.xml": part(ROOTS.get(kind, kind), content) for kind, content in contents.items()}


def zipped(named_parts):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, content in named_parts.items():
            archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED)
    return buffer.getvalue()


def docx(*blocks, **options):
    """The bytes of a .docx. By default, ``num`` 1 is a list of 1., 1.1, (a), (i)."""
    return zipped(parts(*blocks, **options))
