"""Build a contract with python-docx the way a law firm's template does: numbering through styles, references as fields.

In any text, ``**words**`` is bold, and ``{fees=3.1}`` is a REF field that points at the clause named ``fees`` and
stores the result ``3.1``.
"""

from __future__ import annotations

import io
import re
import zipfile
import zlib
from datetime import datetime

import docx
from docx.enum.style import WD_STYLE_TYPE
from docx.enum.text import WD_ALIGN_PARAGRAPH
from docx.oxml import OxmlElement, parse_xml
from docx.oxml.ns import nsdecls, qn
from docx.shared import Cm, Pt, RGBColor, Twips
from docx.text.paragraph import Paragraph

CLAUSES, SCHEDULES = 1, 2
LISTS = {
    # For each level: its style, number format, level text and left indent.
    CLAUSES: (
        ("Clause", "decimal", "%1.", 720),
        ("Subclause", "decimal", "%1.%2", 720),
        ("Item", "lowerLetter", "(%3)", 1440),
        ("Subitem", "lowerRoman", "(%4)", 2160),
    ),
    SCHEDULES: (
        ("Schedule", "decimal", "Schedule %1", 1800),
        ("ScheduleParagraph", "decimal", "%2.", 720),
        ("ScheduleItem", "lowerLetter", "(%3)", 1440),
    ),
}
NAVY = RGBColor(0x1F, 0x38, 0x64)
MADE = datetime(2025, 1, 1)

_MARKUP = re.compile(r"\*\*(?P<bold>.+?)\*\*|\{(?P<target>\w+)=(?P<result>[^}]+)\}|(?P<plain>[^*{]+)")
_UNUSED_PARTS = ("thumbnail", "stylesWithEffects", "customXml", "webSettings")
_KEPT_STYLES = ("Normal", "Default Paragraph Font", "Normal Table", "No List", "Table Grid")


class Contract:
    def __init__(self, title: str) -> None:
        self.document = docx.Document()
        self._numbering = self.document.part.numbering_part.element
        self._list_of_clauses = CLAUSES
        self._bookmarks = 0
        self._clear_template(title)
        self._add_styles()
        for number, levels in LISTS.items():
            self._numbering.insert(number - 1, _abstract_list(number, levels))
            self._numbering.add_num(number)
        self.text(title, "Title")

    def text(self, text: str, style: str = "Normal", *, name: str | None = None) -> Paragraph:
        """Add a paragraph. ``name`` bookmarks it, so that fields can point at it."""
        paragraph = self.document.add_paragraph(style=style)
        _write(paragraph, text)
        if name:
            self._bookmarks += 1
            key = {qn("w:id"): str(self._bookmarks)}
            paragraph._p.insert(1, OxmlElement("w:bookmarkStart", key | {qn("w:name"): _bookmark_name(name)}))
            paragraph._p.append(OxmlElement("w:bookmarkEnd", key))
        return paragraph

    def clause(self, heading: str, *, name: str | None = None) -> None:
        self._numbered(0, heading, name)

    def subclause(self, text: str, *, name: str | None = None) -> None:
        self._numbered(1, text, name)

    def items(self, *texts: str) -> None:
        for text in texts:
            self._numbered(2, text)

    def subitems(self, *texts: str) -> None:
        for text in texts:
            self._numbered(3, text)

    def typed(self, level: int, number: str, text: str) -> None:
        """Add a clause whose number is typed as text."""
        self.text(f"{number}\t{text}", "Typed" + LISTS[CLAUSES][level][0])

    def table(self, *rows: tuple[str, ...]) -> None:
        table = self.document.add_table(len(rows), len(rows[0]), "Table Grid")
        for position, (row, texts) in enumerate(zip(table.rows, rows, strict=True)):
            for cell, text in zip(row.cells, texts, strict=True):
                cell.paragraphs[0].style = "TableText"
                _write(cell.paragraphs[0], text if position else f"**{text}**")
                if not position:
                    cell._tc.get_or_add_tcPr().append(
                        OxmlElement("w:shd", {qn("w:val"): "clear", qn("w:fill"): "E7ECF4"})
                    )
        self.text("")

    def set_numbering_value(self, level: int, value: int) -> None:
        """Do to the next clause, which must be at this level, what Word's "Set Numbering Value" does."""
        num = self._numbering.add_num(CLAUSES)
        num.add_lvlOverride(level).add_startOverride(value)
        self._list_of_clauses = num.numId

    def start_pasted_list(self) -> None:
        """Put the next clauses in a list of their own that looks the same, as a paste from another file does."""
        number = len(self._numbering.findall(qn("w:abstractNum"))) + 1
        self._numbering.insert(number - 1, _abstract_list(number, LISTS[CLAUSES], linked=False))
        self._list_of_clauses = self._numbering.add_num(number).numId

    def return_to_main_list(self) -> None:
        self._list_of_clauses = CLAUSES

    def to_bytes(self) -> bytes:
        """The .docx, with no trace of when it was made."""
        saved, dated = io.BytesIO(), io.BytesIO()
        self.document.save(saved)
        with zipfile.ZipFile(saved) as source, zipfile.ZipFile(dated, "w") as archive:
            for name in source.namelist():
                entry = zipfile.ZipInfo(name, MADE.timetuple()[:6])
                entry.create_system = 0
                archive.writestr(entry, source.read(name), zipfile.ZIP_DEFLATED)
        return dated.getvalue()

    def _numbered(self, level: int, text: str, name: str | None = None) -> None:
        paragraph = self.text(text, LISTS[CLAUSES][level][0], name=name)
        if self._list_of_clauses != CLAUSES:
            _set_list(paragraph._p, self._list_of_clauses, level)

    def _clear_template(self, title: str) -> None:
        document = self.document
        for relationships in (document.part.rels, document.part.package.rels):
            for key in [key for key, link in relationships.items() if link.reltype.endswith(_UNUSED_PARTS)]:
                del relationships[key]
        for style in list(document.styles):
            if style.name not in _KEPT_STYLES:
                style.delete()
        self._numbering[:] = []
        properties = document.core_properties
        properties.title, properties.author, properties.comments = title, "", "A fictional sample contract."
        properties.created = properties.modified = MADE
        section = document.sections[0]
        section.page_width, section.page_height = Cm(21), Cm(29.7)
        section.left_margin = section.right_margin = Cm(2.4)
        section.top_margin = section.bottom_margin = Cm(1.8)

    def _add_styles(self) -> None:
        styles = self.document.styles

        def add(name: str, *, heading_size: float = 0, left: int = 0):
            style = styles.add_style(name, WD_STYLE_TYPE.PARAGRAPH)
            style.base_style, style.quick_style = normal, True
            if left:
                style.paragraph_format.left_indent = Twips(left)
            if heading_size:
                style.font.bold, style.font.size, style.font.color.rgb = True, Pt(heading_size), NAVY
                style.paragraph_format.space_before, style.paragraph_format.keep_with_next = Pt(12), True
            return style

        normal = styles["Normal"]
        normal.font.name, normal.font.size = "Arial", Pt(10)
        normal.paragraph_format.space_after, normal.paragraph_format.line_spacing = Pt(6), 1.1
        title = add("Title", heading_size=18).paragraph_format
        title.alignment, title.space_before, title.space_after = WD_ALIGN_PARAGRAPH.CENTER, Pt(0), Pt(16)
        add("Definition", left=720)
        cell = add("TableText").paragraph_format
        cell.space_before = cell.space_after = Pt(3)
        for number, levels in LISTS.items():
            for level, (name, *_) in enumerate(levels):
                style = add(name, heading_size=0 if level else 11 if number == CLAUSES else 13)
                _set_list(style.element, number, level)
                if level == 0:
                    style.element.pPr.append(OxmlElement("w:outlineLvl", {qn("w:val"): "0"}))
        for level, (name, _, _, left) in enumerate(LISTS[CLAUSES]):
            typed = add("Typed" + name, heading_size=0 if level else 11, left=left)
            typed.paragraph_format.first_line_indent = Twips(-720)


