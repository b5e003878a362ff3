"""Write the two Hebrew-English samples with faulty contents pages. The same script always writes the same files.

Usage: python scripts/make_contents_samples.py [FOLDER]      (needs python-docx; the default folder is sample_docs)
"""

from __future__ import annotations

import argparse
import re
from pathlib import Path
from typing import NamedTuple

from docx.enum.style import WD_STYLE_TYPE
from docx.enum.text import WD_TAB_ALIGNMENT, WD_TAB_LEADER
from docx.oxml import OxmlElement
from docx.oxml.ns import qn
from docx.shared import Pt, Twips
from docx.text.paragraph import Paragraph
from samples.builder import Contract

BOOK = r"""\selectlanguage *{hebrew}
\contentsline {chapter}{הקדמה}{\LRE {iii}}{chapter*.1}%
\contentsline {chapter}{\numberline {\LRE {1}}אדמה}{\LRE {1}}{chapter.1}%
\contentsline {section}{\numberline {\LRE {1.1}}סוגי קרקע}{\LRE {2}}{section.1.1}%
\contentsline {section}{\numberline {\LRE {1.2}}דשן \textenglish {NPK} ביתי}{\LRE {5}}{section.1.2}%
\contentsline {section}{\numberline {\LRE {1.4}}חיפוי}{\LRE {9}}{section.1.4}%
\contentsline {chapter}{\numberline {\LRE {2}}מים}{\LRE {12}}{chapter.2}%
\contentsline {section}{\numberline {\LRE {2.1}}שיטת Drip Irrigation בגינה}{\LRE {13}}{section.2.1}%
\contentsline {section}{\numberline {\LRE {2.2}}השקיה )בקיץ(}{\LRE {17}}{section.2.2}%
\contentsline {section}{\numberline {2.3}איסוף מי גשם}{\LRE {21}}{section.2.3}%
\contentsline {chapter}{\numberline {\LRE {3}}זרעים}{\LRE {25}}{chapter.3}%
\contentsline {section}{\numberline {\LRE {3.1}}הנבטה}{\LRE {26}}{section.3.1}%
\contentsline {section}{\numberline {\LRE {3.2}}הנבטה}{\LRE {30}}{section.3.2}%
\selectlanguage *{english}
\contentsline {section}{\numberline {3.3}Seed Suppliers}{34}{section.3.3}%
\selectlanguage *{hebrew}
\contentsline {chapter}{מקורות}{\LRE {38}}{chapter*.2}%
"""

_SCRIPTS = re.compile(r"[A-Za-z][A-Za-z ]*[A-Za-z]|[^A-Za-z]+")
_PAGE_TAB = 9180


class Section(NamedTuple):
    level: int
    label: str
    title: str
    text: str = ""
    listed_as: str | None = None
    """The title in the table of contents, where that is out of date."""
    right_to_left: bool = True
    """Whether its entry is a right-to-left paragraph."""


AGREEMENT = (
    Section(0, "1.", "השירותים"),
    Section(1, "1.1", "תחזוקת הגינה", "הספק יתחזק את הגינה פעם בשבוע."),
    Section(1, "1.2", "מערכת Smart Watering", "הספק יתקין את המערכת ויפעיל אותה."),
    Section(1, "1.3", "גיזום )בחורף(", "העצים ייגזמו פעם בשנה."),
    Section(0, "2.", "התמורה"),
    Section(1, "2.1", "תשלום חודשי", "הלקוח ישלם בתחילת כל חודש.", right_to_left=False),
    Section(1, "2.2", "החזר הוצאות", "הלקוח יחזיר הוצאות שאישר מראש."),
    Section(1, "2.3", "החזר הוצאות", "תשלום מאוחר יישא ריבית."),
    Section(0, "3.", "סיום ההסכם", "כל צד רשאי לסיים את ההסכם בהודעה מראש.", listed_as="תקופת ההסכם"),
)


def agreement() -> Contract:
    contract = Contract("הסכם גינון")
    document = contract.document
    _add_contents_styles(contract)
    for name in ("Normal", "Title", "Clause", "Subclause", "toc 1", "toc 2"):
        _set_direction(document.styles[name].element.get_or_add_pPr(), right_to_left=True)
    _write(document.add_paragraph(), "תוכן עניינים", bold=True)
    for number, section in enumerate(AGREEMENT, 1):
        entry = document.add_paragraph(style=f"toc {section.level + 1}")
        if number == 1:
            _open_field(entry, r'TOC \h \t "Clause,1,Subclause,2"')
        if not section.right_to_left:
            _set_direction(entry._p.get_or_add_pPr(), right_to_left=False)
        _write(entry, f"{section.label}\t{section.listed_as or section.title}\t")
        _open_field(entry, rf"PAGEREF _Toc{number} \h")
        entry.add_run("1")
        _field_character(entry, "end")
    _field_character(document.add_paragraph(), "end")
    for number, section in enumerate(AGREEMENT, 1):
        heading = document.add_paragraph(style=("Clause", "Subclause")[section.level])
        key = {qn("w:id"): str(number)}
        heading._p.append(OxmlElement("w:bookmarkStart", key | {qn("w:name"): f"_Toc{number}"}))
        _write(heading, section.title, bold=True)
        heading._p.append(OxmlElement("w:bookmarkEnd", key))
        if section.text:
            _write(document.add_paragraph(style="Definition"), section.text)
    return contract


def _add_contents_styles(contract: Contract) -> None:
    styles = contract.document.styles
    for level in (1, 2):
        style = styles.add_style(f"toc {level}", WD_STYLE_TYPE.PARAGRAPH, builtin=True)
        style.base_style = styles["Normal"]
        layout = style.paragraph_format
        layout.left_indent, layout.space_after = Twips(440 * (level - 1)), Pt(3)
        layout.tab_stops.add_tab_stop(Twips(500 * level))
        layout.tab_stops.add_tab_stop(Twips(_PAGE_TAB), WD_TAB_ALIGNMENT.RIGHT, WD_TAB_LEADER.DOTS)


def _set_direction(properties, *, right_to_left: bool) -> None:
    bidi = OxmlElement("w:bidi", {qn("w:val"): str(int(right_to_left))})
    properties.insert_element_before(bidi, "w:spacing", "w:ind", "w:jc", "w:outlineLvl")


def _write(paragraph: Paragraph, text: str, *, bold: bool = False) -> None:
    """Mark the runs as Word does: English left to right, and all else right to left."""
    for piece in _SCRIPTS.findall(text):
        font = paragraph.add_run(piece).font
        if not piece[0].isascii() or not piece[0].isalpha():
            font.rtl = True
        if bold:
            font.bold = font.cs_bold = True


def _open_field(paragraph: Paragraph, instruction: str) -> None:
    _field_character(paragraph, "begin")
    code = OxmlElement("w:instrText")
    code.text = instruction
    paragraph.add_run()._r.append(code)
    _field_character(paragraph, "separate")


def _field_character(paragraph: Paragraph, kind: str) -> None:
    paragraph.add_run()._r.append(OxmlElement("w:fldChar", {qn("w:fldCharType"): kind}))


def main() -> None:
    parser = argparse.ArgumentParser(description="Write the samples with faulty contents pages.")
    parser.add_argument("folder", nargs="?", type=Path, default=Path(__file__).resolve().parents[1] / "sample_docs")
    folder = parser.parse_args().folder
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "contents-hebrew-book.toc").write_bytes(BOOK.encode())
    (folder / "contents-hebrew-agreement.docx").write_bytes(agreement().to_bytes())
    print(f"Wrote 2 samples to {folder}")


if __name__ == "__main__":
    main()
