"""Build Word documents with a table of contents, and the text of .toc files."""

from dataclasses import dataclass

from tests.support.word import NORMAL, abstract, bookmark, docx, field, num, paragraph, run

HEADING_LEVELS = tuple(("decimal", ".".join(f"%{n}" for n in range(1, depth + 1))) for depth in range(1, 6))
BIDI = "<w:bidi/>"
NO_NUMBER = '<w:numPr><w:numId w:val="0"/></w:numPr>'
PAGE_TAB = '<w:tabs><w:tab w:val="left" w:pos="1600"/><w:tab w:val="right" w:leader="dot" w:pos="8000"/></w:tabs>'
STYLES = NORMAL + "".join(
    f'<w:style w:type="paragraph" w:styleId="H{level}"><w:name w:val="heading {level}"/>'
    f'<w:pPr><w:outlineLvl w:val="{level - 1}"/></w:pPr></w:style>'
    f'<w:style w:type="paragraph" w:styleId="T{level}"><w:name w:val="toc {level}"/>'
    f'<w:pPr>{PAGE_TAB}<w:ind w:left="{200 * (level - 1)}"/></w:pPr></w:style>'
    for level in range(1, 6)
)


def rtl(text, properties=""):
    return run(text, properties + "<w:rtl/>")


def forced(text):
    return f'<w:bdo w:val="rtl">{run(text)}</w:bdo>'


def runs(content):
    return content if content.startswith("<w:") else run(content)


@dataclass
class Line:
    """An entry and its heading. The heading's number is typed, unless ``automatic`` gives its list level."""

    level: int
    label: str
    title: str
    page: str = "1"
    properties: str = ""
    """Those of the entry's paragraph."""
    heading_properties: str = ""
    automatic: int | None = None
    num: int = 1
    heading: str | None = None
    """The heading's text, where it is not the entry's."""
    heading_style: str | None = None
    listed: bool = True
    bookmarked: bool = True
    lead: str = ""
    after: str = ""
    """Blocks that follow the heading."""

    def entry(self, name, opening=""):
        label = runs(self.label) + run("\t") if self.label else ""
        page = field(f"PAGEREF {name} \\h", self.page)
        link = (
            f'<w:hyperlink w:anchor="{name}">{run(self.lead)}{label}{runs(self.title)}{run(chr(9))}{page}</w:hyperlink>'
        )
        return paragraph(opening + link, style=f"T{self.level}", properties=self.properties)

    def body(self, name, number):
        typed = runs(self.label) + run("\t") if self.label and self.automatic is None else ""
        text = typed + runs(self.title) if self.heading is None else runs(self.heading)
        heading = paragraph(
            bookmark(name, text, number) if self.bookmarked else text,
            style=self.heading_style or f"H{self.level}",
            level=self.automatic,
            num=self.num,
            properties=self.heading_properties,
        )
        return heading + paragraph("Some words.") + self.after


def hebrew(level, label, title, **options):
    """A sound right-to-left line, but for what the options change."""
    title = title if title.startswith("<w:") else rtl(title)
    return Line(level, label, title, **{"properties": BIDI, "heading_properties": BIDI} | options)


def blocks(*lines, switches='\\o "1-5" \\h', above=None):
    """Paragraph 0 is the title, and the entries start at 1."""
    opening, _, closing = field(f"TOC {switches}", "|").partition(run("|"))
    listed = [(f"_Toc{number}", line) for number, line in enumerate(lines) if line.listed]
    entries = [line.entry(name, "" if position else opening) for position, (name, line) in enumerate(listed)]
    headings = [line.body(f"_Toc{number}", number) for number, line in enumerate(lines)]
    title = paragraph("Contents", properties='<w:jc w:val="center"/>') if above is None else above
    return [title, *entries, paragraph(closing), *headings]


def document(*lines, switches='\\o "1-5" \\h', above=None, **options):
    options = {"styles": STYLES, "numbering": abstract(levels=HEADING_LEVELS) + num()} | options
    return docx(*blocks(*lines, switches=switches, above=above), **options)


def entry(entry_type, number, title, page=1, anchor=""):
    """One line of a .toc file."""
    label = f"\\numberline {{{number}}}" if number else ""
    return f"\\contentsline {{{entry_type}}}{{{label}{title}}}{{{page}}}{{{anchor}}}%\n"