def _abstract_list(number: int, levels: tuple[tuple[str, str, str, int], ...], *, linked: bool = True):
    written = ""
    for level, (style, number_format, pattern, left) in enumerate(levels):
        link = f'<w:pStyle w:val="{style}"/>' if linked else ""
        written += (
            f'<w:lvl w:ilvl="{level}"><w:start w:val="1"/><w:numFmt w:val="{number_format}"/>{link}'
            f'<w:lvlText w:val="{pattern}"/><w:lvlJc w:val="left"/>'
            f'<w:pPr><w:ind w:left="{left}" w:hanging="{720 if level else left}"/></w:pPr></w:lvl>'
        )
    return parse_xml(
        f'<w:abstractNum {nsdecls("w")} w:abstractNumId="{number}"><w:nsid w:val="{0x5A3C0000 + number:08X}"/>'
        f'<w:multiLevelType w:val="multilevel"/>{written}</w:abstractNum>'
    )


def _set_list(paragraph_or_style, num_id: int, level: int) -> None:
    numbering = paragraph_or_style.get_or_add_pPr().get_or_add_numPr()
    numbering.get_or_add_ilvl().val, numbering.get_or_add_numId().val = level, num_id


def _bookmark_name(name: str) -> str:
    return f"_Ref{zlib.crc32(name.encode()) % 10**9:09}"


def _write(paragraph: Paragraph, text: str) -> None:
    for piece in _MARKUP.finditer(text):
        if piece["target"]:
            _add_field(paragraph, f" REF {_bookmark_name(piece['target'])} \\r \\h ", piece["result"])
        else:
            paragraph.add_run(piece["bold"] or piece["plain"]).bold = True if piece["bold"] else None


def _add_field(paragraph: Paragraph, instruction: str, result: str) -> None:
    def add_character(kind: str) -> None:
        paragraph.add_run()._r.append(OxmlElement("w:fldChar", {qn("w:fldCharType"): kind}))

    code = OxmlElement("w:instrText", {qn("xml:space"): "preserve"})
    code.text = instruction
    add_character("begin")
    paragraph.add_run()._r.append(code)
    add_character("separate")
    paragraph.add_run(result)
    add_character("end")
